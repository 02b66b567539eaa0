package words

import (
	"cmp"
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"
)

// traditionalText has pairs of a traditional character and its simplified form. docs/internals/word-lists.md credits
// it.
//
//go:embed traditional.txt
var traditionalText string

// Nearly every character lies in this block, where a table is quicker than a map.
const firstIdeograph, lastIdeograph = 0x4E00, 0x9FFF

type formTable struct {
	common [lastIdeograph - firstIdeograph + 1]rune
	rare   map[rune]rune
}

var simplifiedForms = sync.OnceValue(func() *formTable {
	forms := &formTable{rare: map[rune]rune{}}
	for pair := range strings.FieldsSeq(traditionalText) {
		traditional, size := utf8.DecodeRuneInString(pair)
		simplified, _ := utf8.DecodeRuneInString(pair[size:])
		if firstIdeograph <= traditional && traditional <= lastIdeograph {
			forms.common[traditional-firstIdeograph] = simplified
		} else {
			forms.rare[traditional] = simplified
		}
	}
	return forms
})

// Simplified returns a run of Chinese with its traditional characters in their simplified forms, and any other word as
// it is.
func Simplified(word string) string {
	if !IsRun(word) {
		return word
	}
	forms := simplifiedForms()
	return strings.Map(func(r rune) rune {
		if firstIdeograph <= r && r <= lastIdeograph {
			return cmp.Or(forms.common[r-firstIdeograph], r)
		}
		return cmp.Or(forms.rare[r], r)
	}, word)
}
