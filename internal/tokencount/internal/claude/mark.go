package claude

import (
	"unicode"
	"unicode/utf8"
)

// The markers. Normalised text has no such bytes.
const (
	wordStart = iota + 1
	wordEnd
	shift    // the word's first letter is a capital
	capitals // all its letters are
)

// A run is characters of one class. The zero value stands for the edge of a chunk.
type run struct {
	class class
	text  []byte
}

func firstRun(text []byte) run {
	if len(text) == 0 {
		return run{}
	}
	first, end := classAt(text)
	for end < len(text) {
		if first == letter && 'a' <= text[end] && text[end] <= 'z' { // spares a call for most bytes
			end++
			continue
		}
		if first == ideograph && startsWithHan(text[end:]) {
			end += hanBytes
			continue
		}
		next, width := classAt(text[end:])
		if next != first && !first.takesIn(next) {
			break
		}
		end += width
	}
	return run{first, text[:end]}
}

func (c class) takesIn(next class) bool {
	return c == letter && next == vowelSign || c >= symbol && next == selector || c == selector && next == ideograph
}

func (r run) isApostrophe() bool { return len(r.text) == 1 && r.text[0] == '\'' }

// borders returns the sides on which a run that is no word takes a word marker, if a space stands there.
func (r run) borders() (sides edges) {
	first, _ := utf8.DecodeRune(r.text)
	last, _ := utf8.DecodeLastRune(r.text)
	if r.class == punctuation || r.class == symbol {
		return left | right
	}
	if r.class == selector || r.class == digit && first >= utf8.RuneSelf {
		sides = left
	}
	if r.class >= symbol && classOf(last) == selector || r.class == digit && last >= utf8.RuneSelf {
		sides |= right
	}
	if r.class == numeral && isUniform(r.text) {
		return left | right
	}
	return sides
}

// isUniform reports whether numerals are all decimal digits, or all signs such as ½ and ①.
func isUniform(numerals []byte) bool {
	decimal, other := true, true
	for _, r := range string(numerals) {
		decimal = decimal && unicode.IsDigit(r)
		other = other && unicode.Is(unicode.No, r)
	}
	return decimal || other
}

// appendMarked appends a chunk with its markers written in.
func (t *Tokenizer) appendMarked(dst, chunk []byte, spaced edges) []byte {
	var earlier, previous run
	for current := firstRun(chunk); len(current.text) > 0; {
		chunk = chunk[len(current.text):]
		next := firstRun(chunk)
		switch {
		case current.class == vowelSign:
			dst = append(append(dst, wordStart), current.text...)
			if next.class != letter {
				dst = append(dst, wordEnd)
			}
		case current.class == letter && previous.class == vowelSign, isContraction(earlier, previous, current):
			dst = append(append(dst, current.text...), wordEnd)
		case current.class == letter:
			dst = append(t.appendWord(dst, current.text), wordEnd)
		default:
			opensWord := current.isApostrophe() && (next.class == letter || next.class == vowelSign)
			if spaced&left != 0 && len(previous.text) == 0 && !opensWord && current.borders()&left != 0 {
				dst = append(dst, wordStart)
			}
			dst = append(dst, current.text...)
			if spaced&right != 0 && len(next.text) == 0 && current.borders()&right != 0 {
				dst = append(dst, wordEnd)
			}
		}
		earlier, previous, current = previous, current, next
	}
	return dst
}

// isContraction reports whether an apostrophe stands for the start of the word after it, as in "it's".
func isContraction(before, apostrophe, suffix run) bool {
	if !apostrophe.isApostrophe() {
		return false
	}
	switch string(suffix.text) {
	case "s", "t", "d", "m", "ll", "re", "ve":
		last, _ := utf8.DecodeLastRune(before.text)
		return before.borders()&right == 0 && !isCircled(last)
	}
	return false
}

// appendWord appends the markers that open a word, and its letters.
func (t *Tokenizer) appendWord(dst, word []byte) []byte {
	marker := t.caseMarker(word)
	if marker == 0 {
		return append(append(dst, wordStart), word...)
	}
	dst = append(dst, marker, wordStart)
	for _, r := range string(word) {
		dst = utf8.AppendRune(dst, toLower(r))
	}
	return dst
}

// caseMarker returns shift, capitals, or 0 for a word that is kept as written, such as "order", "WiFi" or "ID".
func (t *Tokenizer) caseMarker(word []byte) byte {
	const fewestCapitals = 4
	if 'a' <= word[0] && word[0] <= 'z' {
		return 0
	}
	length := 0
	uppers := 0
	startsUpper := false
	shouted := t.marksCapitals
	for i, r := range string(word) {
		length++
		switch {
		case r == 'ẞ':
			return 0
		case toLower(r) != r && !unicode.IsTitle(r):
			uppers, startsUpper = uppers+1, startsUpper || i == 0
		case unicode.IsLetter(r), unicode.IsMark(r), unicode.Is(unicode.Other_Lowercase, r), r == 0x1C8A:
			shouted = false
		}
	}
	switch {
	case shouted && uppers > 0 && length >= fewestCapitals:
		return capitals
	case startsUpper && uppers == 1:
		return shift
	}
	return 0
}

// toLower differs from Unicode 15 in two capitals that Claude leaves alone, and two that Unicode 16 added.
func toLower(r rune) rune {
	switch r {
	case 'İ', 'ϴ':
		return r
	case 0x1C89:
		return 0x1C8A
	case 0xA7CB:
		return 0x264
	}
	return unicode.ToLower(r)
}
