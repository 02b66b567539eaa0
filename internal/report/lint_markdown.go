package report

import (
	"io"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/source/repo"
)

func init() { registerLintFormat("markdown", lintMarkdown) }

// commentBytes is what the tables of one report may take. GitHub refuses a comment of over 65,536 characters.
const commentBytes = 60_000

func lintMarkdown(w io.Writer, result *lint.Result, options Options) error {
	page := "## toolcrib lint\n\n" + lintOutcome(result, term.Palette{}) + "\n"
	checklists := ""
	for _, list := range result.Checklists {
		checklists += checklistMarkdown(list)
	}
	if len(result.Findings) > 0 {
		page += "\n" + findingsTable(result.Findings, tableLimit(options.All)-len(checklists))
	}
	page += checklists
	_, err := io.WriteString(w, page)
	return err
}

func tableLimit(all bool) int {
	if all {
		return 1 << 30
	}
	return commentBytes
}

func findingsTable(findings []*lint.Finding, limit int) string {
	findings = worstFirst(findings)
	paths := repo.NewPaths(".")
	return markdownTable([]string{"Severity", "Rule", "Where", "Finding"}, len(findings), limit, func(i int) []string {
		f := findings[i]
		where := markdownCode(subject(f.Place))
		place := fileAndLine(f.Place, paths)
		if place != "" {
			where += "<br>" + markdownCode(place)
		}
		return []string{string(f.Severity), markdownCode(f.Rule), where, markdownLines(explanation(f))}
	})
}

// markdownLines puts lines of untrusted text in one cell.
func markdownLines(lines []string) string {
	for i, line := range lines {
		lines[i] = markdownText(line)
	}
	return strings.Join(lines, "<br>")
}
