package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/glob"
)

// Limits returns the part of the policy that restricts calls.
func (p *Policy) Limits() policy.Limits {
	limits := policy.Limits{
		Effect: p.Effect, Approval: p.Approval, Scopes: p.Scopes, Tenants: p.Tenants,
		Bind: p.Bind, Arguments: p.Arguments, IdempotencyKey: p.IdempotencyKey,
	}
	if p.CallsPerMinute != nil {
		limits.CallsPerMinute = *p.CallsPerMinute
	}
	return limits
}

// restricts reports whether a tool would be open to more callers or calls without the policy.
func (p *Policy) restricts() bool { return len(policy.Loosened(p.Limits(), policy.Limits{})) > 0 }

// Lost names the restrictions that a tool had before and has no longer.
func (g *Governance) Lost(before *Governance) []string {
	old, now := before.Limits(), g.Limits()
	// The config's effect overrides the server's, which then cannot be lost.
	old.Effect = cmp.Or(g.Effect, before.ServerEffect)
	now.Effect = cmp.Or(g.Effect, g.ServerEffect)
	return policy.Loosened(old, now)
}

// A reach is a pattern of the config, and the tools that it matches.
type reach struct {
	pattern   string
	restricts bool
	tools     []*Tool
}

func (r reach) isForAnyServer() bool { return strings.HasPrefix(r.pattern, "*") }

// findUngoverned looks among the servers that the config does not list. One that a pattern names is governed. One that
// only a pattern for any server restricts is governed unless it has a tool that is restricted under another server's
// name.
func (c *Catalog) findUngoverned(reaches []reach, configured []string) {
	named, covered := map[*Server]bool{}, map[*Server]bool{}
	guarded := map[string]bool{}
	var guardedElsewhere []string
	for _, r := range reaches {
		for _, tool := range r.tools {
			named[tool.Server] = named[tool.Server] || !r.isForAnyServer()
			covered[tool.Server] = covered[tool.Server] || r.restricts
			guarded[tool.Name] = guarded[tool.Name] || r.restricts && !r.isForAnyServer()
		}
		if r.restricts && !r.isForAnyServer() && len(r.tools) == 0 {
			_, tools, _ := strings.Cut(r.pattern, "/")
			guardedElsewhere = append(guardedElsewhere, cmp.Or(tools, "*"))
		}
	}
	if !slices.ContainsFunc(reaches, func(r reach) bool { return r.restricts }) {
		return
	}
	isGuarded := func(t *Tool) bool { return guarded[t.Name] || glob.MatchAny(guardedElsewhere, t.Name) }
	for _, server := range c.Servers {
		isKnown := named[server] || slices.Contains(configured, server.Name)
		if !isKnown && len(server.Tools) > 0 && (!covered[server] || slices.ContainsFunc(server.Tools, isGuarded)) {
			c.Ungoverned = append(c.Ungoverned, server)
		}
	}
}
