package sentence

import (
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

// Plain takes the Markdown, tags, emoji and invisible characters out of a sentence, and puts it on one line.
func Plain(sentence string) string {
	const longestRead = 1000
	sentence = strings.ToValidUTF8(sentence[:min(len(sentence), longestRead)], "")
	sentence = strings.ReplaceAll(withoutMarkup(sentence), "**", "")
	sentence = strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~' && r != '`', 0x4E00 <= r && r <= 0x9FFF:
		case unicode.IsSpace(r):
			return ' '
		case r == '`', !unicode.IsGraphic(r),
			r >= 0x2300 && unicode.In(r, unicode.So, unicode.Sk, unicode.Variation_Selector):
			return -1
		}
		return r
	}, sentence)
	return strings.TrimLeft(term.Unwrap(sentence), "#>*•-! ")
}

// withoutMarkup keeps the text of links, and drops a tag that opens the sentence or closes anything.
func withoutMarkup(text string) string {
	for {
		middle := strings.Index(text, "](")
		start := strings.LastIndexByte(text[:max(middle, 0)], '[')
		length := strings.IndexByte(text[middle+1:], ')')
		if middle < 0 || start < 0 || length < 0 {
			break
		}
		text = text[:start] + text[start+1:middle] + text[middle+length+2:]
	}
	for {
		start := strings.Index(text, "</")
		if strings.HasPrefix(text, "<") {
			start = 0
		}
		length := strings.IndexByte(text[max(start, 0):], '>')
		if start < 0 || length < 0 {
			return text
		}
		text = text[:start] + text[start+length+1:]
	}
}
