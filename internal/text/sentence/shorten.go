package sentence

import (
	"cmp"
	"strings"
)

// Shorten cuts text to a width in cells: at the end of a clause or else of a phrase, so that it is still a sentence.
// Failing both it cuts after a word, and adds an ellipsis.
func Shorten(text string, limit int) string {
	var width, depth, clause, phrase, word int
	for i, r := range text {
		width++
		if r >= firstWideRune {
			width++
		}
		if width > limit {
			end := cmp.Or(clause, phrase)
			if end > 0 {
				return strings.TrimRight(text[:end], " ,")
			}
			return strings.TrimRight(text[:cmp.Or(word, i)], " ,、，") + "…"
		}
		if depth == 0 && width > limit/4 && opensClause(text[i:]) {
			clause = i
		}
		switch {
		case strings.ContainsRune("(（[{", r):
			depth++
		case strings.ContainsRune(")）]}", r):
			depth = max(depth-1, 0)
		case r == ' ' && width > limit/2:
			word = i
			if depth == 0 && opensPhrase(text[:i], text[i+1:]) {
				phrase = i
			}
		}
	}
	return text
}

// firstWideRune is where the CJK blocks start.
const firstWideRune = 0x2E80

func opensClause(rest string) bool {
	for _, mark := range [...]string{" (", "; ", ": ", " - ", " — ", "—", " – ", "，", "；", "（"} {
		if strings.HasPrefix(rest, mark) {
			return true
		}
	}
	next, afterComma := strings.CutPrefix(rest, ",")
	next, afterSpace := strings.CutPrefix(next, " ")
	word, _, _ := strings.Cut(next, " ")
	opensAside := afterComma && asideOpenings.Has(word)
	return afterSpace && (exampleOpenings.Has(word) || opensAside)
}

// opensPhrase reports whether after starts a phrase that before can do without.
func opensPhrase(before, after string) bool {
	word, _, _ := strings.Cut(after, " ")
	last := before[strings.LastIndexByte(before, ' ')+1:]
	// "Based", "used" and "how" would be left hanging.
	hanging := strings.HasSuffix(last, "ed") || hangingWords.Has(last)
	return !hanging && clauseOpenings.Has(word)
}
