package rank

import "github.com/toolcrib/toolcrib/internal/words"

// Query is a text resolved to the terms that visible documents hold.
type Query struct {
	view  *View
	terms []queryTerm
}

type queryTerm struct {
	number int
	typed  string
	weight float64
}

// Query reads text as plain words: it has no operators. Each term counts once.
func (v *View) Query(text string) *Query {
	q := &Query{view: v}
	seen := map[string]bool{}
	for term := range words.AllTerms(text) {
		if seen[term] {
			continue
		}
		seen[term] = true
		if number, ok := v.postings.find(term); ok {
			if holders := v.holders(number); holders > 0 {
				q.terms = append(q.terms, queryTerm{number: number, weight: v.rarity(holders)})
			}
		}
	}
	return q
}
