// Package words turns identifiers and prose into words, stems and search terms.
// Lint and search share it, so that both read a name in the same way.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split returns the lower-case words of an identifier or of prose.
//
// It splits at punctuation and at changes of case, and keeps acronyms with their plurals and digits:
// listURLs is "list", "urls" and getOAuth2Token is "get", "oauth2", "token". Full-width letters are
// folded to ordinary ones. A run of CJK characters is one word. A possessive 's is dropped, and any
// other contraction stays whole: "don't".
func Split(s string) []string {
	if s == "" {
		return nil
	}
	found := make([]string, 0, min(len(s)/5+1, 256))
	for word := range All(s) {
		found = append(found, word)
	}
	return found
}

// All yields the words of Split without building a slice.
func All(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := Fold(s)
		for start, end := nextWord(text, 0); start < end; start, end = nextWord(text, end) {
			if !yield(lower(text[start:end])) {
				return
			}
		}
	}
}

// Compounds yields, in lower case, each token that is two words told apart only by case, such as PowerPoint.
func Compounds(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := Fold(s)
		tokenStart, tokenEnd, parts := 0, 0, 0
		for {
			start, end := nextWord(text, tokenEnd)
			// Chinese puts no space around an English name.
			token := text[tokenStart:tokenEnd]
			if start != tokenEnd || start == end || IsRun(token) || IsRun(text[start:end]) {
				if parts == 2 && len(token) <= longestWord && isASCII(token) && !yield(strings.ToLower(token)) {
					return
				}
				tokenStart, parts = start, 0
			}
			if start == end {
				return
			}
			tokenEnd, parts = end, parts+1
		}
	}
}

// IsCJK reports whether r belongs to Chinese, Japanese or Korean writing. Their punctuation does not.
func IsCJK(r rune) bool {
	if r < 0x1100 || r == '、' || r == '。' || isFullWidth(r) {
		return false
	}
	return 0x4E00 <= r && r <= 0x9FFF || r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

type class uint8

const (
	separator class = iota
	small           // a lower-case letter, a letter without case, or a mark
	capital
	digit
	ideograph
)

// classAt returns the class and width of the character at s[i], and a separator at the end of s.
func classAt(s string, i int) (class, int) {
	if i >= len(s) {
		return separator, 0
	}
	b := s[i]
	switch {
	case 'a' <= b && b <= 'z':
		return small, 1
	case 'A' <= b && b <= 'Z':
		return capital, 1
	case '0' <= b && b <= '9':
		return digit, 1
	case b < utf8.RuneSelf:
		return separator, 1
	}
	r, width := utf8.DecodeRuneInString(s[i:])
	switch {
	case IsCJK(r):
		return ideograph, width
	case unicode.IsUpper(r):
		return capital, width
	case unicode.IsLetter(r), unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r):
		return small, width
	case unicode.IsDigit(r):
		return digit, width
	}
	return separator, width
}

// nextWord returns the bounds of the first word at or after from. They are equal when there is none.
func nextWord(s string, from int) (start, end int) {
	if from > 0 && contractionAt(s, from) == len("'s") && s[from+1]|0x20 == 's' {
		from += len("'s")
	}
	previous, width := classAt(s, from)
	for previous == separator && width > 0 {
		from += width
		previous, width = classAt(s, from)
	}
	start, end = from, from+width
	hasSmall := previous == small
	for {
		for previous == small && end < len(s) && 'a' <= s[end] && s[end] <= 'z' {
			end++
		}
		current, width := classAt(s, end)
		if current == separator || (current == ideograph) != (previous == ideograph) {
			break
		}
		if current == capital && (hasSmall || startsCapitalised(s, start, end, width)) {
			break
		}
		hasSmall = hasSmall || current == small
		previous, end = current, end+width
	}
	n := contractionAt(s, end)
	if n > 0 && previous != ideograph && s[end+1]|0x20 != 's' {
		end += n
	}
	return start, end
}

// startsCapitalised reports whether the capital at s[at], which follows only capitals and digits since
// s[start], opens a new word, like the R of HTTPResponse and unlike the L of URLs or the P of IPv6.
func startsCapitalised(s string, start, at, width int) bool {
	next, nextWidth := classAt(s, at+width)
	if next != small || strings.HasPrefix(s[start:], "OAuth") {
		return false
	}
	after, _ := classAt(s, at+width+nextWidth)
	switch s[at+width] {
	case 's':
		// In exportPDFAsText the capital and its s are a word, not a plural.
		return after == small || after == capital && s[at] == 'A'
	case 'v':
		return after != digit
	}
	return true
}

// contractionAt returns the length of an English contraction's ending at s[i], or 0.
func contractionAt(s string, i int) int {
	if i >= len(s) || s[i] != '\'' {
		return 0
	}
	for _, ending := range [...]string{"'s", "'t", "'d", "'m", "'re", "'ve", "'ll"} {
		end := i + len(ending)
		if end <= len(s) && strings.EqualFold(s[i:end], ending) {
			after, _ := classAt(s, end)
			if after == separator && !strings.HasPrefix(s[end:], "'") {
				return len(ending)
			}
		}
	}
	return 0
}

func lower(word string) string {
	if word[0] >= utf8.RuneSelf && IsRun(word) {
		return word
	}
	return strings.ToLower(word)
}

// IsRun reports whether a word from Split is a run of CJK characters.
func IsRun(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return IsCJK(r)
}
