package index

import (
	"maps"
	"slices"
	"strings"
)

// Card is what a runtime knows about a tool without loading its definition.
type Card struct {
	// ID is "server/name".
	ID string `json:"id"`
	// Domain is the subject area, such as "refunds".
	Domain string `json:"domain"`
	// Action is the verb, such as "create".
	Action string `json:"action"`
	// Summary is one line about what the tool does.
	Summary string `json:"summary"`
	// Parameters lists the top-level inputs, such as "order_id: string, amount?: number".
	Parameters string `json:"parameters,omitempty"`
	// Examples are requests that the owner wants to find the tool.
	Examples []string `json:"examples,omitempty"`

	// Effect is the effect to enforce, and EffectSource is who decided it.
	Effect       Effect       `json:"effect"`
	EffectSource EffectSource `json:"effect_source"`
	// InferredEffect is what the name, description and parameters alone suggest. It is never a reason to allow a call.
	InferredEffect Effect `json:"inferred_effect"`

	// Scopes must all be held by a caller.
	Scopes []string `json:"scopes,omitempty"`
	// Tenants admits every tenant when nil, and nobody when empty.
	Tenants []string `json:"tenants,omitzero"`
	// Approval says whether somebody must agree before the tool is used.
	Approval Approval `json:"approval"`
	// CallsPerMinute is the rate limit, or 0 for none.
	CallsPerMinute int `json:"calls_per_minute,omitzero"`
	// Bind names the parameters that are filled from the caller. A caller who lacks such a value cannot use the tool.
	Bind map[string]Binding `json:"bind,omitempty"`
	// Arguments lists the only other parameters that a call may have. It allows any when nil, and none when empty.
	Arguments []string `json:"arguments,omitzero"`
	// IdempotencyKey, if not empty, names the parameter that is filled with a key by which the server knows a repeated
	// call.
	IdempotencyKey string `json:"idempotency_key,omitempty"`
	// Parallel says that the tool is safe to run at the same time as others.
	Parallel bool `json:"parallel,omitzero"`
	// AppOnly says that the server keeps the tool for its own page. Its Tenants are then empty, so it is on no caller's
	// surface.
	AppOnly bool `json:"app_only,omitzero"`
	// ResultChars, if not 0, is how long a result the server asks a host to show the model whole.
	ResultChars int `json:"result_chars,omitzero"`

	// Version is the owner's version of the tool.
	Version string `json:"version,omitempty"`
	// Deprecated, if not empty, says why or what to use instead.
	Deprecated string `json:"deprecated,omitempty"`
	// SchemaError, if not empty, says why arguments cannot be checked against the input schema. Do not call such a
	// tool.
	SchemaError string `json:"schema_error,omitempty"`

	// Tokens is the cost of the stored definition's name, description and input schema, in [Bundle.TokenModel].
	Tokens int `json:"tokens"`
	// Hash identifies the tool as its server sent it, whatever its key order and spacing, and before any slimming.
	Hash string `json:"hash"`
}

// Server returns the part of the ID before the first slash.
func (c Card) Server() string {
	server, _, _ := strings.Cut(c.ID, "/")
	return server
}

// Name returns the name by which the server knows the tool.
func (c Card) Name() string {
	_, name, _ := strings.Cut(c.ID, "/")
	return name
}

// NeedsApproval reports whether somebody must agree before the tool is used.
func (c Card) NeedsApproval() bool { return c.Approval != ApprovalNone }

// clone keeps a caller that edits its copy from changing who may use the tool.
func (c *Card) clone() Card {
	copied := *c
	copied.Scopes = slices.Clone(c.Scopes)
	copied.Tenants = slices.Clone(c.Tenants)
	copied.Examples = slices.Clone(c.Examples)
	copied.Bind = maps.Clone(c.Bind)
	copied.Arguments = slices.Clone(c.Arguments)
	return copied
}
