package index

import "github.com/toolcrib/toolcrib/index/policy"

type (
	// Effect is what calling a tool does to the world.
	Effect = policy.Effect
	// EffectSource says where a card's effect came from.
	EffectSource = policy.EffectSource
	// Approval says whether somebody must agree before a tool is used.
	Approval = policy.Approval
	// Binding names the part of a caller that fills a parameter.
	Binding = policy.Binding
	// ApproverScope says which calls a policy engine must be asked about.
	ApproverScope = policy.ApproverScope
	// Route is a named slice of the catalog, such as the tools of a support agent.
	Route = policy.Route
)

// The effects, their sources, the approval settings, the bindings and the approver's scopes, which package policy
// describes.
const (
	EffectRead        = policy.EffectRead
	EffectWrite       = policy.EffectWrite
	EffectDestructive = policy.EffectDestructive
	EffectUndeclared  = policy.EffectUndeclared
	EffectUnknown     = policy.EffectUnknown
	SourceConfig      = policy.SourceConfig
	SourceMeta        = policy.SourceMeta
	SourceAnnotations = policy.SourceAnnotations
	SourceInferred    = policy.SourceInferred
	SourceNone        = policy.SourceNone
	ApprovalRequired  = policy.ApprovalRequired
	ApprovalNone      = policy.ApprovalNone

	BindUser             = policy.BindUser
	BindTenant           = policy.BindTenant
	ApproverForApprovals = policy.ApproverForApprovals
	ApproverForAll       = policy.ApproverForAll
)
