package words

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold replaces full-width, ligature and decomposed forms with ordinary ones. It keeps letter case.
func Fold(s string) string {
	if isASCII(s) {
		return s
	}
	// Most other text is Chinese, for which full normalization is ten times as slow.
	isFolded := true
	for _, r := range s {
		if !isSettled(r) {
			isFolded = false
			if !isFullWidth(r) {
				return strings.ReplaceAll(norm.NFKC.String(s), "’", "'")
			}
		}
	}
	if isFolded {
		return s
	}
	return strings.Map(func(r rune) rune {
		if isFullWidth(r) {
			return r - '！' + '!'
		}
		return r
	}, s)
}

// isSettled reports whether r is one of the common characters that normalization leaves alone.
func isSettled(r rune) bool {
	isHan := 0x4E00 <= r && r <= 0x9FFF
	isPunctuation := '、' <= r && r <= '】' || r == '“' || r == '”' || r == '—' || r == '–'
	return r < utf8.RuneSelf || isHan || isPunctuation
}

func isFullWidth(r rune) bool { return '！' <= r && r <= '～' }

func isASCII(s string) bool {
	var all byte
	for ; len(s) >= 8; s = s[8:] {
		all |= s[0] | s[1] | s[2] | s[3] | s[4] | s[5] | s[6] | s[7]
	}
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}
