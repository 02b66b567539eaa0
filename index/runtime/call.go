package runtime

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
)

// Call is a call that a model wants made.
type Call struct {
	// Tool is an ID, an alias, or call_tool.
	Tool string
	// Arguments is a JSON object. Nothing and null stand for an empty one.
	Arguments json.RawMessage
	// Approve shows a person the verdict's reason, and says whether they agree. Without it, [Session.Call] refuses a
	// call that needs a person.
	Approve func(ctx context.Context, asking *guard.Verdict) bool
	// Trace is passed on to the server, as far as the config's forward allows.
	Trace upstream.Trace
	// OnProgress, if not nil, hears the server's reports. It must not block.
	OnProgress func(upstream.Progress)

	// These three are as in [guard.Call].
	ReadOnly, CannotAsk bool
	Answer              *guard.Answer
}

// Pending is a call that has been checked, and not yet made.
type Pending struct {
	*guard.Verdict
	session *Session
	call    Call
	// prepare is nil if the program makes the call itself. It sets send.
	prepare func(context.Context) *guard.Refusal
	send    *upstream.Send
	isSent  *atomic.Bool
}

// Call checks a call, asks about it if it needs a person, and makes it. A refusal or a failure is a result with
// IsError.
func (s *Session) Call(ctx context.Context, call Call) *Result {
	pending := s.Begin(ctx, call)
	if pending.Decision == guard.Ask && call.Approve != nil {
		pending = pending.Answer(ctx, call.Approve(ctx, pending.Verdict))
	}
	return pending.Send(ctx)
}

// Begin makes every check of [Session.Call], for a program that asks a person in its own way. [Pending.Send] goes on.
func (s *Session) Begin(ctx context.Context, call Call) *Pending { return s.check(ctx, call, true) }

// Check is [Session.Begin] for a program that makes the call itself, and tells [Pending.Complete] or Finish how it
// ended. It reaches no server, and so does not notice drift.
func (s *Session) Check(ctx context.Context, call Call) *Pending { return s.check(ctx, call, false) }

// WouldAsk reports whether a call needs a person, for a framework that must know before it runs a tool. It allows
// nothing.
func (s *Session) WouldAsk(ctx context.Context, call Call) bool {
	if unwrap(&call) != nil {
		return false
	}
	return s.checks.WouldAsk(ctx, s.guardCall(call, nil))
}

func (s *Session) check(ctx context.Context, call Call, willSend bool) *Pending {
	p := &Pending{session: s, send: new(upstream.Send), isSent: new(atomic.Bool)}
	if refusal := unwrap(&call); refusal != nil {
		p.Verdict = s.checks.Deny(call.Tool, refusal)
		return p
	}
	p.call = call
	var prepared upstream.Call
	var reach func(context.Context, upstream.Call) *guard.Refusal
	if willSend {
		p.prepare = func(ctx context.Context) (refusal *guard.Refusal) {
			*p.send, refusal = s.runtime.prepare(ctx, prepared)
			return refusal
		}
		reach = func(ctx context.Context, checked upstream.Call) *guard.Refusal {
			prepared = checked
			return p.prepare(ctx)
		}
	}
	p.Verdict = s.checks.Check(ctx, s.guardCall(call, reach))
	s.touch(p.Card.ID)
	return p
}

// guardCall adds to the guard's checks the one against the config, and then reach unless that is nil.
func (s *Session) guardCall(call Call, reach func(context.Context, upstream.Call) *guard.Refusal) guard.Call {
	r := s.runtime
	// A new config may have a new approver, which the guard asks before it gets to Confirm.
	r.settings()
	confirm := func(ctx context.Context, tool index.Definition, arguments json.RawMessage) *guard.Refusal {
		settings, bundle := r.settings(), r.Bundle()
		if limit := settings.unenforced(bundle, s.caller, tool.Card); limit != "" {
			r.options.Warn("%s is denied, as the config is stricter than the bundle about its %s; "+
				"build the bundle again with this config", tool.ID, limit)
			return guard.Refuse(guard.StaleBundle,
				"%s was not called, because the rules for it have changed. Tell the user.", tool.ID)
		}
		if reach == nil {
			return nil
		}
		return reach(ctx, upstream.Call{
			Tool: tool, Arguments: arguments, AllowsCompatible: settings.Drift == "compatible", IsSlim: bundle.Slim(),
		})
	}
	return guard.Call{
		Tool:        call.Tool,
		Arguments:   call.Arguments,
		ReadOnly:    call.ReadOnly,
		CannotAsk:   call.CannotAsk,
		Answer:      call.Answer,
		WillFinish:  reach != nil,
		Traceparent: call.Trace.Parent,
		Confirm:     confirm,
	}
}

func (r *Runtime) prepare(ctx context.Context, call upstream.Call) (upstream.Send, *guard.Refusal) {
	server, err := r.upstream(call.Tool.Server())
	if err != nil {
		r.options.Warn("%s cannot be called: %v", call.Tool.ID, err)
		return nil, guard.Refuse(guard.UpstreamError,
			"%s was not called, because the server %s cannot be reached: %v.", call.Tool.ID, call.Tool.Server(), err)
	}
	ctx, cancel := context.WithTimeout(ctx, r.options.Timeout)
	defer cancel()
	return server.Prepare(ctx, call)
}

// unwrap turns a call of call_tool into the call that its arguments describe.
func unwrap(call *Call) *guard.Refusal {
	if call.Tool != CallToolName {
		return nil
	}
	var members map[string]json.RawMessage
	var id string
	hasID := json.Unmarshal(call.Arguments, &members) == nil && json.Unmarshal(members["id"], &id) == nil
	call.Tool, call.Arguments = id, members["arguments"]
	delete(members, "id")
	delete(members, "arguments")
	// Arguments put beside the id would otherwise be dropped, and the tool run without its filters.
	if !hasID || len(members) > 0 {
		return guard.Refuse(guard.InvalidArguments, `Send {"id": "server/name", "arguments": {...}} and nothing else: `+
			`the tool's own parameters go inside "arguments".`)
	}
	return nil
}

// Answer checks the call again with a person's answer.
func (p *Pending) Answer(ctx context.Context, approved bool) *Pending {
	answered := *p
	answered.Verdict = p.Verdict.Answer(ctx, approved)
	return &answered
}

// Refuse gives a call up, and returns the result that says why.
func (p *Pending) Refuse(refusal *guard.Refusal) *Result {
	p.Finish(refusal.Outcome)
	return p.named(textResult(refusal.Reason, refusal.Outcome))
}

// Complete logs the result of a call that the program has made itself. raw is in the form of MCP's tools/call, which
// [ValueResult] makes of any other value.
func (p *Pending) Complete(raw json.RawMessage) *Result {
	result := parseResult(raw)
	p.FinishWithSize(result.Outcome, len(raw))
	return p.named(result)
}

func (p *Pending) named(result *Result) *Result {
	result.Tool = p.Card.ID
	return result
}
