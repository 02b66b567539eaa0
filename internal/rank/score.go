package rank

import (
	"math"
	"math/bits"
	"sync"
)

// saturation is BM25's k1.
const saturation = 2.5

// fields holds each field's weight and BM25's b. docs/search.md says how they were chosen.
var fields = [fieldCount]struct{ weight, lengthBias float64 }{
	Server:         {5, 0.5},
	Name:           {3.5, 0.6},
	Summary:        {0.6, 0.75},
	Description:    {0.7, 0.75},
	ParameterNames: {0.4, 0.75},
	ParameterText:  {0.4, 0.75},
	Domain:         {1, 0.5},
	Examples:       {2, 0.5},
}

// View is the postings as one caller sees them. It is safe for concurrent use.
type View struct {
	postings *Postings
	// places maps a document to its place among the visible ones, or to -1.
	places []int32
	// worth is what one occurrence counts for, by place and field, given the field's weight and length.
	worth [][fieldCount]float32
}

// View restricts the postings to the visible documents. Results name a document by its place in that list.
func (p *Postings) View(visible []int32) *View {
	v := &View{postings: p, places: make([]int32, p.documents), worth: make([][fieldCount]float32, len(visible))}
	for document := range v.places {
		v.places[document] = -1
	}
	// A field's usual length is taken over the tools that have the field, or a few tools with
	// examples would all look far too long.
	var total, filled [fieldCount]float64
	for place, document := range visible {
		v.places[document] = int32(place)
		for field := range fieldCount {
			if length := p.length(int(document), field); length > 0 {
				total[field] += float64(length)
				filled[field]++
			}
		}
	}
	for place, document := range visible {
		for field := range fieldCount {
			if length := p.length(int(document), field); length > 0 {
				relative := float64(length) * filled[field] / total[field]
				bias := fields[field].lengthBias
				v.worth[place][field] = float32(fields[field].weight / (1 - bias + float64(bias*relative)))
			}
		}
	}
	return v
}

// frequency is the weighted number of times that the cursor's term occurs in the document at place.
func (v *View) frequency(c *cursor, place int32) float64 {
	sum := 0.0
	for i, mask := 0, c.fields; mask != 0; i, mask = i+1, mask&(mask-1) {
		worth := float64(v.worth[place][bits.TrailingZeros8(mask)])
		if len(c.repeats) > 0 {
			worth *= float64(c.repeats[i])
		}
		sum += worth
	}
	return sum
}

// held returns the number of a term that some visible document holds.
func (v *View) held(term string) (number int, ok bool) {
	number, ok = v.postings.find(term)
	return number, ok && v.holds(number)
}

func (v *View) holds(number int) bool {
	for c := v.postings.cursor(number); c.next(); {
		if v.places[c.document] >= 0 {
			return true
		}
	}
	return false
}

// hit is one term in one visible document.
type hit struct {
	score  float64
	place  int32
	fields uint8
}

// scratch is working memory that searches pass on to one another.
type scratch struct {
	hits []hit
	best []float64 // by place; all zeros between uses
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// scoreSlot appends the hits of each reading in turn, and calls scored with each reading's hits.
func (v *View) scoreSlot(readings slot, hits []hit, scored func(*reading, []hit)) []hit {
	// A stand-in must not count for more than the query's own word because it happens to be rarer.
	mostRarity := math.Inf(1)
	for i := range readings {
		reading, start := &readings[i], len(hits)
		for c := v.postings.cursor(reading.term); c.next(); {
			if place := v.places[c.document]; place >= 0 {
				frequency := v.frequency(&c, place)
				hits = append(hits, hit{frequency * (saturation + 1) / (frequency + saturation), place, c.fields})
			}
		}
		found := hits[start:]
		rarity := math.Log(1 + (float64(max(len(v.worth)-len(found), 0))+0.5)/(float64(len(found))+0.5))
		if reading.relation == Same {
			mostRarity = rarity
		}
		for j := range found {
			found[j].score *= reading.weight * min(rarity, mostRarity)
		}
		scored(reading, found)
	}
	return hits
}

// Scores returns the score of each visible document: the sum, over the query's words, of the word's best reading.
func (q *Query) Scores() []float64 {
	scores := make([]float64, len(q.view.worth))
	work := scratches.Get().(*scratch)
	defer scratches.Put(work)
	if len(work.best) < len(scores) {
		work.best = make([]float64, len(scores))
	}
	for _, readings := range q.slots {
		work.hits = q.view.scoreSlot(readings, work.hits[:0], func(_ *reading, found []hit) {
			for _, h := range found {
				if h.score > work.best[h.place] {
					work.best[h.place] = h.score
				}
			}
		})
		for _, h := range work.hits {
			scores[h.place] += work.best[h.place]
			work.best[h.place] = 0
		}
	}
	return scores
}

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
	wanted := make(map[int32]int, len(places))
	for i, place := range places {
		wanted[int32(place)] = i
	}
	matches := make([][]Match, len(places))
	for _, readings := range q.slots {
		best := map[int]Match{}
		q.view.scoreSlot(readings, nil, func(r *reading, found []hit) {
			for _, h := range found {
				if i, ok := wanted[h.place]; ok && h.score > best[i].Score {
					best[i] = Match{q.view.postings.term(r.term), r.typed, r.relation, fieldsOf(h.fields), h.score}
				}
			}
		})
		for i, match := range best {
			matches[i] = append(matches[i], match)
		}
	}
	return matches
}

func fieldsOf(mask uint8) []Field {
	var list []Field
	for ; mask != 0; mask &= mask - 1 {
		list = append(list, Field(bits.TrailingZeros8(mask)))
	}
	return list
}
