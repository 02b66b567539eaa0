package infer

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// longestSummary is in cells, so that a Chinese character counts twice. It comes to some 25 tokens.
const longestSummary = 120

// Summary returns one clean sentence that says what a tool does. boilerplate may be nil.
func Summary(t *catalog.Tool, boilerplate *sentence.Boilerplate) string {
	text := reading.Vocabulary{}.OpeningText(t, boilerplate)
	if text == "" {
		text = cmp.Or(sentence.Plain(t.Title), sentence.Plain(t.Annotations.Get("title").Str()),
			strings.Join(words.Split(t.Name), " "))
	}
	return asSentence(sentence.Shorten(text, longestSummary))
}

// asSentence gives text a capital and a full stop.
func asSentence(text string) string {
	text = strings.TrimRight(text, " ,:;，：；-")
	if text == "" {
		return ""
	}
	// A word such as iOS or get_order keeps its spelling.
	opening, _, _ := strings.Cut(text, " ")
	if !strings.ContainsFunc(opening, func(r rune) bool { return !unicode.IsLower(r) && r != ',' }) {
		r, width := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(r)) + text[width:]
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	switch {
	case strings.ContainsRune(".!?。！？…", last):
		return text
	case strings.ContainsFunc(text[max(0, len(text)-12):], words.IsCJK):
		return text + "。"
	}
	return text + "."
}
