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
	return changesText(
		r,
		options,
	) + strings.Join(
		diffOutcome(r, options.Palette),
		"\n",
	) + "\n" + diffAdvice(
		r,
		options.Palette,
	)
}

func changesText(r *diff.Result, options Options) string {
	var text strings.Builder
	colours := options.Palette
	shown, hidden, heading := map[string]int{}, 0, ""
	for _, change := range worstToolsFirst(r.Changes) {
		level := levelName(change)
		shown[level]++
		if shown[level] > mostChangesShown && !options.All {
			hidden++
			continue
		}
		name := subject(changePlace(change))
		if name != heading {
			heading = name
			text.WriteString(colours.Bold(term.Lead(term.Line(name))) + "\n")
		}
		paint := levelColour(change.Level, colours)
		if change.Accepted != "" {
			paint = colours.Dim
		}
		lines := changeLines(change)
		fmt.Fprintf(
			&text,
			"  %s  %s %s\n",
			paint(fmt.Sprintf("%-8s", level)),
			term.Line(lines[0]),
			colours.Dim("["+change.Kind+"]"),
		)
		for _, line := range lines[1:] {
			fmt.Fprintf(&text, "%12s%s\n", "", colours.Dim(term.Line(line)))
		}
	}
	if hidden > 0 {
		text.WriteString(colours.Dim("And "+term.Number(hidden)+" more; --all shows each.") + "\n")
	}
	if len(r.Changes) > 0 {
		text.WriteString("\n")
	}
	return text.String()
}

// worstToolsFirst keeps each tool's changes together, and orders the tools by their worst.
func worstToolsFirst(changes []*diff.Change) []*diff.Change {
	order := map[string]int{}
	for _, change := range worstChangesFirst(changes) {
		if _, placed := order[change.ID()]; !placed {
			order[change.ID()] = len(order)
		}
	}
	return slices.SortedStableFunc(
		slices.Values(changes),
		func(a, b *diff.Change) int { return order[a.ID()] - order[b.ID()] },
	)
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
		entry := term.Line(
			fmt.Sprintf("    - {tool: %q, change: %s,%s reason: WHY}", term.Cut(id, longestName), change.Kind, path),
		) + "\n"
		if !strings.Contains(entries, entry) {
			entries += entry
		}
	}
	if entries == "" {
		return ""
	}
	return "diff:\n  accept:\n" + entries
}
