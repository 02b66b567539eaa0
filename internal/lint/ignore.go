package lint

import (
	"cmp"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Ignore leaves out one rule's findings on some tools.
type Ignore struct {
	Rule   string `json:"rule" required:"true" doc:"The rule's ID."`
	Tool   string `json:"tool" required:"true" doc:"A tool ID, in which * matches any run of characters. SERVER/* also covers findings about the server, and * those about the catalog."`
	Reason string `json:"reason" required:"true" doc:"Why the finding is acceptable."`
	At     document.Position
}

const unusedIgnoreID = "unused-ignore"

// UnusedIgnore has no hook: the driver reports it once the other rules' findings are known.
var UnusedIgnore = &Rule{
	ID: unusedIgnoreID, Severity: Warning,
	Doc: Doc{
		Summary: "An entry under `ignore`, or a `toolcrib: ignore` comment, matches no finding.",
		Why: "If the fault came back, the leftover entry would hide it. An entry is not reported while its rule " +
			"is off, or while a server that the entry names is left out of the run.",
		Config: "ignore:\n  - {rule: duplicate-key, tool: shop/get_order, reason: the generator repeats a key}\n",
		Bad:    "- name: get_order\n  inputSchema: {type: object}\n",
		Good:   "- name: get_order\n  inputSchema: {type: object, type: object}\n",
	},
}

// An ignoring is the config's entries and the comments that ignore findings, and which of them have been used.
type ignoring struct {
	entries  map[string][]*Ignore
	comments map[[2]string][]*Suppression

	usedEntries  map[*Ignore]bool
	usedComments map[*Suppression]bool
}

func newIgnoring(entries []Ignore, comments []Suppression) *ignoring {
	g := &ignoring{
		entries: map[string][]*Ignore{}, comments: map[[2]string][]*Suppression{},
		usedEntries: map[*Ignore]bool{}, usedComments: map[*Suppression]bool{},
	}
	for i, entry := range entries {
		g.entries[entry.Rule] = append(g.entries[entry.Rule], &entries[i])
	}
	for i, comment := range comments {
		if comment.Reason == "" {
			continue
		}
		for _, id := range comment.Tools {
			key := [2]string{comment.Rule, id}
			g.comments[key] = append(g.comments[key], &comments[i])
		}
	}
	return g
}

// covers reports whether a rule is ignored on a tool.
func (g *ignoring) covers(rule, id string) bool {
	isCovered := false
	for _, entry := range g.entries[rule] {
		if glob.Match(entry.Tool, id) {
			g.usedEntries[entry] = true
			isCovered = true
		}
	}
	for _, comment := range g.comments[[2]string{rule, id}] {
		g.usedComments[comment] = true
		isCovered = true
	}
	return isCovered
}

func (g *ignoring) ignores(f *Finding) bool {
	if len(g.entries[f.Rule]) == 0 && len(g.comments) == 0 {
		return false
	}
	subjects := f.subjects()
	covered := 0
	for _, id := range subjects {
		original := f.inOriginal(id)
		if g.covers(f.Rule, id) || original != id && g.covers(f.Rule, original) {
			covered++
		}
	}
	// A clash stands while two tools that are not ignored are in it.
	return covered > 0 && len(subjects)-covered < 2
}

// applyIgnores drops the findings that are ignored, and adds one for each entry or comment that had nothing to drop.
func (r *run) applyIgnores(findings []*Finding) (kept, ignored []*Finding) {
	g := newIgnoring(r.Ignore, r.Suppressions)
	kept, ignored = partition(findings, g.ignores)
	return append(kept, r.unusedIgnores(g)...), ignored
}

// enabled returns nil for a rule that is off.
func (r *run) enabled(id string) *enabledRule {
	i := slices.IndexFunc(r.rules, func(rule *enabledRule) bool { return rule.ID == id })
	if i < 0 {
		return nil
	}
	return r.rules[i]
}

func (r *run) unusedIgnores(g *ignoring) []*Finding {
	pass := &Pass{run: r, rule: r.enabled(unusedIgnoreID)}
	if pass.rule == nil {
		return nil
	}
	for i, ignore := range r.Ignore {
		names := func(server string) bool { return glob.CanMatchServer(ignore.Tool, server) }
		if !g.usedEntries[&r.Ignore[i]] && r.enabled(ignore.Rule) != nil && !slices.ContainsFunc(r.LeftOut, names) {
			pass.ReportConfig(ignore.At, "no %s finding on %s is left to ignore", ignore.Rule, ignore.Tool).
				WithHelp("delete this entry").WithDetail(ignore.Rule + " " + ignore.Tool)
		}
	}
	for i := range r.Suppressions {
		if !g.usedComments[&r.Suppressions[i]] {
			pass.reportUnusedSuppression(&r.Suppressions[i])
		}
	}
	for _, f := range pass.findings {
		f.Severity = cmp.Or(pass.rule.severity, Warning)
	}
	return pass.findings
}

// subjects returns the ID of the finding's tool and of each related one.
func (f *Finding) subjects() []string {
	ids := []string{f.ID()}
	for i := range f.Related {
		ids = append(ids, f.Related[i].ID())
	}
	return ids
}
