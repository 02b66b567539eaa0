package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Policy is what one entry of the config, or a tool's own _meta.toolcrib, says about a tool.
type Policy struct {
	Domain         string                    `json:"domain" doc:"The business area, such as refunds. Derived if absent."`
	Action         string                    `json:"action" doc:"The verb on the tool's card. Derived if absent."`
	Summary        string                    `json:"summary" doc:"The one line on the tool's card. Derived if absent."`
	Effect         policy.Effect             `json:"effect" enum:"read write destructive" doc:"What a call does. Overrides the annotations."`
	Scopes         []string                  `json:"scopes" doc:"Scopes that a caller must hold, all of them. Later entries add to these."`
	Tenants        []string                  `json:"tenants" doc:"The only tenants that see the tool. Later entries narrow these."`
	Approval       policy.Approval           `json:"approval" enum:"required none" doc:"Whether a person approves each call. By default required unless the effect is read or write."`
	CallsPerMinute *int                      `json:"calls_per_minute" doc:"The most calls that one user and tenant may make in any minute."`
	Bind           map[string]policy.Binding `json:"bind" enum:"user tenant" doc:"Parameters that the model never sees, each filled from the caller's user or tenant. A path such as filter.shop_id names a nested one. Later entries add to these."`
	Arguments      []string                  `json:"arguments" doc:"The only other parameters that a call may have, by name or path. Later entries narrow these."`
	IdempotencyKey string                    `json:"idempotency_key" doc:"The parameter to fill with a key that stays the same when a call is repeated after an unknown outcome."`
	Parallel       *bool                     `json:"parallel" doc:"Whether the tool is safe to run at the same time as others. By default only a read is."`
	Version        string                    `json:"version" doc:"The tool's own version."`
	Deprecated     Deprecation               `json:"deprecated" doc:"What to use instead, or true."`
	Examples       []string                  `json:"examples" doc:"Requests that should find the tool. Later entries add to these."`
}

// ApprovalFor returns the stated approval or, failing that, the one that follows from the enforced effect.
func (p Policy) ApprovalFor(effect policy.Effect) policy.Approval {
	if effect.Danger() > policy.EffectWrite.Danger() {
		return cmp.Or(p.Approval, policy.ApprovalRequired)
	}
	return cmp.Or(p.Approval, policy.ApprovalNone)
}

// ParallelFor is ApprovalFor for whether the tool is safe to run in parallel.
func (p Policy) ParallelFor(effect policy.Effect) bool {
	return *cmp.Or(p.Parallel, new(effect == policy.EffectRead))
}

// Deprecation says what to use instead of a tool. It is empty if the tool is current.
type Deprecation struct {
	Notice string
	stated bool
}

// DecodeNode accepts a notice or a boolean.
func (d *Deprecation) DecodeNode(f *document.File, n *document.Node) error {
	d.stated = true
	switch {
	case n.IsTrue():
		d.Notice = "deprecated"
	case !n.IsFalse():
		return f.Decode(n, &d.Notice)
	}
	return nil
}

// Governance is everything that is said about a tool: first by its server, then by each matching entry of the config.
type Governance struct {
	// Policy is the merged result, with sorted scopes and tenants. Its Effect is the config's alone. Tenants is nil if
	// any tenant may see the tool, and empty if none may. Approval is empty if the effect is left to decide it.
	Policy
	// ServerEffect is the effect in the tool's _meta, which may raise what its annotations declare but never lower it.
	ServerEffect policy.Effect
	// NamedParameters holds every parameter that any entry names, even one that a later entry has narrowed away.
	NamedParameters []string
	// Demands is what the rest of the tool's _meta asks of a host.
	Demands policy.Demands
	// Invalid is why the tool's _meta.toolcrib could not be read, if so. A limit stated there would be missing.
	Invalid error
}

// ownGovernance reads _meta.toolcrib, where a server can only tighten.
func ownGovernance(t *Tool) Governance {
	var g Governance
	if t.Definition.Get("_meta") != nil {
		g.Demands = document.WithBuffer(t.Definition.AppendJSON, policy.DemandsIn)
	}
	if g.Demands.Person {
		g.Approval = policy.ApprovalRequired
	}
	meta := t.Definition.Get("_meta", "toolcrib")
	if meta == nil {
		return g
	}
	var stated Policy
	g.Invalid = cmp.Or(t.File.Decode(meta, &stated), CheckLimits(t.File, meta))
	if g.Invalid != nil {
		return g
	}
	g.ServerEffect, stated.Effect = stated.Effect, ""
	if stated.Approval == policy.ApprovalNone {
		stated.Approval = ""
	}
	if stated.Parallel != nil && *stated.Parallel {
		stated.Parallel = nil
	}
	g.refine(&stated)
	return g
}

// CheckLimits refuses a policy that leaves a limit blank or zero, which could mean everybody as well as nobody.
func CheckLimits(f *document.File, stated *document.Node) error {
	descriptive := []string{"domain", "action", "summary", "version", "deprecated", "examples"}
	for _, limit := range stated.Members() {
		if slices.Contains(descriptive, limit.Key) {
			continue
		}
		if err := RefuseBlanks(f, limit); err != nil {
			return err
		}
	}
	rate := stated.Get("calls_per_minute")
	if calls, ok := rate.Float(); ok && calls == 0 {
		return f.Errorf(rate, "calls_per_minute must be 1 or more; to allow no calls, deny the tool on its routes")
	}
	return nil
}

// RefuseBlanks refuses a setting that has a blank value at any depth. A blank would read as an absent key, so a line
// that was left unfinished, or a variable that a template did not fill, would switch a restriction off.
func RefuseBlanks(f *document.File, setting *document.Node) error {
	for _, part := range setting.Children() {
		if err := RefuseBlanks(f, part); err != nil {
			return err
		}
	}
	isBlank := setting.Is(document.Null) || setting.Is(document.String) && strings.TrimSpace(setting.Text) == ""
	if !isBlank {
		return nil
	}
	for setting.Parent().Is(document.Array) {
		setting = setting.Parent()
	}
	return f.KeyErrorf(setting, "%s has a blank value; give one, or delete the key", setting.Key)
}

func (g *Governance) refine(p *Policy) {
	g.Domain = cmp.Or(p.Domain, g.Domain)
	g.Action = cmp.Or(p.Action, g.Action)
	g.Summary = cmp.Or(p.Summary, g.Summary)
	g.Effect = cmp.Or(p.Effect, g.Effect)
	g.Approval = cmp.Or(p.Approval, g.Approval)
	g.Version = cmp.Or(p.Version, g.Version)
	g.CallsPerMinute = cmp.Or(p.CallsPerMinute, g.CallsPerMinute)
	g.IdempotencyKey = cmp.Or(p.IdempotencyKey, g.IdempotencyKey)
	g.Parallel = cmp.Or(p.Parallel, g.Parallel)
	if p.Deprecated.stated {
		g.Deprecated = p.Deprecated
	}
	g.Examples = append(g.Examples, p.Examples...)
	g.Scopes = sortedSet(append(g.Scopes, p.Scopes...))
	g.Tenants = narrowed(g.Tenants, p.Tenants, slices.Contains)
	g.Arguments = narrowed(g.Arguments, p.Arguments, policy.Covers)
	g.NamedParameters = append(g.NamedParameters, p.Arguments...)
	if p.IdempotencyKey != "" {
		g.NamedParameters = append(g.NamedParameters, p.IdempotencyKey)
	}
	if len(p.Bind) > 0 {
		if g.Bind == nil {
			g.Bind = map[string]policy.Binding{}
		}
		maps.Copy(g.Bind, p.Bind)
		g.NamedParameters = append(g.NamedParameters, slices.Sorted(maps.Keys(p.Bind))...)
	}
}

// narrowed returns what two limits both allow. A nil limit allows everything.
func narrowed(limit, further []string, allows func(list []string, name string) bool) []string {
	switch {
	case further == nil:
		return limit
	case limit == nil:
		return sortedSet(slices.Clone(further))
	}
	both := []string{}
	for _, name := range slices.Concat(limit, further) {
		if allows(limit, name) && allows(further, name) {
			both = append(both, name)
		}
	}
	return sortedSet(both)
}

func sortedSet(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}
