package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Governing is the part of the config that governs a catalog.
type Governing struct {
	Tools    []Entry                 `json:"tools" doc:"What tools do and who may use them. Later entries refine earlier ones."`
	Roles    map[string][]string     `json:"roles" doc:"The scopes that each role holds."`
	Routes   map[string]policy.Route `json:"routes" doc:"The part of the catalog that each kind of agent gets."`
	Verbs    Verbs                   `json:"verbs" doc:"The team's own verbs, by effect."`
	Approver *Approver               `json:"approver" doc:"A policy engine that approves calls in place of a person."`
}

// Approver says how to ask a policy engine, and when. A bundle keeps only the when.
type Approver struct {
	URL     string            `json:"url" required:"true" doc:"A rule in Open Policy Agent's data API, such as http://localhost:8181/v1/data/toolcrib/decision. It may use ${VAR}."`
	Headers map[string]string `json:"headers" doc:"Headers for the URL. Values may use ${VAR} and ${VAR:-default}."`
	All     bool              `json:"all" doc:"Ask about every call, not only those that need approval."`
	Seconds int               `json:"timeout_seconds" doc:"How long to wait before denying the call. By default 5."`
}

// Scope returns the calls that the approver is asked about. It accepts a nil approver.
func (a *Approver) Scope() policy.ApproverScope {
	switch {
	case a == nil:
		return ""
	case a.All:
		return policy.ApproverForAll
	}
	return policy.ApproverForApprovals
}

// Entry applies a policy to the tools that a pattern matches.
type Entry struct {
	Match string `json:"match" required:"true" doc:"A tool ID, in which * matches any run of characters."`
	Policy
}

// Verbs teaches effect inference the words that a team uses.
type Verbs struct {
	Read        []string `json:"read" doc:"Verbs that change nothing."`
	Write       []string `json:"write" doc:"Verbs that change something."`
	Destructive []string `json:"destructive" doc:"Verbs that delete or overwrite."`
}

// Unmatched is a pattern in the config that matches no tool.
type Unmatched struct {
	Pattern string
	// At is where the pattern stands, once the config has filled it in.
	At document.Position
	// Mistaken says that the pattern is surely wrong. Otherwise the config lists no servers, and it may be meant for a
	// file that was not chosen: lint lets that pass, and a build does not.
	Mistaken bool
}

// Govern resolves the config's rules onto the catalog. configured names the config's servers, chosen or not.
func (c *Catalog) Govern(rules Governing, configured []string) {
	c.Routes, c.Roles = rules.Routes, rules.Roles
	c.Verbs = rules.Verbs.byVerb()
	c.Approver = rules.Approver.Scope()
	// A pattern for "shop" is mistaken if two files of that name became a.shop and b.shop, both unguarded.
	chosen := map[string]bool{}
	for _, server := range c.Servers {
		chosen[server.Name], chosen[cmp.Or(server.Contested, server.Name)] = true, true
	}
	c.LeftOut = slices.DeleteFunc(slices.Clone(configured), func(name string) bool { return chosen[name] })
	if len(rules.Tools) == 0 && len(rules.Routes) == 0 {
		return
	}
	finder := newFinder(c)
	var reaches []reach
	for i := range rules.Tools {
		entry := &rules.Tools[i]
		tools := finder.matching(entry.Match)
		for _, tool := range tools {
			tool.Governance.refine(entry.forTool(tool))
		}
		reaches = append(reaches, reach{entry.Match, entry.restricts(), tools})
	}
	for _, route := range rules.Routes {
		for i, pattern := range slices.Concat(route.Deny, route.Allow, route.Pinned) {
			reaches = append(reaches, reach{pattern, i < len(route.Deny), finder.matching(pattern)})
		}
	}
	c.findUngoverned(reaches, configured)
	unmatched := map[string]bool{}
	for _, r := range reaches {
		unmatched[r.pattern] = len(r.tools) == 0
	}
	chosenNames := slices.Collect(maps.Keys(chosen))
	for _, pattern := range slices.Sorted(maps.Keys(unmatched)) {
		names := func(server string) bool { return glob.CanMatchServer(pattern, server) }
		if unmatched[pattern] && !slices.ContainsFunc(c.LeftOut, names) {
			mistaken := len(configured) > 0 || slices.ContainsFunc(chosenNames, names) ||
				!strings.Contains(pattern, "/")
			c.Unmatched = append(c.Unmatched, Unmatched{Pattern: pattern, Mistaken: mistaken})
		}
	}
}

// HasWholeRoute reports whether every tool that a route admits is here, and none on a server that was not chosen.
func (c *Catalog) HasWholeRoute(name string) bool {
	return !slices.ContainsFunc(c.Routes[name].Allow, func(pattern string) bool {
		canMatch := func(server string) bool { return glob.CanMatchServer(pattern, server) }
		isUnmatched := func(u Unmatched) bool { return u.Pattern == pattern && !u.Mistaken }
		return slices.ContainsFunc(c.LeftOut, canMatch) || slices.ContainsFunc(c.Unmatched, isUnmatched)
	})
}

func (v Verbs) byVerb() map[string]policy.Effect {
	effects := map[string]policy.Effect{}
	add := func(verbs []string, effect policy.Effect) {
		for _, verb := range verbs {
			effects[strings.ToLower(verb)] = effect
		}
	}
	add(v.Read, policy.EffectRead)
	add(v.Write, policy.EffectWrite)
	add(v.Destructive, policy.EffectDestructive)
	return effects
}

// A finder holds tools sorted by ID, so that a config with an entry for every tool does not try every pair.
type finder []*Tool

func newFinder(c *Catalog) finder {
	return slices.SortedFunc(slices.Values(c.Tools), func(a, b *Tool) int { return strings.Compare(a.ID, b.ID) })
}

func (f finder) matching(pattern string) []*Tool {
	prefix, _, _ := strings.Cut(pattern, "*")
	i, _ := slices.BinarySearchFunc(
		f,
		prefix,
		func(t *Tool, prefix string) int { return strings.Compare(t.ID, prefix) },
	)
	var tools []*Tool
	for ; i < len(f) && strings.HasPrefix(f[i].ID, prefix); i++ {
		if glob.Match(pattern, f[i].ID) {
			tools = append(tools, f[i])
		}
	}
	return tools
}
