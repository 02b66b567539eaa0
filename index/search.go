package index

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// DefaultLimit is the number of results of a search that sets no limit.
const DefaultLimit = 5

// SearchOptions narrows and informs a search. The zero value is a plain search.
type SearchOptions struct {
	// Limit is the most results to return; [DefaultLimit] if it is not positive.
	Limit int
	// Domain, if not empty, keeps only the tools of that domain, in any letter case.
	Domain string
	// Effect, if not empty, keeps only the tools with that enforced effect.
	Effect Effect
	// History is how the tools have fared so far, by ID. It reorders close matches and never adds one.
	History map[string]Usage
	// Explain fills in each result's Explanation.
	Explain bool
}

// Answer is what a search found.
type Answer struct {
	// Results are the best matches, best first.
	Results []Result `json:"results"`
	// Domains lists the surface's domains when there are no results, as a hint for the next query.
	Domains []Domain `json:"domains,omitempty"`
	// ByMeaning reports whether vectors took part. If not, the answer is by words alone.
	ByMeaning bool `json:"by_meaning"`
}

// Result is one matching tool.
type Result struct {
	Card
	// Score orders the results of one search. It cannot be compared with another search's.
	Score       float64      `json:"score"`
	Explanation *Explanation `json:"explanation,omitempty"`
}

// search is one query's working state. Tools are numbered by their place on the surface.
type search struct {
	surface *Surface
	options SearchOptions
	text    textScores
	intent  intent
	named   map[int]naming
}

type candidate struct {
	place int
	score float64
}

// Search returns the tools on the surface that best match query, which is always plain text.
// A tool named exactly comes first. Equal scores go to the higher version, and then to the lower ID.
// It fails only for an unknown effect, or when the embedder does.
func (s *Surface) Search(query string, options SearchOptions) (Answer, error) {
	switch options.Effect {
	case "", EffectRead, EffectWrite, EffectDestructive, EffectUndeclared:
	default:
		return Answer{}, fmt.Errorf("unknown effect %q: use read, write, destructive or undeclared", options.Effect)
	}
	if options.Limit <= 0 {
		options.Limit = DefaultLimit
	}
	options.Domain = strings.TrimSpace(options.Domain)
	text, err := s.scoreText(query)
	if err != nil {
		return Answer{}, err
	}
	run := search{surface: s, options: options, text: text, intent: intentOf(query), named: s.namedBy(query)}
	best := run.best()

	answer := Answer{Results: make([]Result, len(best)), ByMeaning: s.bundle.search.embedder != nil}
	for i, c := range best {
		answer.Results[i] = Result{Card: s.cardAt(c.place).clone(), Score: c.score}
	}
	if options.Explain {
		for i, explanation := range run.explain(best) {
			answer.Results[i].Explanation = explanation
		}
	}
	if len(best) == 0 {
		answer.Domains = s.Domains()
	}
	return answer, nil
}

func (s *Surface) cardAt(place int) *Card { return &s.bundle.cards[s.positions[place]] }

// best returns the top candidates in order.
func (r *search) best() []candidate {
	var kept []candidate
	// A tool whose text scores no more than cutoff cannot be among the best, so its card is never read.
	cutoff := 0.0
	trim := func() {
		slices.SortFunc(kept, r.compare)
		if len(kept) >= r.options.Limit {
			kept = kept[:r.options.Limit]
			cutoff = max(0, (kept[len(kept)-1].score-scoreStep)/r.largestBoost())
		}
	}
	for place, score := range r.text.total {
		if score <= cutoff || !r.admits(place) {
			continue
		}
		kept = append(kept, candidate{place, r.weigh(place)})
		if len(kept)/2 >= r.options.Limit {
			trim()
		}
	}
	trim()
	if len(r.named) > 0 {
		kept = r.liftNamed(kept)
		trim()
	}
	return kept
}

// liftNamed puts the tools that the query names above all others, keeping scores in step with the order.
func (r *search) liftNamed(kept []candidate) []candidate {
	step := 1 + slices.Max(r.text.total)*r.largestBoost()
	kept = slices.DeleteFunc(kept, func(c candidate) bool { return r.named[c.place] > 0 })
	for place, how := range r.named {
		if r.admits(place) {
			kept = append(kept, candidate{place, roundScore(r.weigh(place) + float64(float64(how)*step))})
		}
	}
	return kept
}

func (r *search) admits(place int) bool {
	card := r.surface.cardAt(place)
	return (r.options.Effect == "" || card.Effect == r.options.Effect) &&
		(r.options.Domain == "" || strings.EqualFold(card.Domain, r.options.Domain))
}

func (r *search) weigh(place int) float64 {
	score := r.text.total[place]
	for signal := range r.signals(place) {
		score *= signal.Factor
	}
	return roundScore(score)
}

func (r *search) compare(a, b candidate) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(compareVersions(r.surface.cardAt(b.place).Version, r.surface.cardAt(a.place).Version), a.place-b.place)
}

// scoreStep is the precision of scores. Rounding to it hides the last bits, in which processors differ.
const scoreStep = 1e-6

func roundScore(score float64) float64 { return math.Round(score*(1/scoreStep)) / (1 / scoreStep) }
