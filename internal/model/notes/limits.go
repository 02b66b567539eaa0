package notes

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

// The most that the notes hold of one tool. Lengths are in characters. The limits keep a tool whose text talks the
// model into writing much from crowding others out of a search.
const (
	MostRequests   = 8
	MostKeywords   = 10
	MostInGroup    = 8
	LongestRequest = 160
	LongestKeyword = 40
	LongestQuote   = 200
	LongestReason  = 300
)

// RequestLimit is the most requests of a tool that was asked for them in so many further languages.
func RequestLimit(languages int) int {
	const perLanguage = 2
	return MostRequests + perLanguage*languages
}

// Bounded returns the first few texts that are short enough, each on one line, without repeats.
func Bounded(texts []string, most, longest int) []string {
	var kept []string
	for _, text := range texts {
		text = OneLine(text)
		fits := text != "" && term.Cut(text, longest) == text
		if fits && len(kept) < most && !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}

// OneLine removes line breaks, and the characters that a reviewer of the notes could not see.
func OneLine(text string) string {
	isHidden := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }
	isOdd := func(r rune) bool { return r < ' ' || r > '~' && !unicode.IsPrint(r) }
	if !strings.ContainsFunc(text, isOdd) {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.FieldsFunc(term.Unwrap(text), isHidden), "")
}

// Shortened returns the start of a quotation, which is still a quotation.
func Shortened(quote string) string {
	quote = strings.TrimSpace(quote)
	if cut := term.Cut(quote, LongestQuote); cut != quote {
		return strings.TrimSuffix(cut, "…")
	}
	return quote
}
