package guard

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Call is a call that a model wants made.
type Call struct {
	// Tool is an ID, or the alias by which a model API knows the tool.
	Tool string
	// Arguments is a JSON object. Nothing and null stand for an empty one.
	Arguments json.RawMessage
	// ReadOnly denies any tool whose effect is not read.
	ReadOnly bool
	// CannotAsk denies a call that needs a person, instead of answering [Ask].
	CannotAsk bool
	// Answer is a person's answer to an earlier check of this call. Never take it from the model.
	Answer *Answer
	// WillFinish promises that [Verdict.Finish] is called, so a read needs no record before that.
	WillFinish bool
	// Traceparent, if not empty, is the W3C trace context of the call, for its records.
	Traceparent string
	// Confirm, if not nil, is the program's own last check, such as that the server still defines the tool as the
	// bundle does. It gets the arguments that would be sent, but for an idempotency key. It runs before anybody is
	// asked, and again after.
	Confirm func(ctx context.Context, tool index.Definition, arguments json.RawMessage) *Refusal
}

// Check decides a call. Whatever goes wrong, the verdict is not [Allow] unless every check has passed.
func (s *Session) Check(ctx context.Context, call Call) *Verdict {
	call.Arguments = bytes.Clone(call.Arguments)
	return s.check(ctx, call, s.calls.Add(1))
}

// WouldAsk reports whether checking the call now would answer [Ask], for a framework that must know before it runs a
// tool. It logs and counts nothing, and allows nothing: the call must still be checked.
func (s *Session) WouldAsk(ctx context.Context, call Call) bool {
	call.Answer = nil
	c := checking{Verdict: &Verdict{session: s, call: call}}
	return c.examine(ctx) == nil && c.mustAsk && c.checkRate(ctx, false) == nil
}

// A checking is one check under way.
type checking struct {
	*Verdict
	view      view
	tool      *tool
	arguments *document.Node
	// filled holds the parts of the arguments that the guard has filled in.
	filled []*document.Node
	// answered is the question that the call's answer names, or zero if that is unknown or spent.
	answered question
	// needsPerson says that a person must agree, and mustAsk that none has yet.
	needsPerson, mustAsk bool
	policyNote           string
	// compactKey says that the schema takes an idempotency key only without its hyphens.
	compactKey bool
}

func (s *Session) check(ctx context.Context, call Call, number int64) *Verdict {
	record := Record{
		Tool: term.Cut(call.Tool, longestLogged), Call: number, Traceparent: term.Cut(call.Traceparent, longestLogged),
	}
	v := &Verdict{session: s, call: call, started: time.Now(), record: record}
	c := checking{Verdict: v}
	// The question is taken first, so that an approval is spent even if another check fails.
	if call.Answer != nil {
		c.answered = s.questions.take(call.Answer.Question)
	}
	if log := s.guard.options.Log; log != nil && log.keepsArguments && json.Valid(call.Arguments) {
		v.record.Arguments = call.Arguments
	}
	refusal := c.examine(ctx)
	// Asking the approver and the server takes time, in which the bundle may have withdrawn the tool.
	for refusal == nil && c.view.release != s.guard.release() {
		refusal = c.examine(ctx)
	}
	if refusal == nil {
		refusal = c.decide(ctx)
	}
	if refusal != nil {
		v.Decision, v.Outcome, v.Reason = Deny, refusal.Outcome, refusal.Reason
		v.Finish(refusal.Outcome)
	}
	return v
}

// examine runs the checks that change nothing.
func (c *checking) examine(ctx context.Context) *Refusal {
	steps := []func(context.Context) *Refusal{
		c.authorize,
		c.checkArguments,
		c.consultApprover,
		c.checkApproval,
		c.confirm,
	}
	for _, step := range steps {
		if refusal := step(ctx); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (c *checking) authorize(context.Context) *Refusal {
	var err error
	if c.view, err = c.session.look(); err != nil {
		c.session.guard.options.Warn("%v", err)
		return Refuse(
			UnknownTool,
			"No tool can be called, because this caller's route or role has been withdrawn. Tell the user.",
		)
	}
	if c.Card, err = c.view.surface.Resolve(c.call.Tool); err != nil {
		name, advice := term.Cut(c.call.Tool, longestLogged), ""
		if nearest := c.view.surface.Suggest(name); len(nearest) > 0 {
			advice = " Did you mean " + strings.Join(nearest, " or ") + "?"
		}
		return Refuse(UnknownTool, "There is no tool %q.%s", name, advice)
	}
	c.record.Tool, c.record.Effect, c.record.Digest = c.Card.ID, c.Card.Effect, c.view.bundle.Digest()
	if c.call.ReadOnly && c.Card.Effect != index.EffectRead {
		return Refuse(
			NotARead,
			"%s was not called, because its effect is %s and only a read may be called this way.",
			c.Card.ID,
			c.Card.Effect,
		)
	}
	return nil
}

func (c *checking) confirm(ctx context.Context) *Refusal {
	if c.call.Confirm != nil {
		if refusal := c.call.Confirm(ctx, c.tool.Definition, c.arguments.AppendJSON(nil)); refusal != nil {
			return refusal
		}
	}
	if ctx.Err() != nil {
		return c.cancelled()
	}
	return nil
}

// decide counts and logs a call that has passed, or puts the question. Nobody is asked about a call that would be
// refused.
func (c *checking) decide(ctx context.Context) *Refusal {
	s := c.session
	if refusal := c.checkRate(ctx, !c.mustAsk); refusal != nil {
		return refusal
	}
	if c.mustAsk {
		c.Decision = Ask
		c.Question = s.questions.put(c.subject())
		c.Reason = c.question()
		s.log(c.record.as(Asked))
		return nil
	}
	if err := c.issueKey(ctx); err != nil {
		return c.withoutState(ctx, err)
	}
	if c.Card.Effect != index.EffectRead {
		if err := s.write(c.record.as(Sent)); err != nil {
			s.guard.options.Warn("cannot write the audit log: %v", err)
			return Refuse(
				NotLogged,
				"%s was not called, because the audit log cannot be written. Tell the user.",
				c.Card.ID,
			)
		}
	} else if s.guard.options.LogReads && !c.call.WillFinish {
		s.log(c.record.as(Sent))
	}
	c.Decision = Allow
	c.Arguments = c.arguments.AppendJSON(nil)
	return nil
}

func (c *checking) checkRate(ctx context.Context, count bool) *Refusal {
	wait, err := c.session.guard.rates.admit(ctx, c.Card, c.session.caller, count)
	if err != nil {
		return c.withoutState(ctx, err)
	}
	if wait > 0 {
		return Refuse(
			RateLimited,
			"%s was not called, because its rate limit is %d a minute. Try again in %.0f seconds.",
			c.Card.ID,
			c.Card.CallsPerMinute,
			math.Ceil(wait.Seconds()),
		)
	}
	return nil
}

// issueKey fills in the idempotency key, if the tool takes one.
func (c *checking) issueKey(ctx context.Context) error {
	parameter := c.tool.idempotencyKey()
	if parameter == nil {
		return nil
	}
	keys := &c.session.guard.keys
	c.storedAs = c.keyName()
	fingerprint, err := keys.fingerprint(ctx, c.storedAs)
	if err != nil {
		return err
	}
	key, isRepeat, err := keys.issue(ctx, c.storedAs)
	if err != nil {
		return err
	}
	c.record.Key, c.record.Fingerprint, c.record.Repeat = key, fingerprint, isRepeat
	parameter.Set(c.arguments, spellKey(key, c.compactKey))
	return nil
}

func (c *checking) withoutState(ctx context.Context, cause error) *Refusal {
	if ctx.Err() != nil {
		return c.cancelled()
	}
	c.session.guard.options.Warn(
		"%s is denied, as the store of keys and rate limits cannot be used: %v",
		c.Card.ID,
		cause,
	)
	return Refuse(
		StateUnavailable,
		"%s was not called, because the store of idempotency keys and rate limits cannot be reached. Tell the user.",
		c.Card.ID,
	)
}

func (c *checking) cancelled() *Refusal {
	return Refuse(Cancelled, "%s was not called, because the call was cancelled.", c.Card.ID)
}
