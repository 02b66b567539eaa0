package guard

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/toolcrib/toolcrib/index"
)

// Decision is what to do about a call.
type Decision string

// The decisions.
const (
	// Allow means: make the call with [Verdict.Arguments], once.
	Allow Decision = "allow"
	// Ask means: show [Verdict.Reason] to a person, and pass on what they say with [Verdict.Answer].
	Ask Decision = "ask"
	// Deny means: give the model [Verdict.Reason] as the tool's error.
	Deny Decision = "deny"
)

// Verdict is the answer to one check.
type Verdict struct {
	Decision Decision
	// Reason is the question for a person, or tells the model why the call was denied.
	Reason string
	// Outcome is the kind of a denial.
	Outcome Outcome
	// Card is the tool's, or zero if the caller has no such tool.
	Card index.Card
	// Arguments are what to send if the call is allowed. Never send the model's own bytes, which another parser may
	// read differently.
	Arguments json.RawMessage
	// Question names what is being asked, for a program that gets the answer in a later request: see [Call.Answer].
	Question string

	session *Session
	call    Call
	record  Record
	started time.Time
	// storedAs is the name of the call's idempotency key in the store.
	storedAs string
	finished atomic.Bool
}

// Answer checks the call again with a person's answer. A question can be answered once, within [ApprovalLifetime].
func (v *Verdict) Answer(ctx context.Context, approved bool) *Verdict {
	call := v.call
	call.Answer = &Answer{Question: v.Question, Approved: approved}
	return v.session.check(ctx, call, v.record.Call)
}

// Finish logs how an allowed call ended, or why a question was given up. Only the first outcome counts.
// Until it is called, the outcome is unknown, and the same call gets the same idempotency key.
func (v *Verdict) Finish(outcome Outcome) { v.FinishWithSize(outcome, 0) }

// FinishWithSize is [Verdict.Finish] for a call that has a result, whose size in bytes goes in the log.
func (v *Verdict) FinishWithSize(outcome Outcome, resultBytes int) {
	if v.finished.Swap(true) {
		return
	}
	v.session.questions.take(v.Question)
	record := v.record
	record.Event, record.Outcome, record.ResultBytes = Ended, outcome, resultBytes
	if v.Decision != Ask {
		record.Latency = milliseconds(time.Since(v.started))
	}
	if record.Key != "" {
		g := v.session.guard
		if err := g.keys.settle(v.storedAs, record); err != nil {
			g.options.Warn(
				"the next such call of %s gets this one's idempotency key, as the store cannot be used: %v",
				v.Card.ID,
				err,
			)
		}
	}
	v.session.log(record)
}

// Refusal is a reason to deny a call.
type Refusal struct {
	Outcome Outcome
	// Reason is for the model.
	Reason string
}

// Refuse returns a refusal with a formatted reason.
func Refuse(outcome Outcome, format string, args ...any) *Refusal {
	return &Refusal{outcome, fmt.Sprintf(format, args...)}
}
