package rank

import (
	"cmp"
	"math/bits"
	"slices"
)

// Match is what one word of the query added to a document's score.
type Match struct {
	// Term is what the document holds, and Relation how it stands to Typed, the query's word.
	Term, Typed string
	Relation    Relation
	Fields      []Field
	Score       float64
}

// Explain returns the matches of the documents at the given places, each in the query's order.
func (q *Query) Explain(places []int) [][]Match {
	matches := q.explain(places)
	if q.view.plain != nil {
		for i, plain := range q.withoutExamples().explain(places) {
			if !q.view.HasExamples(places[i]) {
				matches[i] = plain
			}
		}
	}
	return matches
}

func (q *Query) explain(places []int) [][]Match {
	matches := make([][]Match, len(places))
	for _, readings := range q.slots {
		best := make([]Match, len(places))
		for r, list := range q.weigh(nil, readings) {
			reading := readings[r]
			masks := q.view.masksOf(reading.term)
			for i, place := range places {
				at, holds := slices.BinarySearchFunc(list.hits, int32(place), func(h hit, place int32) int {
					return cmp.Compare(h.place, place)
				})
				if !holds {
					continue
				}
				score := float64(list.hits[at].score) * list.factor
				if score > best[i].Score {
					best[i] = Match{
						q.view.postings.term(reading.term), reading.typed, reading.relation, fieldsOf(masks[at]), score,
					}
				}
			}
		}
		for i, match := range best {
			if match.Score > 0 {
				matches[i] = append(matches[i], match)
			}
		}
	}
	return matches
}

// masksOf returns the fields that hold a term, for each of its hits.
func (v *View) masksOf(term int) []uint8 {
	var masks []uint8
	for c := v.postings.cursor(term); c.next(); {
		if v.counts(&c) {
			masks = append(masks, c.fields)
		}
	}
	return masks
}

func fieldsOf(mask uint8) []Field {
	var list []Field
	for ; mask != 0; mask &= mask - 1 {
		list = append(list, Field(bits.TrailingZeros8(mask)))
	}
	return list
}
