package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/bundle/export"
)

// Style is the way in which found tools reach a model. In all but [Plain], the list of tools never changes.
type Style string

// The styles.
const (
	// Fixed puts definitions in the search's reply, and has the tools called through call_tool. It suits any model.
	Fixed Style = "fixed"
	// Plain adds found tools to the end of the list.
	Plain Style = "plain"
	// Deferred lists every tool for the provider to hold back, and a search names those to show.
	Deferred Style = "deferred"
	// Appended hands definitions to the provider as the search's output.
	Appended Style = "appended"
	// Eager lists every tool and has no search, as the measure of what the others save.
	Eager Style = "eager"

	// forProgram is for the searches that a program makes by itself, which load only reads.
	forProgram Style = "program"
)

// isNative reports whether the provider takes part in loading, so that the model needs no load_tools.
func (s Style) isNative() bool { return s == Deferred || s == Appended }

// ToolboxOptions says how a model is offered tools.
type ToolboxOptions struct {
	// Style is [Fixed] if it is empty.
	Style Style `json:"style"`
	// Provider is "anthropic" or "openai", to offer the tools that only the other would refuse too.
	Provider string `json:"provider"`
	// ResultTokens is the most of one result to give at a time. By default it is the route's, or [DefaultResultTokens].
	ResultTokens int `json:"resultTokens"`
}

// Toolbox is a session as a model uses it: send [Toolbox.Tools] with each request, and pass each call to
// [Toolbox.Call].
type Toolbox struct {
	session *Session
	options ToolboxOptions
	fitter  export.Fitter
}

// Toolbox fails for an unknown style or a negative limit.
func (s *Session) Toolbox(options ToolboxOptions) (*Toolbox, error) {
	options.Style = cmp.Or(options.Style, Fixed)
	styles := []string{string(Fixed), string(Plain), string(Deferred), string(Appended), string(Eager)}
	if !slices.Contains(styles, string(options.Style)) {
		return nil, suggest.Unknown("style", string(options.Style), styles)
	}
	if options.ResultTokens < 0 {
		return nil, fmt.Errorf("the limit on a result is negative: %d", options.ResultTokens)
	}
	fitter, err := export.NewFitter(options.Provider)
	return &Toolbox{s, options, fitter}, err
}

// IsOwnTool reports whether a name is that of a tool which [Toolbox.Handle] answers.
func IsOwnTool(name string) bool {
	return name == index.SearchToolName || name == index.LoadToolName || name == ReadResultName
}

// Call answers any call that the model makes. An error is the program's own, such as a damaged bundle.
func (t *Toolbox) Call(ctx context.Context, call Call) (Reply, error) {
	if IsOwnTool(call.Tool) {
		return t.Handle(ctx, call.Tool, call.Arguments)
	}
	return t.Reply(ctx, t.session.Call(ctx, call)), nil
}

// Handle answers a call of search_tools, load_tools or read_result.
func (t *Toolbox) Handle(ctx context.Context, name string, arguments json.RawMessage) (reply Reply, err error) {
	s := t.session
	if name == ReadResultName {
		return s.ReadResult(arguments), nil
	}
	err = s.with(t.options.Style, func(set *active) error {
		handled, err := set.Handle(ctx, name, arguments)
		reply = Reply{Text: handled.Text, IsError: handled.IsError}
		if err != nil || !t.options.Style.isNative() {
			return err
		}
		reply.Tools, err = t.found(ctx, set)
		return err
	})
	return reply, err
}

// found returns the tools of the latest search for the provider to load. The best is among them whatever it costs.
func (t *Toolbox) found(ctx context.Context, set *active) ([]Tool, error) {
	s := t.session
	ids := slices.Clone(s.matched)
	ids = slices.DeleteFunc(ids, func(id string) bool { return id != s.matched[0] && !set.Has(id) })
	tools, err := t.fit(set.surface, ids)
	for i := range tools {
		tools[i].Deferred = !slices.Contains(s.state.Loaded[:s.state.First], tools[i].ID)
		if !slices.Contains(s.state.Loaded, tools[i].ID) {
			s.state.Loaded = append(s.state.Loaded, strings.Clone(tools[i].ID))
		}
	}
	return tools, cmp.Or(err, ctx.Err())
}

// Reply turns the result of a call into what the model is to get.
func (t *Toolbox) Reply(ctx context.Context, result *Result) Reply {
	limit := t.options.ResultTokens
	if surface, err := t.session.checks.Surface(); err == nil {
		limit = cmp.Or(limit, surface.ResultTokens())
	}
	reply := t.session.Limit(result, cmp.Or(limit, DefaultResultTokens))
	reply.Text += t.advice(ctx, result)
	return reply
}

// advice helps a model on after a refusal. It names only the tools that this style has.
func (t *Toolbox) advice(ctx context.Context, result *Result) (advice string) {
	style := t.options.Style
	switch {
	case result.Outcome == guard.UnknownTool && style.isNative():
		// The provider may call the search by another name.
		return " Search for one."
	case result.Outcome == guard.UnknownTool && style != Eager:
		return " Find one with " + index.SearchToolName + "."
	case result.Outcome != guard.InvalidArguments || result.Tool == "" || style != Fixed:
		return ""
	}
	// The model called a tool from its card alone, and the schema saves it a turn.
	_ = t.session.with(style, func(set *active) error {
		if set.Has(result.Tool) {
			return nil
		}
		definition, err := set.Load(ctx, result.Tool)
		if err == nil {
			advice = "\nThe inputSchema is: " + string(definition.Tool().InputSchema)
		}
		return err
	})
	return advice
}
