package rank

import (
	_ "embed"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

// englishText has a word on each line, sorted, without plurals that only add an s. docs/internals/word-lists.md credits
// it.
//
//go:embed data/english.txt
var englishText string

// isEnglish reports whether a lower-case word of four letters or more is in common use.
func isEnglish(word string) bool { return englishWords.Of(word) }

var englishWords = words.NewCache(isListedOrPlural)

func isListedOrPlural(word string) bool {
	return isListed(word) || strings.HasSuffix(word, "s") && isListed(word[:len(word)-1])
}

func isListed(word string) bool {
	_, found := lineOf(englishText, word)
	return found
}

// lineOf returns the rest of the line that starts with a word, in a text whose lines are sorted. Nothing need be loaded
// first.
func lineOf(text, word string) (rest string, found bool) {
	for text != "" {
		start := strings.LastIndexByte(text[:len(text)/2], '\n') + 1
		end := start
		for end < len(text) && text[end] > ' ' {
			end++
		}
		order := strings.Compare(word, text[start:end])
		if order < 0 {
			text = text[:start]
			continue
		}
		rest, text, _ = strings.Cut(text[end:], "\n")
		if order == 0 {
			return strings.TrimPrefix(rest, " "), true
		}
	}
	return "", false
}
