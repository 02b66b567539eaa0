package claude

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// normalize returns the text as the tokenizer reads it. It makes a copy only if something changes.
func (t *Tokenizer) normalize(text []byte) []byte {
	if ordinary(text) == len(text) {
		return text
	}
	if mayCompose(text) {
		text = norm.NFC.Bytes(text)
	}
	var changed []byte
	copied := 0
	for at := ordinary(text); at < len(text); at += ordinary(text[at:]) {
		r, width := utf8.DecodeRune(text[at:])
		folded := t.fold(r)
		if folded != r || r == utf8.RuneError {
			changed = append(changed, text[copied:at]...)
			if folded != dropped {
				changed = utf8.AppendRune(changed, folded)
			}
			copied = at + width
		}
		at += width
	}
	if copied > 0 {
		text = append(changed, text[copied:]...)
	}
	// Claude joins the two halves of Thai SARA AM, which NFC leaves apart.
	halves := []byte("\u0e4d\u0e32")
	if bytes.Contains(text, halves) {
		text = bytes.ReplaceAll(text, halves, []byte("\u0e33"))
	}
	return text
}

// mayCompose is false for text in Latin letters, common punctuation and Chinese, which NFC is slow to leave alone.
func mayCompose(text []byte) bool {
	for at := ordinary(text); at < len(text); at += ordinary(text[at:]) {
		r, width := utf8.DecodeRune(text[at:])
		isPunctuation := within(r, 0x2010, 0x205E) || within(r, 0x3000, 0x3029) || within(r, 0xFF00, 0xFFEF)
		if r >= 0x300 && !isPunctuation {
			return true
		}
		at += width
	}
	return false
}

// ordinary returns the length of the start of text that is printable ASCII, line feeds and common Chinese.
func ordinary(text []byte) (length int) {
	for length < len(text) {
		rest := text[length:]
		switch {
		case startsWithHan(rest):
			length += hanBytes
		case rest[0] == '\n':
			length++
		case ' ' <= rest[0] && rest[0] <= '~':
			length += printable(rest)
		default:
			return length
		}
	}
	return length
}

const hanBytes = 3

// startsWithHan reports whether the first character is from U+4E00 to U+9FFF, without decoding it.
func startsWithHan(text []byte) bool {
	return len(text) >= hanBytes && (0xE5 <= text[0] && text[0] <= 0xE9 || text[0] == 0xE4 && text[1] >= 0xB8) &&
		!utf8.RuneStart(text[1]) && !utf8.RuneStart(text[2])
}

// printable returns the length of the printable ASCII that text starts with.
func printable(text []byte) (length int) {
	const ones = 0x0101010101010101
	for ; length+8 <= len(text); length += 8 {
		// The top bit of a byte gets set if it is below a space or above a tilde.
		eight := binary.LittleEndian.Uint64(text[length:])
		if (eight|(eight-' '*ones)|(eight+ones))&(0x80*ones) != 0 {
			break
		}
	}
	for length < len(text) && ' ' <= text[length] && text[length] <= '~' {
		length++
	}
	return length
}

const dropped rune = -1

func (t *Tokenizer) fold(r rune) rune {
	switch {
	case r == '\t', r == '\n':
		return r
	case r == 0, r == 0xA0, r == 0x1680, 0x2000 <= r && r <= 0x200A, r == 0x2028, r == 0x2029, r == 0x202F, r == 0x205F:
		return ' '
	case r < ' ', 0x7F <= r && r <= 0x9F, 0xE000 <= r && r <= 0xF8FF: // controls and private use
		return dropped
	case t.foldsQuotes && (r == '‘' || r == '’'):
		return '\''
	case t.foldsQuotes && (r == '“' || r == '”'):
		return '"'
	}
	return r
}
