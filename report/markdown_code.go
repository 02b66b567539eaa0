package report

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/term"
)

// markdownCode puts untrusted text in a code span, where it can be no link, mention or markup. It fits a table cell.
func markdownCode(text string) string {
	text, fence := term.Line(text), "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	// Renderers disagree on whether a bar after a backslash ends the cell, so the two are kept apart.
	return fence + strings.NewReplacer(`\|`, `\ \|`, "|", `\|`).Replace(text) + fence
}
