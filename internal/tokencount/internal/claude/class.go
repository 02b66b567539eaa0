package claude

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A class is a kind of character. The tokenizer marks each run of one class as a whole.
type class uint8

const (
	blank class = iota
	// letter is what words are made of, and vowelSign a combining letter, which opens a run of its own where no letter
	// bears it.
	letter
	vowelSign
	digit       // ASCII and Arabic-Indic
	punctuation // ASCII, and a few others
	// The rest are mostly counted one character at a time.
	symbol
	numeral
	ideograph // Han, Hangul, their punctuation, and all from U+10000 on
	selector  // a variation selector, which stays with the symbol, numeral or ideograph before it
)

// These lists were measured. No Unicode category gives them.
const (
	likeASCIIPunctuation = "—»«•°„–−£§€…√→（№†└│།·─═█"
	likeIdeographs       = "々〆〱〲〳〴〵〻〼〄〒〓〠〶〷〾〿"
)

// classAt returns the class and width of the first character of text.
func classAt(text []byte) (class, int) {
	b := text[0]
	switch {
	case b >= utf8.RuneSelf:
		r, width := utf8.DecodeRune(text)
		return classOf(r), width
	case 'a' <= b|0x20 && b|0x20 <= 'z':
		return letter, 1
	case '0' <= b && b <= '9':
		return digit, 1
	case b <= ' ':
		return blank, 1
	}
	return punctuation, 1
}

func within(r, low, high rune) bool { return low <= r && r <= high }

func classOf(r rune) class {
	switch {
	case within(r, 0x4E00, 0x9FFF), r > 0xFFFF, within(r, 0x3400, 0x4DBF), within(r, 0xAC00, 0xD7A3):
		return ideograph
	case r == 0x3000:
		return blank
	case within(r, 0x660, 0x669), within(r, 0x6F0, 0x6F9):
		return digit
	case within(r, 0xFE00, 0xFE0F):
		return selector
	case strings.ContainsRune(likeASCIIPunctuation, r):
		return punctuation
	case within(r, 0x3001, 0x303F) && (unicode.IsPunct(r) || strings.ContainsRune(likeIdeographs, r)):
		return ideograph
	case unicode.IsLetter(r) && within(r, 0xF900, 0xFAFF):
		return ideograph
	case unicode.IsLetter(r), isLetterLike(r):
		return letter
	case unicode.IsMark(r):
		return markClass(r)
	case unicode.In(r, unicode.Nd, unicode.No):
		return numeral
	case unicode.Is(unicode.Nl, r):
		return ideograph
	}
	return symbol
}

// isLetterLike accepts Runic, Roman and Bamum numbers, circled letters, and three letters that Unicode 16 added.
func isLetterLike(r rune) bool {
	return within(r, 0x16EE, 0x16F0) || within(r, 0x2160, 0x2188) || within(r, 0xA6E6, 0xA6EF) || isCircled(r) ||
		r == 0x1C89 || r == 0x1C8A || r == 0xA7CB
}

func isCircled(r rune) bool { return within(r, 0x24B6, 0x24E9) }

// markClass keeps an alphabetic mark within its word. Any other mark, such as an accent that NFC left alone, parts the
// word.
func markClass(r rune) class {
	alphabeticSinceUnicode16 := within(r, 0x363, 0x36F) || within(r, 0x1DD3, 0x1DE6)
	switch {
	case !unicode.Is(unicode.Other_Alphabetic, r) && !alphabeticSinceUnicode16:
		return symbol
	case r == 0x711, within(r, 0x730, 0x73F),
		norm.NFC.PropertiesString(string(r)).CCC() == 0: // Syriac vowels need no bearer
		return letter
	}
	return vowelSign
}
