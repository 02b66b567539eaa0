package html

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
)

const mostDiffLines = 40

type fix struct {
	Message string `json:"message"`
	Safe    bool   `json:"safe"`
	// Diff is of the tool's definition: the changed lines, and the one before each run of them.
	Diff string `json:"diff"`
}

// A fixTable holds each fix once, since most are the same for many tools.
type fixTable struct {
	distinct []fix
	numbers  map[*lint.Fix]int
}

func newFixTable(findings []*lint.Finding) fixTable {
	var offered []*lint.Fix
	for _, f := range findings {
		offered = append(offered, f.Fixes...)
	}
	table, seen := fixTable{numbers: map[*lint.Fix]int{}}, map[fix]int{}
	for i, shown := range parallel.Map(offered, newFix) {
		if seen[shown] == 0 {
			table.distinct = append(table.distinct, shown)
			seen[shown] = len(table.distinct)
		}
		table.numbers[offered[i]] = seen[shown]
	}
	return table
}

// number counts from 1. It leaves the fixes of a folded finding to its parts.
func (t fixTable) number(f *lint.Finding) int {
	if len(f.Fixes) == 0 || f.Folded != nil {
		return 0
	}
	return t.numbers[f.Fixes[0]]
}

func newFix(offered *lint.Fix) fix {
	_, hunks, _ := strings.Cut(offered.Diff(), "\n@@")
	lines := strings.Split(hunks, "\n")
	isChange := func(line string) bool { return strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") }
	var kept []string
	for i := 1; i < len(lines)-1; i++ {
		if isChange(lines[i]) || isChange(lines[i+1]) {
			kept = append(kept, term.Cut(lines[i], longestName))
		}
	}
	if len(kept) > mostDiffLines {
		kept = append(slices.Clip(kept[:mostDiffLines]), "…")
	}
	return fix{term.Cut(offered.Message, longestName), offered.Safe, strings.Join(kept, "\n")}
}
