package guard

import (
	"encoding/json"
	"time"

	"github.com/toolcrib/toolcrib/index"
)

// LogVersion is the version of the audit log's format.
const LogVersion = 1

// Event is the kind of a record.
type Event string

// The events.
const (
	Start  Event = "start"
	Search Event = "search"
	Load   Event = "load"
	// Asked is written when a person is asked to approve a call, which they may never answer.
	Asked Event = "ask"
	// Sent is written before a call that may change something is allowed. The Ended record follows its answer.
	Sent  Event = "send"
	Ended Event = "call"
	// Reported holds a [Task].
	Reported Event = "task"
)

// Outcome is how an event ended.
type Outcome string

// The outcomes.
const (
	OK               Outcome = "ok"
	Failed           Outcome = "failed"
	UnknownTool      Outcome = "unknown_tool"
	InvalidArguments Outcome = "invalid_arguments"

	// These are refusals.
	NotARead       Outcome = "not_a_read"
	BrokenSchema   Outcome = "broken_schema"
	Drift          Outcome = "drift"
	RateLimited    Outcome = "rate_limited"
	Declined       Outcome = "declined"
	CannotAsk      Outcome = "cannot_ask"
	StaleApproval  Outcome = "stale_approval"
	Denied         Outcome = "denied"
	ApproverFailed Outcome = "approver_failed"
	StaleBundle    Outcome = "stale_bundle"
	NotLogged      Outcome = "not_logged"
	// StateUnavailable means that the store of idempotency keys and rate limits cannot be used.
	StateUnavailable Outcome = "state_unavailable"

	// The tool ran and reported an error, or its server would not take the call.
	ToolError       Outcome = "tool_error"
	UpstreamRefused Outcome = "upstream_refused"

	// After these, nobody knows whether the call took effect.
	UpstreamError Outcome = "upstream_error"
	TimedOut      Outcome = "timed_out"
	Cancelled     Outcome = "cancelled"
)

// IsUnknown reports whether a call that was sent and ended so may or may not have taken effect.
func (o Outcome) IsUnknown() bool { return o == UpstreamError || o == TimedOut || o == Cancelled }

// Record is one line of the audit log.
type Record struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	// Conversation ties together the sessions that go on with one conversation.
	Conversation string       `json:"conversation,omitempty"`
	Event        Event        `json:"event"`
	Caller       index.Caller `json:"caller"`
	Outcome      Outcome      `json:"outcome,omitempty"`
	Latency      float64      `json:"latency_ms,omitzero"`

	// These describe a start: what the model was given, and what the surface holds.
	Tools         int `json:"tools,omitzero"`
	SurfaceTools  int `json:"surface_tools,omitzero"`
	SurfaceTokens int `json:"surface_tokens,omitzero"`
	// TokenModel is how the session's tokens are counted, or "" for o200k.
	TokenModel string `json:"token_model,omitempty"`
	// Tokens is the cost of what a start or a load gave the host.
	Tokens int `json:"tokens,omitzero"`

	Query   string   `json:"query,omitempty"`
	Results []string `json:"results,omitempty"`

	Tool   string          `json:"tool,omitempty"`
	Effect index.Effect    `json:"effect,omitempty"`
	Cause  index.LoadCause `json:"cause,omitempty"`
	// Call numbers a session's calls, which pairs a send with its outcome.
	Call      int64           `json:"call,omitzero"`
	Approved  bool            `json:"approved,omitzero"`
	Arguments json.RawMessage `json:"arguments,omitzero"`
	// ResultBytes is the size of the result, if that is known.
	ResultBytes int `json:"result_bytes,omitzero"`
	// Traceparent is the W3C trace context in which the call was made.
	Traceparent string `json:"traceparent,omitempty"`
	// Ruling is the approver's decision.
	Ruling Decision `json:"ruling,omitempty"`
	// Key is the call's idempotency key, and Repeat says that an earlier call with the same Fingerprint had it.
	Key         string `json:"idempotency_key,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	Repeat      bool   `json:"repeat,omitzero"`

	Task *Task `json:"task,omitempty"`
	// Digest is that of the bundle in force.
	Digest string `json:"digest,omitempty"`
}

func (r Record) as(event Event) Record {
	r.Event = event
	return r
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
