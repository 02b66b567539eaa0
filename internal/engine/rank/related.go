package rank

import (
	_ "embed"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

// relatedText has a term on each line, sorted, and then its relatives, each followed by its nearness from 0 to 9.
// internal/testkit/related writes it, and docs/internals/word-lists.md credits it.
//
//go:embed data/related.txt
var relatedText string

const (
	// A relative counts for this much, and for nearnessWeight more with each step of nearness.
	relatedWeight  = 0.2
	nearnessWeight = 0.025
	mostRelatives  = 4
)

// relatives holds the rest of each word's line in relatedText.
var relatives = words.NewCache(func(word string) string {
	rest, _ := lineOf(relatedText, Term(word))
	return rest
})

// addRelatives lets a word find the tools that speak of what goes with it: "hotel" finds "lodging" and "resort".
func (r *queryReader) addRelatives(word string) {
	own := r.view.postings.termOf(word)
	if _, isNew := r.slot("related to " + own); !isNew {
		return
	}
	rest := relatives.Of(word)
	readings, _ := r.slot(own)
	found := 0
	for relative := range strings.FieldsSeq(rest) {
		term, nearness := relative[:len(relative)-1], relative[len(relative)-1]-'0'
		as := reading{weight: relatedWeight + float64(nearnessWeight*float64(nearness)), relation: Related, typed: word}
		if _, typed := r.slotOf[term]; !typed && r.add(readings, term, as) {
			if found++; found == mostRelatives {
				return
			}
		}
	}
}
