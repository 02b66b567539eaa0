package index

import "github.com/toolcrib/toolcrib/index/policy"

// Limits returns all that the card says of who may call the tool, and how.
func (c Card) Limits() policy.Limits {
	return policy.Limits{
		Effect: c.Effect, Approval: c.Approval, Scopes: c.Scopes, Tenants: c.Tenants, CallsPerMinute: c.CallsPerMinute,
		Bind: c.Bind, Arguments: c.Arguments, IdempotencyKey: c.IdempotencyKey,
	}
}

// RestrictsArguments reports whether the model sees fewer parameters than the server does. Only package guard can
// check such a call.
func (c Card) RestrictsArguments() bool {
	return len(c.Bind) > 0 || c.Arguments != nil || c.IdempotencyKey != ""
}
