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
	// Also holds further needs. The results then take turns, so that each need has a tool.
	Also []string
	// Limit is the most results to return. If it is not positive it is [DefaultLimit], or one for each need, step and
	// name if that is more.
	Limit int
	// Domain, if not empty, keeps only the tools of that domain or server, in any letter case, and those with no domain
	// of their own that have it in their names.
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
	// Fit says whether the results are likely to do what was asked. With several needs it is good or none only if it is
	// so for each.
	Fit Fit `json:"fit"`
	// Unmatched holds the query's words that no tool on the surface has, itself or in another form.
	Unmatched []string `json:"unmatched"`
	// Unmet holds those of several needs whose fit is not good.
	Unmet []string `json:"unmet,omitempty"`
	// Results are the best matches, best first.
	Results []Result `json:"results"`
	// Domains lists the surface's domains unless the fit is good, as a hint for the next query.
	Domains []Domain `json:"domains,omitempty"`
	// UnknownDomain is the options' Domain, if no tool on the surface is of it. There are then no results.
	UnknownDomain string `json:"unknown_domain,omitempty"`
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
	query   string
	options SearchOptions
	text    textScores
	intent  intent
	named   map[int]naming
}

type candidate struct {
	place int
	score float64
	// by is the search that found it.
	by *search
}

// Search returns the tools on the surface that best match query, which is always plain text.
// A tool named exactly comes first, and a request of several steps gets a tool for each.
// Equal scores go to the higher version, and then to the lower ID.
// It fails only for an unknown effect, or when the embedder does.
func (s *Surface) Search(query string, options SearchOptions) (Answer, error) {
	switch options.Effect {
	case "", EffectRead, EffectWrite, EffectDestructive, EffectUndeclared:
	default:
		return Answer{}, fmt.Errorf("unknown effect %q: use read, write, destructive or undeclared", options.Effect)
	}
	options.Domain = strings.TrimSpace(options.Domain)
	answer := Answer{ByMeaning: s.bundle.search.embedder != nil}
	needs := append([]string{query}, options.Also...)
	lists, wanted := make([][]candidate, len(needs)), 0
	for i, need := range needs {
		found, err := s.meet(need, options)
		if err != nil {
			return Answer{}, err
		}
		defer found.text.query.Release()
		lists[i], wanted = found.best, wanted+found.wanted
		answer.add(found, len(needs) > 1)
	}
	if options.Limit <= 0 {
		options.Limit = max(DefaultLimit, min(wanted, mostAtOnce))
	}
	best := inTurn(lists)
	answer.Results = make([]Result, min(len(best), options.Limit))
	for i := range answer.Results {
		c := best[i]
		answer.Results[i] = (Result{Card: s.cardAt(c.place).clone(), Score: c.score})
		if options.Explain {
			answer.Results[i].Explanation = c.by.explain([]candidate{c})[0]
		}
	}
	if answer.Fit != FitGood {
		answer.Domains = slices.Clone(s.prepared().domains())
	}
	if len(best) == 0 && options.Domain != "" && !s.hasDomain(options.Domain) {
		answer.UnknownDomain = options.Domain
	}
	return answer, nil
}

func (s *Surface) hasDomain(domain string) bool {
	for place := range s.positions {
		if isAbout(s.cardAt(place), domain) {
			return true
		}
	}
	return false
}

// met is what was found for one need.
type met struct {
	*search
	best []candidate
	fit  Fit
	// wanted is the number of tools that it takes to cover the need's steps and names.
	wanted int
}

func (s *Surface) meet(need string, options SearchOptions) (m met, err error) {
	m.search, err = s.newSearch(need, options)
	if err != nil {
		return m, err
	}
	steps := stepsOf(need)
	m.wanted = max(len(steps)+1, len(m.named))
	if options.Limit <= 0 {
		m.options.Limit = max(DefaultLimit, min(m.wanted, mostAtOnce))
	}
	m.best, m.fit = m.search.best(), FitNone
	if len(m.best) > 0 {
		m.fit = m.search.fit(m.best[0].place)
	}
	if len(m.best) > 0 && steps != nil {
		m.best, m.fit, err = m.withSteps(m.best, m.fit, steps)
	}
	if m.fit == FitNone {
		m.best = nil
	}
	return m, err
}

func (s *Surface) newSearch(query string, options SearchOptions) (*search, error) {
	r := &search{surface: s, query: query, options: options, intent: intentOf(query), named: s.namedBy(query)}
	var err error
	r.text, err = s.scoreText(query, r.intent.expand(query))
	return r, err
}

func (a *Answer) add(m met, isOneOfSeveral bool) {
	a.Fit = cmp.Or(a.Fit, m.fit)
	if a.Fit != m.fit {
		a.Fit = FitWeak
	}
	if isOneOfSeveral && m.fit != FitGood {
		a.Unmet = append(a.Unmet, m.query)
	}
	for _, word := range m.text.query.Unmatched() {
		if len(a.Unmatched) < mostAtOnce && !slices.Contains(a.Unmatched, word) {
			a.Unmatched = append(a.Unmatched, word)
		}
	}
}

// inTurn takes the first of each list, then the second of each, and so on.
func inTurn(lists [][]candidate) []candidate {
	if len(lists) == 1 {
		return lists[0]
	}
	var all []candidate
	for i := range len(slices.MaxFunc(lists, func(a, b []candidate) int { return len(a) - len(b) })) {
		for _, list := range lists {
			if i < len(list) {
				all = append(all, list[i])
			}
		}
	}
	return inOrder(all)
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
	r.text.eachAbove(&cutoff, func(place int, score float64) {
		if !r.admits(place) {
			return
		}
		kept = append(kept, candidate{place, r.weigh(place, score), r})
		if len(kept)/2 >= r.options.Limit {
			trim()
		}
	})
	trim()
	if len(r.named) > 0 {
		kept = r.liftNamed(kept)
		trim()
	}
	return kept
}

// liftNamed puts the tools that the query names above all others, keeping scores in step with the order.
func (r *search) liftNamed(kept []candidate) []candidate {
	step := 1 + r.text.highest()*r.largestBoost()
	kept = slices.DeleteFunc(kept, func(c candidate) bool { return r.named[c.place] > 0 })
	for place, how := range r.named {
		if r.admits(place) {
			kept = append(kept, candidate{
				place, roundScore(r.weigh(place, r.text.at(place)) + float64(float64(how)*step)), r,
			})
		}
	}
	return kept
}

func (r *search) admits(place int) bool {
	card := r.surface.cardAt(place)
	return (r.options.Effect == "" || card.Effect == r.options.Effect) &&
		(r.options.Domain == "" || isAbout(card, r.options.Domain))
}

// weigh applies the signals to the score of a tool's text.
func (r *search) weigh(place int, score float64) float64 {
	for signal := range r.signals(place) {
		score *= signal.Factor
	}
	return roundScore(score)
}

func (r *search) compare(a, b candidate) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(compareVersions(r.surface.cardAt(b.place).Version, r.surface.cardAt(a.place).Version),
		a.place-b.place)
}

// scoreStep is the precision of scores. Rounding to it hides the last bits, in which processors differ.
const scoreStep = 1e-6

func roundScore(score float64) float64 { return math.Round(score*(1/scoreStep)) / (1 / scoreStep) }
