package rank

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Examples give a document more ways to match, so among documents of which only some have any, those with none would
// lose to their neighbours. Such a document is therefore scored as if no document had examples, and is then given what
// examples add by chance: the amount by which they raise the runner-up. The best document with examples is left out
// of that, since its gain is what the examples are for.

// chineseGrammar holds the pronouns and particles that are seldom part of a longer word.
const chineseGrammar = "我你您她它咱们这那些么的了吗呢吧啊呀嘛"

// withoutChineseGrammar does for Chinese examples what stop words do for English ones. Descriptions seldom speak
// in the first person, so a pair of characters such as 我最 would be rare, and count as much as a subject.
func withoutChineseGrammar(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && strings.ContainsRune(chineseGrammar, r) {
			return ' '
		}
		return r
	}, text)
}

// withoutExamples returns the view in which examples count for nothing.
func (v *View) withoutExamples() *View {
	plain := &View{postings: v.postings, places: v.places, worth: slices.Clone(v.worth)}
	for place := range plain.worth {
		plain.worth[place][Examples] = 0
	}
	return plain
}

func (q *Query) withoutExamples() *Query {
	return &Query{view: q.view.plain, slots: q.slots, decoded: map[int]*termHits{}}
}

// HasExamples reports whether the document at a place has examples that count.
func (v *View) HasExamples(place int) bool { return v.worth[place][Examples] > 0 }

// leaders holds the two highest of some scores.
type leaders struct{ first, second float64 }

func (l *leaders) add(score float64) {
	if score > l.second {
		l.second = min(score, l.first)
		l.first = max(score, l.first)
	}
}

// makeUpForExamples replaces the score of each document that matches and has no examples.
func (q *Query) makeUpForExamples(scores []float64) {
	plainQuery := q.withoutExamples()
	defer plainQuery.Release()
	plain := plainQuery.sumOfWords()
	var with, without leaders
	for place := range scores {
		if q.view.HasExamples(place) {
			with.add(scores[place])
			without.add(plain[place])
		}
	}
	q.allowance = max(with.second-without.second, 0)
	for place, score := range plain {
		if score > 0 && !q.view.HasExamples(place) {
			scores[place] = score + q.allowance
		}
	}
}

// Allowance returns what Scores has added to a matching document for having no examples.
func (q *Query) Allowance(place int) float64 {
	if q.view.HasExamples(place) {
		return 0
	}
	return q.allowance
}

// EvenOutCosines does for vectors what Scores does for words. Examples are written as queries are, so they bring a
// document's vector nearer to any query. The cosines of the documents that have none are moved to the same mean and
// spread, the less so the fewer documents of either kind there are to judge by.
func (v *View) EvenOutCosines(cosines []float64) {
	if v.plain == nil {
		return
	}
	var with, without []float64
	for place, cosine := range cosines {
		if v.HasExamples(place) {
			with = append(with, cosine)
		} else {
			without = append(without, cosine)
		}
	}
	const halfTrusted = 5
	fewest := float64(min(len(with), len(without)) - 1)
	trust := fewest / (fewest + halfTrusted)
	wantedMean, wantedDeviation := Spread(with)
	mean, deviation := Spread(without)
	for place, cosine := range cosines {
		if !v.HasExamples(place) && deviation > 0 {
			evened := wantedMean + float64((cosine-mean)*wantedDeviation/deviation)
			cosines[place] += float64(trust * (evened - cosine))
		}
	}
}
