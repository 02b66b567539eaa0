package html

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
)

const (
	mostHunks     = 10
	mostDiffLines = 20
	// A line is shown whole if it ends within longestReach bytes of an edit. Otherwise mostBeside bytes of it are.
	longestReach = 160
	mostBeside   = 24
)

// A fixKind says what it takes to make a fix.
type fixKind string

const (
	safeFix     fixKind = "safe"
	unsafeFix   fixKind = "unsafe"
	manualFix   fixKind = "manual"
	inSourceFix fixKind = "in_source"
)

type fix struct {
	Message string  `json:"message"`
	Kind    fixKind `json:"kind"`
	Hunks   []hunk  `json:"hunks,omitempty"`
	// Unlisted counts the hunks past mostHunks.
	Unlisted int `json:"unlisted,omitzero"`
	// Paste holds the lines that a person can use for a manual fix.
	Paste string `json:"paste,omitempty"`
}

// A hunk is one change to a file. It leaves out the lines around the change, since source code can hold secrets.
type hunk struct {
	Place   string   `json:"place"`
	Removed []string `json:"removed,omitempty"`
	Added   []string `json:"added,omitempty"`
}

// A fixTable holds each fix once, since a folded finding shares the fixes of its parts.
type fixTable struct {
	list    []fix
	numbers map[*lint.Fix]int
}

func newFixTable(findings []*lint.Finding, files fileNames) fixTable {
	table := fixTable{numbers: map[*lint.Fix]int{}}
	for _, f := range findings {
		for _, offered := range f.Fixes {
			table.numbers[offered] = len(table.list)
			table.list = append(table.list, newFix(offered, files))
		}
	}
	return table
}

// of returns the places in the table of a finding's fixes.
func (t fixTable) of(f *lint.Finding) []int {
	var numbers []int
	for _, offered := range f.Fixes {
		numbers = append(numbers, t.numbers[offered])
	}
	return numbers
}

func newFix(offered *lint.Fix, files fileNames) fix {
	shown := fix{Message: term.Cut(offered.Message, longestName), Kind: kindOf(offered)}
	if shown.Kind == manualFix {
		shown.Paste = term.Cut(offered.Paste, longestMessage)
	}
	runs := runsOf(offered.Edits)
	shown.Unlisted = max(len(runs)-mostHunks, 0)
	for _, run := range runs[:len(runs)-shown.Unlisted] {
		shown.Hunks = append(shown.Hunks, newHunk(run, files))
	}
	return shown
}

func kindOf(offered *lint.Fix) fixKind {
	switch {
	case offered.InSource:
		return inSourceFix
	case len(offered.Edits) == 0:
		return manualFix
	case offered.Safe:
		return safeFix
	}
	return unsafeFix
}

// An editRun is edits that share lines of a file, and the span of those lines.
type editRun struct {
	splice.Span
	edits []lint.Edit
}

func runsOf(edits []lint.Edit) []*editRun {
	inOrder := func(a, b lint.Edit) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Bytes.Start-b.Bytes.Start, a.Bytes.End-b.Bytes.End)
	}
	var runs []*editRun
	var run *editRun
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), inOrder) {
		lines := linesAround(edit.Bytes.File.Text, edit.Bytes.Span)
		if run == nil || run.edits[0].File != edit.File || lines.Start > run.End {
			run = &editRun{Span: lines}
			runs = append(runs, run)
		}
		run.End = max(run.End, lines.End)
		run.edits = append(run.edits, edit)
	}
	return runs
}

// linesAround widens a span to whole lines, or only a little if they are long, as in a minified file.
func linesAround(text string, span splice.Span) splice.Span {
	from := max(span.Start-longestReach, 0)
	start := from + strings.LastIndexByte(text[from:span.Start], '\n') + 1
	if start == from && from > 0 {
		start = startOfCharacter(text, span.Start-mostBeside)
	}
	to := min(span.End+longestReach, len(text))
	end := splice.LineEnd(text[:to], span.End)
	if end == to && to < len(text) {
		end = startOfCharacter(text, span.End+mostBeside)
	}
	return splice.Span{Start: start, End: end}
}

func startOfCharacter(text string, offset int) int {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

func newHunk(run *editRun, files fileNames) hunk {
	first := run.edits[0]
	text := first.Bytes.File.Text
	var edits []splice.Edit
	for _, edit := range run.edits {
		edits = append(edits, splice.Replace(edit.Bytes.Start-run.Start, edit.Bytes.End-run.Start, edit.Text))
	}
	var lead, trail string
	if run.Start > 0 && text[run.Start-1] != '\n' {
		lead = "…"
	}
	if run.End < len(text) && text[run.End] != '\r' && text[run.End] != '\n' {
		trail = "…"
	}
	before := text[run.Start:run.End]
	removed := linesOf(lead + before + trail)
	added := linesOf(lead + splice.Apply(before, edits) + trail)

	line := first.Line
	for len(removed) > 0 && len(added) > 0 && removed[0] == added[0] {
		removed, added = removed[1:], added[1:]
		line++
	}
	for len(removed) > 0 && len(added) > 0 && removed[len(removed)-1] == added[len(added)-1] {
		removed, added = removed[:len(removed)-1], added[:len(added)-1]
	}
	return hunk{Place: files.line(first.File, line), Removed: shortened(removed), Added: shortened(added)}
}

func linesOf(text string) []string {
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

func shortened(lines []string) []string {
	var shown []string
	for _, line := range lines[:min(len(lines), mostDiffLines)] {
		shown = append(shown, term.Cut(line, longestMessage))
	}
	if len(lines) > mostDiffLines {
		shown = append(shown, "… and "+term.Count(len(lines)-mostDiffLines, "more line"))
	}
	return shown
}
