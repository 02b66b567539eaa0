package service

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
)

// Arguments travel as text both ways, so that a repeated key is seen and a long number kept.
type checkParams struct {
	on
	Tool      string         `json:"tool"`
	Arguments string         `json:"arguments"`
	Trace     upstream.Trace `json:"trace"`
}

func (p checkParams) call() runtime.Call {
	return runtime.Call{Tool: p.Tool, Arguments: []byte(p.Arguments), Trace: p.Trace}
}

type verdict struct {
	// Handle is 0 for a denial, after which nothing is left to do.
	Handle    handle         `json:"handle"`
	Decision  guard.Decision `json:"decision"`
	Reason    string         `json:"reason"`
	Outcome   guard.Outcome  `json:"outcome"`
	ID        string         `json:"id"`
	Arguments string         `json:"arguments"`
}

// A pending call awaits an answer or an outcome.
type pending struct {
	*runtime.Pending
	session handle
	// making is nil for a call that is only being checked.
	making *making
}

func (s *service) check(ctx context.Context, p checkParams) (*verdict, error) {
	c, err := s.sessionOf(p.Handle)
	if err != nil {
		return nil, err
	}
	return s.publish(&pending{Pending: c.Check(ctx, p.call()), session: p.Handle}), nil
}

func (s *service) publish(p *pending) *verdict {
	v := &verdict{
		Decision:  p.Decision,
		Reason:    p.Reason,
		Outcome:   p.Outcome,
		ID:        p.Card.ID,
		Arguments: string(p.Arguments),
	}
	if p.Decision != guard.Deny {
		v.Handle = s.objects.keep(p)
	}
	return v
}

func wouldAsk(ctx context.Context, c *session, p checkParams) (bool, error) {
	return !runtime.IsOwnTool(p.Tool) && c.WouldAsk(ctx, p.call()), nil
}

type answerParams struct {
	on
	Approved bool `json:"approved"`
}

// answered checks a pending call again, with a person's answer.
func (s *service) answered(ctx context.Context, p answerParams) (*pending, error) {
	asked, err := lookUp[pending](s, p.Handle)
	if err != nil || asked.Decision != guard.Ask {
		return nil, errors.New("only a verdict of ask takes an answer")
	}
	if _, err := s.sessionOf(asked.session); err != nil {
		return nil, err
	}
	return &pending{asked.Answer(ctx, p.Approved), asked.session, asked.making}, nil
}

func (s *service) answer(ctx context.Context, p answerParams) (*verdict, error) {
	checked, err := s.answered(ctx, p)
	if err != nil {
		return nil, err
	}
	return s.publish(checked), nil
}

type finishParams struct {
	on
	Outcome string `json:"outcome"`
}

// finish works even after the session has been closed, so that a call in flight still gets its record.
func (s *service) finish(_ context.Context, p finishParams) (nothing, error) {
	outcomes := []string{"ok", "tool_error", "upstream_refused", "upstream_error", "timed_out", "cancelled"}
	if !slices.Contains(outcomes, p.Outcome) {
		return nothing{}, suggest.Unknown("outcome", p.Outcome, outcomes)
	}
	if allowed, err := lookUp[pending](s, p.Handle); err == nil {
		if allowed.Decision == guard.Ask && guard.Outcome(p.Outcome) != guard.Cancelled {
			return nothing{}, fmt.Errorf("the call has not been allowed, so it cannot end as %s", p.Outcome)
		}
		allowed.Finish(guard.Outcome(p.Outcome))
		s.objects.release(p.Handle)
	}
	return nothing{}, nil
}
