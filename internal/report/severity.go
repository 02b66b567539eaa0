package report

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
)

var severities = []lint.Severity{lint.Error, lint.Warning, lint.Note}

// compareSeverities puts the worse first.
func compareSeverities(a, b lint.Severity) int {
	return slices.Index(severities, a) - slices.Index(severities, b)
}

// worstFirst orders findings by severity, so that a limit on their number or size drops the least.
func worstFirst(findings []*lint.Finding) []*lint.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *lint.Finding) int {
		return compareSeverities(a.Severity, b.Severity)
	})
}

func severityColour(severity lint.Severity, colours term.Palette) func(string) string {
	switch severity {
	case lint.Error:
		return colours.Red
	case lint.Warning:
		return colours.Yellow
	default:
		return colours.Cyan
	}
}

// severityCounts gives "2 errors" and the like for each severity that occurs.
func severityCounts(r *lint.Result, colours term.Palette) []string {
	var counts []string
	for _, severity := range severities {
		n := r.Count(severity)
		if n > 0 {
			counts = append(counts, severityColour(severity, colours)(term.Count(n, string(severity))))
		}
	}
	return counts
}
