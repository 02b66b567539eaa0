package rank

import (
	"math"
	"math/bits"
	"sync"
)

// saturation is BM25's k1.
const saturation = 2.5

// wholeNameBonus is what a score gains, as a share, when the query holds every word of the tool's name.
// It tells delete_branch from delete_branch_rule, which BM25 hardly does.
const wholeNameBonus = 0.4

// fields holds each field's weight and BM25's b. docs/internals/accuracy.md names the data that they were tuned on.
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
	// common holds the *termHits of each term with many postings that has been searched for, by number.
	common sync.Map
	// plain is nil unless only some of the documents have examples. It is then the view as if none had any.
	plain *View
}

// View restricts the postings to the visible documents, listed in ascending order. Results name a document by its place
// in that list.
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
	if filled[Examples] > 0 && int(filled[Examples]) < len(visible) {
		v.plain = v.withoutExamples()
	}
	return v
}

// counts reports whether the cursor's document is visible, and has the term in a field that the view weighs.
func (v *View) counts(c *cursor) bool {
	place := v.places[c.document]
	return place >= 0 && (c.fields != 1<<Examples || v.HasExamples(int(place)))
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

// rarity is the inverse document frequency of a term that some of the documents hold.
func rarity(holders, documents int) float64 {
	return math.Log(1 + (float64(max(documents-holders, 0))+0.5)/(float64(holders)+0.5))
}

// termHits is one term's part in the score of each visible document that holds it, before its rarity.
type termHits struct {
	rarity float64
	hits   []hit
	// names scores the documents whose name holds the term, by the term's share of the name.
	names []hit
}

type hit struct {
	place int32
	score float32
}

// longList is the size in bytes from which a list of postings is worth keeping once decoded. A few words
// such as "get" and "file" are in most queries and hold most of the postings.
const longList = 32

func (v *View) hitsOf(term int) *termHits {
	c := v.postings.cursor(term)
	isLong := len(c.rest) >= longList
	if isLong {
		if kept, ok := v.common.Load(term); ok {
			return kept.(*termHits)
		}
	}
	hits := make([]hit, 0, min(len(c.rest)/2, len(v.worth)))
	var names []hit
	for c.next() {
		if !v.counts(&c) {
			continue
		}
		place := v.places[c.document]
		frequency := v.frequency(&c, place)
		hits = append(hits, hit{place, float32(frequency * (saturation + 1) / (frequency + saturation))})
		count := c.count(Name)
		if count > 0 {
			names = append(names, hit{place, float32(count) / float32(max(count, v.postings.length(c.document, Name)))})
		}
	}
	found := &termHits{rarity(len(hits), len(v.worth)), hits, names}
	if isLong {
		v.common.Store(term, found)
	}
	return found
}

// weighed is a reading's hits, and the factor for their scores.
type weighed struct {
	*termHits
	factor float64
	// certainty is the reading's weight, up to 1.
	certainty float64
}

// weigh appends an entry for each of a slot's readings.
func (q *Query) weigh(lists []weighed, readings slot) []weighed {
	// A stand-in must not count for more than the query's own word because it happens to be rarer.
	// Where no tool holds that word, the thesaurus's first choice takes its place.
	mostRarity := math.Inf(1)
	for i, reading := range readings {
		found := q.hits(reading.term)
		if i == 0 && reading.relation != Typo && reading.relation != Prefix && reading.relation != Related {
			mostRarity = found.rarity
		}
		lists = append(lists, weighed{found, reading.weight * min(found.rarity, mostRarity), min(reading.weight, 1)})
	}
	return lists
}

// scratches holds slices that are all zeros. New ones for each query would be most of a search's garbage.
var scratches = sync.Pool{New: func() any { return new([]float64) }}

// Zeros returns some zeros, to use until Release.
func (q *Query) Zeros(count int) []float64 {
	scratch := scratches.Get().(*[]float64)
	if cap(*scratch) < count {
		// Any slice in the pool may next be wanted for a score of each document.
		*scratch = make([]float64, max(count, len(q.view.worth)))
	}
	*scratch = (*scratch)[:count]
	q.lent = append(q.lent, scratch)
	return *scratch
}

// Release lets other queries have the slices that Scores and Zeros returned. Calling it is optional.
func (q *Query) Release() {
	for _, scratch := range q.lent {
		clear(*scratch)
		scratches.Put(scratch)
	}
	q.lent = nil
}

// Scores returns the score of each visible document: the sum, over the query's words, of the word's best reading,
// and a bonus for the share of the document's name that the query holds.
func (q *Query) Scores() []float64 {
	scores := q.sumOfWords()
	if q.view.plain != nil {
		q.makeUpForExamples(scores)
	}
	return scores
}

func (q *Query) sumOfWords() []float64 {
	scores := q.Zeros(len(q.view.worth))
	best := q.Zeros(len(q.view.worth))
	var all []weighed
	for _, readings := range q.slots {
		all = q.weigh(all, readings)
		lists := all[len(all)-len(readings):]
		// The first reading is usually the longest, so it alone is added in one pass.
		for _, list := range lists[1:] {
			for _, h := range list.hits {
				best[h.place] = larger(best[h.place], float64(h.score)*list.factor)
			}
		}
		for _, h := range lists[0].hits {
			scores[h.place] += larger(best[h.place], float64(h.score)*lists[0].factor)
			best[h.place] = 0
		}
		for _, list := range lists[1:] {
			for _, h := range list.hits {
				scores[h.place] += best[h.place]
				best[h.place] = 0
			}
		}
	}
	addNameBonus(scores, all, best)
	return scores
}

// larger is max for numbers that are not negative, whose bits are in the same order. It is several times as fast.
func larger(a, b float64) float64 {
	return math.Float64frombits(max(math.Float64bits(a), math.Float64bits(b)))
}

// addNameBonus takes covered as all zeros, and leaves it so.
func addNameBonus(scores []float64, lists []weighed, covered []float64) {
	for _, list := range lists {
		for _, h := range list.names {
			covered[h.place] += float64(float64(h.score) * list.certainty)
		}
	}
	for _, list := range lists {
		for _, h := range list.names {
			share := min(covered[h.place], 1)
			scores[h.place] *= 1 + float64(wholeNameBonus*share*share)
			covered[h.place] = 0
		}
	}
}
