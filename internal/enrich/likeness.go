package enrich

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	// nameWeight is what a word of a tool's name counts for, against 1 for a word of its description.
	nameWeight = 2.0
	// comparedLength is how many characters of a description are compared.
	comparedLength = 240
	// mostHolders skips the terms that so many tools hold that they say little, which keeps the work linear.
	mostHolders = 200
)

// A link joins two tools, given by their places in a list, with the cosine of their words.
type link struct {
	from, to int
	likeness float64
}

func strongerFirst(a, b link) int {
	return cmp.Or(cmp.Compare(b.likeness, a.likeness), a.from-b.from, a.to-b.to)
}

type weightedTerm struct {
	term   string
	weight float64
}

type holder struct {
	place  int
	weight float64
}

// nearestTools returns, for each tool, links to the few others that are most like it, the strongest first. It only
// guesses which tools a model should see side by side. eligible may be nil.
func nearestTools(tools []*catalog.Tool, most int, eligible func(a, b *catalog.Tool) bool) [][]link {
	vectors := parallel.Map(tools, termsOf)
	holders := weighByRarity(vectors)
	nearest := make([][]link, len(tools))
	parallel.For(len(tools), func(from int) {
		likeness := map[int]float64{}
		for _, own := range vectors[from] {
			if len(holders[own.term]) > mostHolders {
				continue
			}
			for _, other := range holders[own.term] {
				likeness[other.place] += float64(own.weight * other.weight)
			}
		}
		delete(likeness, from)
		var links []link
		for to, cosine := range likeness {
			// Rounding hides the last bits, in which processors differ.
			links = append(links, link{from, to, math.Round(cosine*1e6) / 1e6})
		}
		slices.SortFunc(links, strongerFirst)
		for _, l := range links {
			if len(nearest[from]) < most && (eligible == nil || eligible(tools[from], tools[l.to])) {
				nearest[from] = append(nearest[from], l)
			}
		}
	})
	return nearest
}

// termsOf returns the terms of a tool's name and the start of its description, sorted. Verbs of one meaning share a
// term.
func termsOf(tool *catalog.Tool) []weightedTerm {
	termOf := func(word string) string {
		verb := lexicon.Of(word).Verb
		if verb != nil && !verb.MostlyNoun {
			return verb.Action
		}
		return words.Stem(word)
	}
	weights := map[string]float64{}
	for text := range words.AllTermsBy(term.Cut(tool.Description, comparedLength), termOf) {
		weights[text] = 1
	}
	for text := range words.AllTermsBy(term.Cut(tool.Name, longestName), termOf) {
		weights[text] = nameWeight
	}
	var terms []weightedTerm
	for _, text := range slices.Sorted(maps.Keys(weights)) {
		terms = append(terms, weightedTerm{text, weights[text]})
	}
	return terms
}

// weighByRarity makes each vector one of TF-IDF weights with a length of 1, and returns the holders of each term.
func weighByRarity(vectors [][]weightedTerm) map[string][]holder {
	counts := map[string]int{}
	for _, vector := range vectors {
		for _, t := range vector {
			counts[t.term]++
		}
	}
	holders := map[string][]holder{}
	for place, vector := range vectors {
		squares := 0.0
		for i, t := range vector {
			vector[i].weight *= math.Log(1 + float64(len(vectors))/float64(counts[t.term]))
			squares += float64(vector[i].weight * vector[i].weight)
		}
		for i, t := range vector {
			vector[i].weight /= math.Sqrt(squares)
			holders[t.term] = append(holders[t.term], holder{place, vector[i].weight})
		}
	}
	return holders
}
