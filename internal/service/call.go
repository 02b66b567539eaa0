package service

import (
	"context"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/runtime"
)

// A call takes one request if toolcrib makes it. Where a person must be asked or the program's own function run, the
// package does that in the caller's thread or task, and goes on with "resume" or "complete".

type callParams struct {
	checkParams
	// CanAsk says that the package has a way to ask a person.
	CanAsk bool `json:"canAsk"`
	// HasRun says that the package makes every call itself.
	HasRun bool `json:"hasRun"`
	// Toolbox is set if the result is for a model.
	Toolbox *runtime.ToolboxOptions `json:"toolbox"`
}

// making is how a call is to be made.
type making struct {
	crib           *crib
	canAsk, hasRun bool
	// toolbox is nil unless the result is for a model.
	toolbox *runtime.Toolbox
}

// A step is what the package is to do next. With no Verdict, the call is over.
type step struct {
	// Verdict is a question to ask, or a call to make.
	Verdict *verdict `json:"verdict,omitzero"`
	// Server is the key of the package's functions that holds the one to run.
	Server string         `json:"server,omitzero"`
	Result *result        `json:"result,omitzero"`
	Reply  *runtime.Reply `json:"reply,omitzero"`
}

type result struct {
	ID      string        `json:"id"`
	Outcome guard.Outcome `json:"outcome"`
	IsError bool          `json:"isError"`
	Text    string        `json:"text"`
	// Content is as the server sent it.
	Content jsontext.Value `json:"content"`
	// Structured travels as text, so that a long number is kept.
	Structured string `json:"structured"`
}

func (s *service) call(ctx context.Context, p callParams) (step, error) {
	c, err := s.sessionOf(p.Handle)
	if err != nil {
		return step{}, err
	}
	how := &making{crib: c.crib, canAsk: p.CanAsk, hasRun: p.HasRun}
	if p.Toolbox != nil {
		if how.toolbox, err = c.Toolbox(*p.Toolbox); err != nil {
			return step{}, err
		}
		if runtime.IsOwnTool(p.Tool) {
			reply, err := how.toolbox.Handle(ctx, p.Tool, []byte(p.Arguments))
			return step{Reply: &reply}, err
		}
	}
	check := c.Begin
	if p.HasRun {
		check = c.Check
	}
	return s.advance(ctx, &pending{check(ctx, p.call()), p.Handle, how}), nil
}

// resume goes on with a call after a person's answer.
func (s *service) resume(ctx context.Context, p answerParams) (step, error) {
	checked, err := s.answered(ctx, p)
	if err != nil {
		return step{}, err
	}
	s.objects.release(p.Handle)
	return s.advance(ctx, checked), nil
}

func (s *service) advance(ctx context.Context, p *pending) step {
	server, isFunction := p.making.crib.functions[p.Card.Server()]
	mustAsk := p.Decision == guard.Ask && p.making.canAsk
	mustRun := p.Decision == guard.Allow && (p.making.hasRun || isFunction)
	if mustAsk || mustRun {
		return step{Verdict: s.publish(p), Server: server}
	}
	return p.making.lastStep(ctx, p.Send(ctx))
}

type completeParams struct {
	on
	// Value is what the function returned, as JSON. IsResult says that it is in the form of MCP's result already.
	Value    string `json:"value"`
	IsResult bool   `json:"isResult"`
}

// complete takes the result of a call that the package has made. It works even after the session has been closed.
func (s *service) complete(ctx context.Context, p completeParams) (step, error) {
	made, err := lookUp[pending](s, p.Handle)
	if err != nil || made.Decision != guard.Allow || made.making == nil {
		return step{}, errors.New("the call has been finished already")
	}
	s.objects.release(p.Handle)
	raw := []byte(p.Value)
	if !p.IsResult {
		raw = runtime.ValueResult(raw)
	}
	return made.making.lastStep(ctx, made.Complete(raw)), nil
}

func (m *making) lastStep(ctx context.Context, ended *runtime.Result) step {
	var sent struct {
		Content jsontext.Value `json:"content"`
	}
	if json.Unmarshal(ended.Raw, &sent, lenient()) != nil || sent.Content.Kind() != '[' {
		sent.Content = jsontext.Value("[]")
	}
	last := step{Result: &result{
		ID: ended.Tool, Outcome: ended.Outcome, IsError: ended.IsError,
		Text: ended.Text(), Content: sent.Content, Structured: string(ended.Structured),
	}}
	if m.toolbox != nil {
		last.Reply = new(m.toolbox.Reply(ctx, ended))
	}
	return last
}
