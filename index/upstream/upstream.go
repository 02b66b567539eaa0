// Package upstream is the interface between a runtime and whatever runs a server's tools: an MCP server, a REST API or
// the program's own functions. Package runtime does all that they have in common: the checks, approval, idempotency
// keys, time-outs, the audit log and the limit on results.
package upstream

import (
	"context"
	"encoding/json"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
)

// Upstream runs the tools of one server. It is safe for concurrent use.
type Upstream interface {
	// Prepare returns the function that makes a call, or refuses the call, as when the tool is no longer what the
	// bundle says. It runs before a person is asked and again after, and must not make the call.
	Prepare(ctx context.Context, call Call) (Send, *guard.Refusal)
	// Close releases what the upstream holds. Calls may still be running.
	Close()
}

// Call is a call that has passed the guard's checks.
type Call struct {
	// Tool is the bundle's definition.
	Tool index.Definition
	// Arguments include the bound ones, but no idempotency key yet.
	Arguments json.RawMessage
	// AllowsCompatible says that the tool may differ from the bundle's by changes that are safe.
	AllowsCompatible bool
	// IsSlim says that the bundle's definition was slimmed.
	IsSlim bool
}

// Send makes a call once, and returns its result in the form of MCP's tools/call, with credentials masked. It gives up
// when ctx ends. An error that is no [*Failure] means that nobody knows whether the call took effect.
type Send func(ctx context.Context, request Request) (result json.RawMessage, err error)

// Request is what to send.
type Request struct {
	// Arguments are final.
	Arguments json.RawMessage
	// Trace and Caller hold only what the config lets this server know.
	Trace  Trace
	Caller *index.Caller
	// OnProgress takes reports of progress, each of which starts the time-out again. It does not block.
	OnProgress func(Progress)
}

// Trace is a W3C trace context. Any of it may be empty.
type Trace struct {
	Parent  string `json:"traceparent,omitempty"`
	State   string `json:"tracestate,omitempty"`
	Baggage string `json:"baggage,omitempty"`
}

// Progress is a report on a call that is running.
type Progress struct {
	Progress float64 `json:"progress"`
	Total    float64 `json:"total"`
	Message  string  `json:"message"`
}

// Failure is a call that gave no result.
type Failure struct {
	// Outcome is [guard.UpstreamRefused] or [guard.BrokenSchema] if the call surely had no effect, and otherwise
	// [guard.UpstreamError].
	Outcome guard.Outcome
	// Reason is for the model, and holds no secret.
	Reason string
	// Advice, if not empty, replaces what the model is usually told about repeating the call.
	Advice string
	// MayRetry says that a second attempt may well succeed. The runtime makes one only for a read.
	MayRetry bool
	// Cause is for the operator.
	Cause error
}

func (f *Failure) Error() string {
	if f.Cause == nil {
		return f.Reason
	}
	return f.Cause.Error()
}

func (f *Failure) Unwrap() error { return f.Cause }
