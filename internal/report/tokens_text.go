package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

const tokenBarCells = 16

func tokensText(w io.Writer, audit *tokencount.Audit, options TokenOptions) error {
	view := tokenView{audit, options.Top, term.Line}
	palette := options.Palette
	var blocks []string
	titles, tables := view.headlines()
	for i, title := range titles {
		blocks = append(blocks, palette.Bold(title)+"\n"+textTotals(tables[i], palette))
	}
	for _, section := range view.sections() {
		blocks = append(blocks, textSection(section, palette))
	}
	problems := TokenProblems(audit, options)
	if problems != "" {
		blocks = append(blocks, problems)
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// textTotals has no header: each row spells its units out.
func textTotals(s tokenSection, palette term.Palette) string {
	var rows [][]string
	for _, row := range s.rows[1:] {
		rows = append(rows, []string{
			"  " + row[0], palette.Bold(row[1]) + " tokens", row[2] + " " + strings.ToLower(s.rows[0][2]),
			palette.Dim(row[3]),
		})
	}
	return term.Table(rows, s.figures...)
}

func textSection(s tokenSection, palette term.Palette) string {
	for i, cell := range s.rows[0] {
		s.rows[0][i] = palette.Bold(cell)
	}
	if len(s.bars) > 0 {
		largest := max(slices.Max(s.bars), 1)
		for i, size := range s.bars {
			s.rows[i+1] = append(s.rows[i+1], palette.Cyan(tokenBar(size, largest)))
		}
	}
	lines := slices.Collect(strings.Lines(term.Table(s.rows, s.figures...)))
	for i, notes := range s.notes {
		for _, note := range notes {
			lines[i+1] += "  " + palette.Dim(note) + "\n"
		}
	}
	text := strings.Join(lines, "")
	if s.remark != "" {
		text += s.remark + "\n"
	}
	return text
}

// tokenBar draws in half cells, the finest block that every console font has.
func tokenBar(size, largest int) string {
	halves := max((2*tokenBarCells*size+largest/2)/largest, min(size, 1))
	return strings.Repeat("█", halves/2) + strings.Repeat("▌", halves%2)
}

// TokenProblems returns an audit's warnings and exceeded budgets as lines of safe text, or "" if there are none.
func TokenProblems(audit *tokencount.Audit, options TokenOptions) string {
	var text strings.Builder
	palette := options.Palette
	for _, warning := range audit.Warnings {
		fmt.Fprintln(&text, palette.Yellow("warning:"), term.Line(warning))
	}
	for _, overrun := range audit.Overruns[:min(len(audit.Overruns), options.Top)] {
		fmt.Fprintf(&text, "%s %s\n  %s\n", palette.Red("over budget:"), term.Line(overrun.Message),
			term.Line(overrun.Help))
	}
	more := (tokenView{top: options.Top}).more(len(audit.Overruns), "exceeded budget")
	if more != "" {
		fmt.Fprintln(&text, more)
	}
	return text.String()
}
