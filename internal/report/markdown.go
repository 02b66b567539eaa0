package report

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

// markdownText makes untrusted text one line of plain words in GitHub's Markdown, inside a table or out of one.
func markdownText(text string) string {
	// GitHub finds mentions, issue numbers and addresses after it has undone escapes, so only a character stops them.
	const zeroWidthSpace = "&#8203;"
	text = term.Line(text)
	var safe strings.Builder
	for i, r := range text {
		before, after := text[:i], text[i+1:]
		switch {
		case r == '|':
			safe.WriteString("&#124;")
		case r == '<':
			safe.WriteString("&lt;")
		case r == '@' || r == '#' && startsWithWord(after) ||
			r == '-' && strings.EqualFold(before[max(len(before)-2, 0):], "GH"):
			safe.WriteString(string(r) + zeroWidthSpace)
		case r == '_' && endsWithWord(before) && startsWithWord(after):
			safe.WriteRune(r)
		case strings.ContainsRune("\\`*_[]>~&$#", r), r == ':' && after != "" && after[0] != ' ',
			r == '.' && strings.HasSuffix(before, "www"):
			safe.WriteString(`\` + string(r))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func startsWithWord(text string) bool { return text != "" && isAlphanumeric(text[0]) }
func endsWithWord(text string) bool   { return text != "" && isAlphanumeric(text[len(text)-1]) }

func isAlphanumeric(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}

// markdownCode is markdownText for a name or path, which it sets as code.
func markdownCode(text string) string {
	switch {
	case text == "":
		return ""
	case strings.ContainsAny(text, "`|"):
		return "<code>" + markdownText(text) + "</code>"
	}
	return "`" + term.Line(text) + "`"
}

// markdownRow writes one row of a table. The cells must already be safe.
func markdownRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// markdownTable writes as many of count rows as fit in limit bytes, and says how many it left out.
func markdownTable(header []string, count, limit int, row func(i int) []string) string {
	var table strings.Builder
	table.WriteString(markdownRow(header...) + strings.Repeat("| --- ", len(header)) + "|\n")
	for i := range count {
		line := markdownRow(row(i)...)
		if table.Len()+len(line) > limit {
			return table.String() + "\nAnd " + term.Number(count-i) + " more.\n"
		}
		table.WriteString(line)
	}
	return table.String()
}
