package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/diff"
)

// The text shows this many changes of each level, and names the tools whose cost rose most.
const (
	mostChangesShown = 50
	mostRisesShown   = 3
)

func diffText(r *diff.Result, options Options) string {
	outcome := strings.Join(diffOutcome(r, options.Palette), "\n")
	return changesText(r, options) + outcome + "\n" + diffAdvice(r, options.Palette)
}

func changesText(r *diff.Result, options Options) string {
	var text strings.Builder
	colours := options.Palette
	shown, hidden, heading := map[string]int{}, 0, ""
	for _, entry := range bySubject(diffEntries(r, options.All)) {
		level := levelName(entry.Change)
		shown[level]++
		if shown[level] > mostChangesShown && !options.All {
			hidden += entry.changes()
			continue
		}
		if entry.subject() != heading || entry.tools != nil {
			heading = entry.subject()
			text.WriteString(colours.Bold(term.Lead(term.Line(heading))) + "\n")
		}
		paint := levelColour(entry.Level, colours)
		if entry.Accepted != "" {
			paint = colours.Dim
		}
		lines := entry.lines()
		kind := colours.Dim("[" + entry.Kind + "]")
		fmt.Fprintf(&text, "  %s  %s %s\n", paint(fmt.Sprintf("%-8s", level)), term.Line(lines[0]), kind)
		for _, line := range lines[1:] {
			fmt.Fprintf(&text, "%12s%s\n", "", colours.Dim(term.Line(line)))
		}
	}
	if hidden > 0 {
		text.WriteString(colours.Dim("And "+term.Count(hidden, "more change")+"; --all shows each.") + "\n")
	}
	if len(r.Changes) > 0 {
		text.WriteString("\n")
	}
	return text.String()
}

// bySubject moves each tool's later entries up to its first. An entry for several tools stands alone.
func bySubject(entries []diffEntry) []diffEntry {
	var groups [][]diffEntry
	groupOf := map[string]int{}
	for _, entry := range entries {
		i, found := groupOf[entry.ID()]
		switch {
		case entry.tools != nil:
			groups = append(groups, []diffEntry{entry})
		case found:
			groups[i] = append(groups[i], entry)
		default:
			groupOf[entry.ID()] = len(groups)
			groups = append(groups, []diffEntry{entry})
		}
	}
	return slices.Concat(groups...)
}

// diffAdvice says what to do about a failed gate.
func diffAdvice(r *diff.Result, colours term.Palette) string {
	var text strings.Builder
	if r.Tokens.Exceeded != "" {
		text.WriteString("Grew most: " + strings.Join(greatestRises(r.Tokens, term.Line), ", ") + ".\n")
	}
	entry := acceptanceFor(r)
	if entry != "" {
		text.WriteString("\n" + colours.Dim("If a change is intended, accept it in toolcrib.yaml:") + "\n" + entry)
	}
	return text.String()
}

func greatestRises(tokens diff.Tokens, safe func(string) string) []string {
	var rises []string
	for _, tool := range tokens.Tools[:min(len(tokens.Tools), mostRisesShown)] {
		if tool.New > tool.Old {
			rises = append(rises, safe(term.Cut(tool.ID, longestName))+" "+signedNumber(tool.New-tool.Old))
		}
	}
	return rises
}

// acceptanceFor returns the config that would accept the changes that fail the run, or the first of them, or "" if none
// does.
func acceptanceFor(r *diff.Result) string {
	const mostBytes = 1000
	var entries string
	for _, change := range r.Changes {
		if len(entries) > mostBytes {
			break
		}
		if !r.Blocks(change) {
			continue
		}
		id, path := change.ID(), ""
		if change.Server == "" {
			id = "*"
		}
		if change.Path != "" {
			path = fmt.Sprintf(" path: %q,", term.Cut(change.Path, longestName))
		}
		fields := fmt.Sprintf("tool: %q, change: %s,%s reason: WHY", term.Cut(id, longestName), change.Kind, path)
		entry := term.Line("    - {"+fields+"}") + "\n"
		if !strings.Contains(entries, entry) {
			entries += entry
		}
	}
	if entries == "" {
		return ""
	}
	return "diff:\n  accept:\n" + entries
}
