package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
)

// A timeout is why a call's context ended.
type timeout struct{ reason string }

func (t timeout) Error() string { return t.reason }

func (timeout) Unwrap() error { return context.DeadlineExceeded }

// Send makes a call that [Session.Begin] has allowed, once. For any other, it returns the refusal.
func (p *Pending) Send(ctx context.Context) *Result {
	switch {
	case p.Decision == guard.Deny:
		return p.named(textResult(p.Reason, p.Outcome))
	case p.Decision == guard.Ask:
		return p.Refuse(guard.Refuse(guard.CannotAsk,
			"%s was not called, because it needs a person's approval and there is nobody to ask.", p.Card.ID))
	case p.prepare == nil || p.isSent.Swap(true):
		panic("runtime: Send needs a call from Begin that has not been sent")
	}
	raw, failure := p.attempt(ctx)
	// Nothing but a read is ever sent twice, since the first attempt may have taken effect.
	if failure != nil && failure.MayRetry && p.Card.Effect == index.EffectRead {
		if refusal := p.prepare(ctx); refusal != nil {
			return p.Refuse(refusal)
		}
		raw, failure = p.attempt(ctx)
	}
	if failure == nil {
		return p.Complete(raw)
	}
	if failure.Outcome != guard.Cancelled {
		p.session.runtime.options.Warn("calling %s: %v", p.Card.ID, failure)
	}
	result := p.Refuse(&guard.Refusal{Outcome: failure.Outcome, Reason: explain(p.Card, failure)})
	result.Err = failure
	return result
}

func (p *Pending) attempt(ctx context.Context) (json.RawMessage, *upstream.Failure) {
	limit := p.session.runtime.options.Timeout
	longest := MostTimeouts * limit
	ctx, stop := context.WithTimeoutCause(ctx, longest, timeout{fmt.Sprintf("still running after %s", longest)})
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(limit, func() { cancel(timeout{fmt.Sprintf("no answer within %s", limit)}) })
	defer silence.Stop()

	request := p.request()
	request.OnProgress = func(report upstream.Progress) {
		silence.Reset(limit)
		if p.call.OnProgress != nil {
			p.call.OnProgress(report)
		}
	}
	raw, err := (*p.send)(ctx, request)
	if err == nil {
		return raw, nil
	}
	failure, isExplained := errors.AsType[*upstream.Failure](err)
	switch cause := context.Cause(ctx); {
	case isExplained && !failure.Outcome.IsUnknown():
		return nil, failure
	case errors.Is(cause, context.DeadlineExceeded):
		return nil, &upstream.Failure{Outcome: guard.TimedOut, Reason: cause.Error(), Cause: cause}
	case cause != nil:
		return nil, &upstream.Failure{Outcome: guard.Cancelled, Reason: "it was cancelled", Cause: cause}
	case isExplained:
		return nil, failure
	}
	// The error's text may hold anything, so it is not for the model.
	return nil, &upstream.Failure{Outcome: guard.UpstreamError, Reason: "the cause is in the program's log", Cause: err}
}

// request has only what the config lets the server know of the call's origin.
func (p *Pending) request() upstream.Request {
	forward := p.session.runtime.settings().Servers[p.Card.Server()].Forward
	request := upstream.Request{Arguments: p.Arguments}
	if forward == nil || slices.Contains(forward, "trace") {
		request.Trace.Parent, request.Trace.State = p.call.Trace.Parent, p.call.Trace.State
	}
	if slices.Contains(forward, "baggage") {
		request.Trace.Baggage = p.call.Trace.Baggage
	}
	if slices.Contains(forward, "caller") {
		request.Caller = new(p.session.caller)
	}
	return request
}

// explain tells the model what became of a call that failed, and whether to repeat it.
func explain(card index.Card, failure *upstream.Failure) string {
	if !failure.Outcome.IsUnknown() {
		return fmt.Sprintf("The call of %s was refused (%s). It had no effect.", card.ID, failure.Reason)
	}
	advice := "The call may or may not have taken effect: check before you repeat it."
	if card.Effect == index.EffectRead {
		advice = "You may try again."
	} else if card.IdempotencyKey != "" {
		advice = "The call may or may not have taken effect. It is safe to repeat with exactly the same arguments."
	}
	return fmt.Sprintf("The call of %s failed (%s). %s", card.ID, failure.Reason, cmp.Or(failure.Advice, advice))
}
