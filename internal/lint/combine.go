package lint

import (
	"cmp"
	"slices"
)

// Add takes in the result of another project, whose findings fail the run from the given severity.
func (r *Result) Add(other *Result, failOn Severity) {
	for _, f := range other.Findings {
		f.failOn = failOn
	}
	r.Findings = append(r.Findings, other.Findings...)
	r.Checklists = append(r.Checklists, other.Checklists...)
	r.Servers += other.Servers
	r.Tools += other.Tools
	r.Ignored += other.Ignored
	r.Baselined += other.Baselined
	r.Fixed += other.Fixed
	for _, target := range other.Targets {
		if !slices.Contains(r.Targets, target) {
			r.Targets = append(r.Targets, target)
		}
	}
	for _, rule := range other.Rules {
		if r.Rules.Lookup(rule.ID) == nil {
			r.Rules = append(r.Rules, rule)
		}
	}
}

// Fails reports whether the finding is at least as severe as threshold or, among the findings of several projects, as
// its own project's.
func (f *Finding) Fails(threshold Severity) bool {
	return f.Severity.AtLeast(cmp.Or(f.failOn, threshold))
}
