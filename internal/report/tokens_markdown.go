package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/tokencount"
)

func tokensMarkdown(w io.Writer, audit *tokencount.Audit, options TokenOptions) error {
	view := tokenView{audit, options.Top, markdownCode}
	var page strings.Builder
	page.WriteString("## Token cost\n")
	if problems := TokenProblems(audit, TokenOptions{Top: options.Top}); problems != "" {
		// Each line starts with words of ours, so none can close the block.
		fmt.Fprintf(&page, "\n```text\n%s```\n", problems)
	}
	titles, tables := view.headlines()
	for i, title := range titles {
		fmt.Fprintf(&page, "\n%s\n", title)
		writeMarkdownSection(&page, tables[i])
	}
	for _, section := range view.sections() {
		writeMarkdownSection(&page, section)
	}
	_, err := io.WriteString(w, page.String())
	return err
}

func writeMarkdownSection(page *strings.Builder, s tokenSection) {
	rule := slices.Repeat([]string{"---"}, len(s.rows[0]))
	for _, column := range s.figures {
		rule[column] = "---:"
	}
	page.WriteString("\n")
	for _, row := range slices.Concat(s.rows[:1], [][]string{rule}, s.rows[1:]) {
		page.WriteString(markdownRow(row...))
	}
	if len(s.notes) > 0 {
		// Notes are our own words, and hold code.
		page.WriteString("\n```text\n")
		for i, notes := range s.notes {
			fmt.Fprintf(page, "%s: %s\n", s.rows[i+1][0], strings.Join(notes, "\n  "))
		}
		page.WriteString("```\n")
	}
	if s.remark != "" {
		fmt.Fprintf(page, "\n%s\n", s.remark)
	}
}
