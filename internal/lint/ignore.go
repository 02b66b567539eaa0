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
		Summary: "An entry under `ignore` matches no finding.",
		Why: "It would hide the same fault if that came back. An entry is not reported while its rule is off " +
			"or a server that it names is left out of the run.",
		Config: "ignore:\n  - {rule: duplicate-key, tool: shop/get_order, reason: the generator repeats a key}\n",
		Bad:    "- name: get_order\n  inputSchema: {type: object}\n",
		Good:   "- name: get_order\n  inputSchema: {type: object, type: object}\n",
	},
}

// applyIgnores drops the findings that the config ignores, and adds one for each ignore that had nothing to drop.
func (r *run) applyIgnores(findings []*Finding) (kept, ignored []*Finding) {
	byRule := map[string][]int{}
	for i, ignore := range r.Ignore {
		byRule[ignore.Rule] = append(byRule[ignore.Rule], i)
	}
	used := make([]bool, len(r.Ignore))
	isIgnored := func(f *Finding) bool {
		if len(byRule[f.Rule]) == 0 {
			return false
		}
		covered := 0
		for _, id := range f.subjects() {
			matched := false
			for _, i := range byRule[f.Rule] {
				if glob.Match(r.Ignore[i].Tool, id) {
					used[i], matched = true, true
				}
			}
			if matched {
				covered++
			}
		}
		// A clash stands while two tools that are not ignored are in it.
		return covered > 0 && len(f.subjects())-covered < 2
	}
	kept, ignored = partition(findings, isIgnored)
	return append(kept, r.unusedIgnores(used)...), ignored
}

func (r *run) unusedIgnores(used []bool) []*Finding {
	enabled := func(id string) int {
		return slices.IndexFunc(r.rules, func(rule *enabledRule) bool { return rule.ID == id })
	}
	if enabled(unusedIgnoreID) < 0 {
		return nil
	}
	pass := &Pass{run: r, rule: r.rules[enabled(unusedIgnoreID)]}
	for i, ignore := range r.Ignore {
		names := func(server string) bool { return glob.CanMatchServer(ignore.Tool, server) }
		if !used[i] && enabled(ignore.Rule) >= 0 && !slices.ContainsFunc(r.LeftOut, names) {
			pass.ReportConfig(ignore.At, "no %s finding on %s is left to ignore", ignore.Rule, ignore.Tool).
				WithHelp("delete this entry").WithDetail(ignore.Rule + " " + ignore.Tool).
				As(cmp.Or(pass.rule.severity, Warning))
		}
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
