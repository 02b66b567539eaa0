package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Key is the same for identifiers that differ only in letter case, width and separators.
func Key(identifier string) string {
	var buffer [64]byte
	key := buffer[:0]
	for _, r := range Fold(identifier) {
		if 'a' <= r && r <= 'z' {
			key = append(key, byte(r))
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Mc, r) {
			key = utf8.AppendRune(key, unicode.ToLower(r))
		}
	}
	if string(key) == identifier {
		return identifier
	}
	return string(key)
}

// IsNumber reports whether a word is all digits.
func IsNumber(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < '0' || r > '9' })
}

// IsVersion reports whether a word is like "v2".
func IsVersion(word string) bool { return len(word) > 1 && word[0] == 'v' && IsNumber(word[1:]) }
