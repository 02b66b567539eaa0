// Package diff says what changed between two catalogs, and how much it matters.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// Result is the outcome of a comparison.
type Result struct {
	// Changes are in order of tool.
	Changes            []*Change
	OldTools, NewTools int
	Tokens             Tokens
	// FailOn is the level from which a change fails the run.
	FailOn Level
	// Unused holds the config's acceptances that covered no change.
	Unused []Acceptance
}

// Compare returns what changed from one side to the other, judged as the config says.
func Compare(before, after *Side, config Config, model tokencount.Model) *Result {
	model = cmp.Or(model, tokencount.O200k)
	matches := matchTools(before.tools(), after.tools())
	result := &Result{OldTools: len(before.Tools), NewTools: len(after.Tools), FailOn: cmp.Or(config.FailOn, Breaking)}
	servers := map[string]*catalog.Server{}
	for _, server := range after.Servers {
		servers[server.Name] = server
	}
	routes := keptRoutes(before.Routes, after.Routes)
	changes := parallel.Map(matches, func(m match) []*Change { return m.changes(routes, servers) })
	result.Changes = slices.Concat(slices.Concat(changes...),
		compareNamed("route", before.Routes, after.Routes, compareRoute),
		compareNamed("role", before.Roles, after.Roles, compareRole),
		compareApprovers(before.Approver, after.Approver))
	if !before.IsBundle() && !after.IsBundle() {
		result.Changes = append(result.Changes, compareInstructions(before.Servers, servers)...)
		result.Changes = append(result.Changes, compareOffers(before.Servers, servers)...)
	}
	result.judge(config)
	result.Tokens = compareCosts(matches, before, after, model)
	result.Tokens.Exceeded = config.MaxTokenGrowth.exceeded(result.Tokens.Old, result.Tokens.New)
	return result
}

func (m match) changes(routes []keptRoute, servers map[string]*catalog.Server) []*Change {
	var changes []*Change
	switch {
	case m.old == nil:
		changes = []*Change{newChange("tool-added", "", "the tool is new; its effect is %s", m.now.effect())}
	case m.now == nil && m.old.Governance.Deprecated.Notice != "":
		changes = []*Change{newChange("tool-removed", "", "the tool is gone; it was deprecated")}
	case m.now == nil:
		changes = []*Change{newChange("tool-removed", "", "the tool is gone")}
	default:
		changes = compareTools(m.old, m.now, routes)
	}
	if len(changes) == 0 {
		return nil
	}
	named := cmp.Or(m.old, m.now)
	var at document.Position
	server := servers[cmp.Or(m.now, m.old).Server.Name]
	if server != nil && !server.Live {
		at = server.File.KeyPosition(server.List)
		if m.now != nil {
			at = m.now.File.Position(m.now.At())
		}
	}
	for _, change := range changes {
		change.Server = named.Server.Name
		change.Tool = named.Name
		change.At = at
		if m.now != nil && m.now.ID != named.ID {
			change.renamedTo = m.now.ID
		}
	}
	return changes
}

func compareInstructions(before []*catalog.Server, after map[string]*catalog.Server) []*Change {
	var changes []*Change
	for _, old := range before {
		// Many file shapes have no place for instructions, so their absence says nothing.
		now := after[old.Name]
		if now != nil && old.Instructions != "" && now.Instructions != "" &&
			!sameWords(old.Instructions, now.Instructions) {
			change := newChange("instructions-changed", "", "the server has different instructions").
				quoting(old.Instructions, now.Instructions)
			change.Server = old.Name
			changes = append(changes, change)
		}
	}
	return changes
}

func (r *Result) judge(config Config) {
	// A list with an entry for every tool must not be tried against every change.
	byTool := map[string][]int{}
	var patterns []int
	for i, acceptance := range config.Accept {
		if strings.Contains(acceptance.Tool, "*") {
			patterns = append(patterns, i)
		} else {
			byTool[acceptance.Tool] = append(byTool[acceptance.Tool], i)
		}
	}
	used := make([]bool, len(config.Accept))
	for _, change := range r.Changes {
		change.Level = cmp.Or(config.Levels[change.Kind], change.Level)
		for _, i := range slices.Concat(byTool[change.ID()], patterns) {
			if config.Accept[i].covers(change) {
				change.Accepted = cmp.Or(change.Accepted, config.Accept[i].Reason)
				used[i] = true
			}
		}
	}
	for i, acceptance := range config.Accept {
		if !used[i] {
			r.Unused = append(r.Unused, acceptance)
		}
	}
	slices.SortStableFunc(r.Changes, compareChanges)
	// The same edit in several branches of a union is one change.
	r.Changes = slices.CompactFunc(r.Changes, func(a, b *Change) bool { return *a == *b })
}

// Count returns the number of changes of one level that have not been accepted.
func (r *Result) Count(level Level) int {
	count := 0
	for _, change := range r.Changes {
		if change.Level == level && change.Accepted == "" {
			count++
		}
	}
	return count
}

// Accepted returns the number of changes that the config lets pass.
func (r *Result) Accepted() int {
	return len(r.Changes) - r.Count(Breaking) - r.Count(Risky) - r.Count(Safe)
}

// Blocks reports whether a change fails the run.
func (r *Result) Blocks(change *Change) bool {
	return change.Accepted == "" && change.Level.atLeast(r.FailOn)
}

// Fails reports whether any change, or the growth in tokens, fails the run.
func (r *Result) Fails() bool {
	return r.Tokens.Exceeded != "" || slices.ContainsFunc(r.Changes, r.Blocks)
}

// Bump returns the part of a semantic version to raise: major, minor, patch or none. An accepted break is still a
// break.
func (r *Result) Bump() string {
	switch {
	case slices.ContainsFunc(r.Changes, func(c *Change) bool { return c.Level == Breaking }):
		return "major"
	case slices.ContainsFunc(r.Changes, func(c *Change) bool { return !kinds()[c.Kind].wording }):
		return "minor"
	case len(r.Changes) > 0:
		return "patch"
	}
	return "none"
}
