// Package prose reads the text that a server shows a model: what it fails to say, what it names, and what it hides.
package prose

import (
	"iter"
	"strings"
)

// Identifier is a run of ASCII letters, digits, underscores and inner hyphens in a text.
type Identifier struct {
	Text       string
	Start, End int
	// Quoted says that it stands alone in quotes or backticks, perhaps with () after it.
	Quoted bool
	// Stressed says that its only quotes are the asterisks of bold text.
	Stressed bool
}

// IsCompound reports whether the identifier joins words as code does, so that it is no ordinary word.
func (id Identifier) IsCompound() bool {
	for i := 1; i < len(id.Text); i++ {
		c := id.Text[i]
		if c == '_' || c == '-' || isUpper(c) && isLower(id.Text[i-1]) {
			return true
		}
	}
	return false
}

// Identifiers yields each identifier of a text, ordinary words among them.
func Identifiers(text string) iter.Seq[Identifier] {
	return func(yield func(Identifier) bool) {
		for at := 0; at < len(text); at++ {
			if !isWordByte(text[at]) {
				continue
			}
			start := at
			for at < len(text) &&
				(isWordByte(text[at]) || text[at] == '-' && at+1 < len(text) && isWordByte(text[at+1])) {
				at++
			}
			quoted := isQuoted(text, start, at)
			if !yield(Identifier{text[start:at], start, at, quoted, quoted && text[start-1] == '*'}) {
				return
			}
		}
	}
}

func isQuoted(text string, start, end int) bool {
	if start == 0 || text[start-1] == ' ' || end == len(text) || text[end] == ' ' {
		return false
	}
	after := strings.TrimPrefix(text[end:], "()")
	for _, quotes := range [...][2]string{{"`", "`"}, {"'", "'"}, {`"`, `"`}, {"“", "”"}, {"「", "」"}, {"**", "**"}} {
		if strings.HasSuffix(text[:start], quotes[0]) && strings.HasPrefix(after, quotes[1]) {
			return true
		}
	}
	return false
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

func isWordByte(c byte) bool { return isLower(c) || isUpper(c) || '0' <= c && c <= '9' || c == '_' }
