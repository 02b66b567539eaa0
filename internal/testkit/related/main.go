// Command related writes the list of related words that search by words uses: for each common English word, those
// that a sentence encoder puts nearest to it. Run it from the repository's root.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/embed"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/engine/rank"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	model       = "sentence-transformers/all-MiniLM-L6-v2"
	folder      = "internal/engine/rank/data/"
	mostRelated = 16
	leastCosine = 0.4
)

type entry struct {
	word, term string
	verb       *lexicon.Verb
	vector     []float32
}

func main() {
	if err := write(); err != nil {
		log.Fatal(err)
	}
}

func write() error {
	english, err := os.ReadFile(folder + "english.txt")
	if err != nil {
		return err
	}
	encoder, err := embed.Open(context.Background(), model, nil)
	if err != nil {
		return err
	}
	entries := entriesOf(strings.Fields(string(english)), encoder)
	centre(entries)
	lines := parallel.Map(entries, func(e entry) string { return line(e, entries) })
	slices.Sort(lines)
	return os.WriteFile(folder+"related.txt", []byte(strings.Join(lines, "")), 0o666)
}

// entriesOf lets the shortest word stand for each term. It leaves out what the model must spell in many pieces.
func entriesOf(english []string, encoder *embed.Model) (entries []entry) {
	slices.SortStableFunc(english, func(a, b string) int { return len(a) - len(b) })
	seen := map[string]bool{}
	for _, word := range english {
		term := rank.Term(word)
		if !seen[term] && !words.IsStop(word) && encoder.Tokens(word) <= 2 {
			entries = append(entries, entry{word: word, term: term, verb: lexicon.Of(word).Verb})
			seen[term] = true
		}
	}
	parallel.For(len(entries), func(i int) {
		var err error
		entries[i].vector, err = encoder.Embed(entries[i].word)
		if err != nil {
			log.Fatal(err)
		}
	})
	return entries
}

// centre takes out what all single words have in common.
func centre(entries []entry) {
	mean := make([]float32, len(entries[0].vector))
	for _, e := range entries {
		for i, value := range e.vector {
			mean[i] += value / float32(len(entries))
		}
	}
	for _, e := range entries {
		for i := range e.vector {
			e.vector[i] -= mean[i]
		}
		length := float32(math.Sqrt(dot(e.vector, e.vector)))
		for i := range e.vector {
			e.vector[i] /= length
		}
	}
}

func dot(a, b []float32) float64 {
	var sum float32
	for i, value := range a {
		sum += value * b[i]
	}
	return float64(sum)
}

// line gives a term and its relatives, the nearest first, each followed by its nearness from 0 to 9.
func line(e entry, all []entry) string {
	type relative struct {
		term   string
		cosine float64
	}
	var found []relative
	for _, other := range all {
		// A model puts opposites side by side, and "start" must not find "stop". The thesaurus has the verbs that
		// change things.
		isUnsafe := e.verb != nil && other.verb != nil &&
			(e.verb.Effect != policy.EffectRead || other.verb.Effect != policy.EffectRead) ||
			lexicon.Opposite(e.word, other.word)
		if cosine := dot(e.vector, other.vector); cosine >= leastCosine && !sharesLetters(e.word, other.word) &&
			!isUnsafe {
			found = append(found, relative{other.term, cosine})
		}
	}
	if len(found) == 0 {
		return ""
	}
	slices.SortStableFunc(found, func(a, b relative) int { return int(math.Round(1e6 * (b.cosine - a.cosine))) })
	text := e.term
	for _, r := range found[:min(len(found), mostRelated)] {
		text += fmt.Sprintf(" %s%d", r.term, min(int((r.cosine-leastCosine)*20), 9))
	}
	return text + "\n"
}

// sharesLetters reports whether two words start alike, which puts them near each other whatever they mean.
func sharesLetters(a, b string) bool { return a[:min(len(a), 4)] == b[:min(len(b), 4)] }
