package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
)

func writeChecklist(text *strings.Builder, list lint.Checklist, colours term.Palette) {
	fmt.Fprintf(text, "\n%s\n%s\n", colours.Bold(checklistTitle(list)), verdictOf(list))
	for _, item := range byStatus(list.Items) {
		label := fmt.Sprintf("%-7s", statusWord(item.Status))
		switch item.Status {
		case lint.Passed:
			label = colours.Green(label)
		case lint.Failed:
			label = severityColour(lint.Error, colours)(label)
		}
		fmt.Fprintf(text, "  %s  %s\n", label, item.Text)
		for _, line := range groundsOf(item) {
			fmt.Fprintf(text, "           %s\n", colours.Dim(term.Line(line)))
		}
	}
}

func checklistMarkdown(list lint.Checklist) string {
	const longestGrounds = 400
	items := byStatus(list.Items)
	row := func(i int) []string {
		grounds := term.Cut(strings.Join(groundsOf(items[i]), ". "), longestGrounds)
		return []string{statusWord(items[i].Status), items[i].Text, markdownText(grounds)}
	}
	table := markdownTable([]string{"Status", "Criterion", "Findings"}, len(items), commentBytes, row)
	return "\n### " + checklistTitle(list) + "\n\n" + verdictOf(list) + "\n\n" + table
}

func checklistTitle(list lint.Checklist) string {
	return fmt.Sprintf("Checklist for %s (criteria as of %s)", list.Name, list.AsOf)
}

func verdictOf(list lint.Checklist) string {
	verdict := "Nothing failed"
	if list.Verdict == lint.Failed {
		verdict = fmt.Sprintf("Not ready to submit: %d failed", list.Count(lint.Failed))
	}
	return fmt.Sprintf("%s, %d to check by hand, %d passed.", verdict, list.Count(lint.Manual), list.Count(lint.Passed))
}

func byStatus(items []lint.ChecklistItem) []lint.ChecklistItem {
	order := []lint.Status{lint.Failed, lint.Manual, lint.Passed}
	return slices.SortedStableFunc(slices.Values(items), func(a, b lint.ChecklistItem) int {
		return slices.Index(order, a.Status) - slices.Index(order, b.Status)
	})
}

func statusWord(status lint.Status) string {
	if status == lint.Manual {
		return "by hand"
	}
	return string(status)
}

// groundsOf returns the lines under an item: what was found and, for a failure, what is left to do and why.
func groundsOf(item lint.ChecklistItem) []string {
	if item.Reason != "" {
		return []string{item.Reason}
	}
	if len(item.Rules) == 0 {
		return nil
	}
	const mostTools = 3
	lines := []string{strings.Join(item.Rules, ", ") + ": " + term.List(item.Tools, mostTools)}
	if item.Status == lint.Failed {
		lines = append(lines, whatIsLeft(item.Findings)...)
	}
	return lines
}

// whatIsLeft says, for each state of a fix, how many tools are in it.
func whatIsLeft(findings []*lint.Finding) []string {
	var states []string
	tools := map[string]map[string]bool{}
	for _, f := range findings {
		state := "no automatic fix, as it takes your judgement; " + f.Help
		if len(f.Fixes) > 0 {
			state = stateOfFix(f.Fixes[0])
		}
		if tools[state] == nil {
			states = append(states, state)
			tools[state] = map[string]bool{}
		}
		tools[state][f.ID()] = true
	}
	const mostStates = 3
	var lines []string
	for _, state := range states[:min(len(states), mostStates)] {
		lines = append(lines, term.Count(len(tools[state]), "tool")+": "+state)
	}
	return lines
}

func stateOfFix(fix *lint.Fix) string {
	switch {
	case fix.InSource:
		return "fixed in the source; build the server and list it again"
	case len(fix.Edits) == 0:
		return "the fix must be made by hand, as no edit of a file here is certain"
	case fix.Safe:
		return "--fix fixes this"
	}
	return "--fix --unsafe-fixes fixes this"
}
