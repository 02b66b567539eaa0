package rank

import (
	"math"
	"math/bits"
)

// The constants of BM25F. docs/search.md says how they were chosen.
const (
	saturation = 3.0  // k1
	lengthBias = 0.75 // b
)

var fieldWeights = [fieldCount]float64{
	Server: 3, Name: 3, Description: 1, ParameterNames: 0.5, ParameterText: 0.5, Domain: 1, Examples: 1,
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
				v.worth[place][field] = float32(fieldWeights[field] / (1 - lengthBias + float64(lengthBias*relative)))
			}
		}
	}
	return v
}

// frequency is the weighted number of times that the cursor's term occurs in the document at place.
func (v *View) frequency(c *cursor, place int32) float64 {
	sum := 0.0
	for i, fields := 0, c.fields; fields != 0; i, fields = i+1, fields&(fields-1) {
		worth := float64(v.worth[place][bits.TrailingZeros8(fields)])
		if len(c.repeats) > 0 {
			worth *= float64(c.repeats[i])
		}
		sum += worth
	}
	return sum
}

// holders counts the visible documents that hold the term.
func (v *View) holders(term int) int {
	n := 0
	for c := v.postings.cursor(term); c.next(); {
		if v.places[c.document] >= 0 {
			n++
		}
	}
	return n
}

// rarity is the inverse document frequency of a term with that many holders.
func (v *View) rarity(holders int) float64 {
	return math.Log(1 + (float64(max(len(v.worth)-holders, 0))+0.5)/(float64(holders)+0.5))
}

func (t *queryTerm) score(frequency float64) float64 {
	return t.weight * frequency * (saturation + 1) / (frequency + saturation)
}

// Score adds each document's score to scores, which has an entry for each visible document.
func (q *Query) Score(scores []float64) {
	for i := range q.terms {
		term := &q.terms[i]
		for c := q.view.postings.cursor(term.number); c.next(); {
			if place := q.view.places[c.document]; place >= 0 {
				scores[place] += term.score(q.view.frequency(&c, place))
			}
		}
	}
}

// Match is what one term of the query added to a document's score.
type Match struct {
	Term string
	// Typed is the query's word, when Term is a correction of it.
	Typed  string
	Fields []Field
	Score  float64
}

// Explain returns the matches of the documents at the given places, each in the query's order.
func (q *Query) Explain(places []int) [][]Match {
	slots := make(map[int32]int, len(places))
	for slot, place := range places {
		slots[int32(place)] = slot
	}
	matches := make([][]Match, len(places))
	for _, term := range q.terms {
		for c := q.view.postings.cursor(term.number); c.next(); {
			place := q.view.places[c.document]
			slot, wanted := slots[place]
			if !wanted {
				continue
			}
			match := Match{Term: q.view.postings.term(term.number), Typed: term.typed, Score: term.score(q.view.frequency(&c, place))}
			for field := range fieldCount {
				if c.fields&(1<<field) != 0 {
					match.Fields = append(match.Fields, field)
				}
			}
			matches[slot] = append(matches[slot], match)
		}
	}
	return matches
}
