package bpe

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A class is a set of the kinds of character that the encodings' patterns tell apart.
type class uint8

const (
	upper    class = 1 << iota // Lu and Lt
	lower                      // Ll
	caseless                   // Lm and Lo
	mark
	digit
	newline // CR and LF
	space   // other white space
	symbol  // all the rest

	letter      = upper | lower | caseless
	blank       = newline | space
	punctuation = mark | symbol         // [^\s\p{L}\p{N}]
	wordPrefix  = mark | symbol | space // [^\r\n\p{L}\p{N}]
	wordHead    = upper | caseless | mark
	wordTail    = lower | caseless | mark
)

// asciiClasses holds the class of each ASCII character, sixteen to a line.
const asciiClasses = "" +
	"\x80\x80\x80\x80\x80\x80\x80\x80\x80\x40\x20\x40\x40\x20\x80\x80" +
	"\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80" +
	"\x40\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80" +
	"\x10\x10\x10\x10\x10\x10\x10\x10\x10\x10\x80\x80\x80\x80\x80\x80" +
	"\x80\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01" +
	"\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x80\x80\x80\x80\x80" +
	"\x80\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02" +
	"\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x80\x80\x80\x80\x80"

func classOf(r rune) class {
	switch {
	case '一' <= r && r <= '鿿', unicode.In(r, unicode.Lo, unicode.Lm): // common Chinese needs no search
		return caseless
	case unicode.IsLower(r):
		return lower
	case unicode.IsLetter(r):
		return upper
	case unicode.IsMark(r):
		return mark
	case unicode.IsNumber(r):
		return digit
	case r == '\r' || r == '\n':
		return newline
	case unicode.IsSpace(r):
		return space
	}
	return symbol
}

// peek returns the class and width of the character at text[i], or zeros at the end.
func peek(text string, i int) (class, int) {
	if i == len(text) {
		return 0, 0
	}
	if text[i] < utf8.RuneSelf {
		return class(asciiClasses[text[i]]), 1
	}
	r, width := utf8.DecodeRuneInString(text[i:])
	return classOf(r), width
}

// skip returns the end of the run of characters in set that starts at text[i].
func skip(text string, i int, set class) int {
	for i < len(text) {
		var c class
		width := 1
		if text[i] < utf8.RuneSelf { // spares a call for each byte
			c = class(asciiClasses[text[i]])
		} else {
			c, width = peek(text, i)
		}
		if c&set == 0 {
			break
		}
		i += width
	}
	return i
}

// o200kPieceEnd returns the length of the first match in text of
//
//	PREFIX? HEAD* TAIL+ CONTRACTION? | PREFIX? HEAD+ TAIL* CONTRACTION? |
//	\p{N}{1,3} | ␣?PUNCTUATION+[\r\n/]* | \s*[\r\n]+ | \s+(?!\S) | \s+
func o200kPieceEnd(text string) int {
	first, width := peek(text, 0)
	start := 0
	if first&wordPrefix != 0 {
		start = width
	}
	// end follows the last character that can close the first alternative.
	headEnd, end := start, 0
	if first == mark {
		end = width
	}
	next, nextWidth := peek(text, headEnd)
	for ; next&wordHead != 0; next, nextWidth = peek(text, headEnd) {
		headEnd += nextWidth
		if next&wordTail != 0 {
			end = headEnd
		}
	}
	switch {
	case next == lower:
		end = skip(text, headEnd, wordTail)
	case end == 0 && headEnd > start:
		end = headEnd
	case end == 0:
		return nonWordEnd(text, first, width, "\r\n/")
	}
	return end + contractionLength(text[end:])
}

// cl100kPieceEnd returns the length of the first match in text of
//
//	CONTRACTION | PREFIX? \p{L}+ |
//	\p{N}{1,3} | ␣?PUNCTUATION+[\r\n]* | \s*[\r\n]+ | \s+(?!\S) | \s+
func cl100kPieceEnd(text string) int {
	length := contractionLength(text)
	if length > 0 {
		return length
	}
	first, width := peek(text, 0)
	if first&(wordPrefix|letter) != 0 {
		end := skip(text, width, letter)
		if end > width || first&letter != 0 {
			return end
		}
	}
	return nonWordEnd(text, first, width, "\r\n")
}

func contractionLength(text string) int {
	if text == "" || text[0] != '\'' {
		return 0
	}
	for _, ending := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
		if len(text) >= len(ending) && strings.EqualFold(text[:len(ending)], ending) {
			return len(ending)
		}
	}
	return 0
}

// nonWordEnd matches the alternatives that follow words in both patterns.
// Punctuation takes with it any run of the bytes in trailing.
func nonWordEnd(text string, first class, width int, trailing string) int {
	if first == digit {
		end := width
		for range 2 {
			if next, nextWidth := peek(text, end); next == digit {
				end += nextWidth
			}
		}
		return end
	}
	if first&punctuation != 0 || text[0] == ' ' {
		if end := skip(text, width, punctuation); end > width || first&punctuation != 0 {
			if next, _ := peek(text, end); next != newline {
				return end // a slash here would have been punctuation
			}
			return len(text) - len(strings.TrimLeft(text[end:], trailing))
		}
	}
	end := skip(text, width, blank)
	last := strings.LastIndexAny(text[:end], "\r\n")
	if last >= 0 {
		return last + 1
	}
	if end == len(text) || end == width {
		return end
	}
	_, lastWidth := utf8.DecodeLastRuneInString(text[:end])
	return end - lastWidth // the last space belongs to the next word
}
