package index

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// A match is likely to be wanted if it has likelyShare of the best score, and cheap up to cheapTokens.
	likelyShare = 0.6
	cheapTokens = 150
	// A tool that fits only weakly is preloaded if the next best has no more than runnerUpShare of its score.
	runnerUpShare  = 0.9
	preloadMatches = 16
	// mostSharedDefinitions bounds those that a bundle keeps unpacked for its active sets.
	mostSharedDefinitions = 2048
)

// Found is what a search in a conversation found.
type Found struct {
	// Matches are the results, best first.
	Matches []Match
	// The rest is as in [Answer].
	Fit              Fit
	Unmatched, Unmet []string
	Domains          []Domain
	UnknownDomain    string
}

// Match is a search result with its definition, if the tool is active.
type Match struct {
	Result
	Definition *Definition
}

// Search finds tools and loads the reads among them that need no approval. Any other tool comes as a card alone.
// What is loaded already never changes the results. All but the best match leave a quarter of the budget alone.
func (a *ActiveSet) Search(query string, options SearchOptions) (Found, error) {
	answer, err := a.search(query, options, "")
	if err != nil {
		return Found{}, err
	}
	return a.loadMatches(answer, LoadFound, func(rank int, result Result) bool {
		// The first results are the best for each need in turn, whose scores do not compare.
		isLikely := rank <= len(options.Also) || result.Score >= likelyShare*answer.Results[0].Score
		isPlainRead := result.Effect == EffectRead && !result.NeedsApproval()
		return isPlainRead || a.options.LoadMatches ||
			a.options.LoadLikely && (isLikely || result.Tokens <= cheapTokens)
	})
}

// Preload searches for the user's own message. It loads the best tool for each step of that, if the tool fits well and
// is a read that needs no approval. With LoadLikely or LoadMatches it may be a write that needs none.
// A message says less than a model's query, so there are more matches than usual, and most come as cards alone.
func (a *ActiveSet) Preload(request string) (Found, error) {
	steps := stepsOf(request)
	answer, err := a.search(request, SearchOptions{Also: steps, Limit: preloadMatches}, LoadPreloaded)
	if err != nil {
		return Found{}, err
	}
	if steps == nil {
		steps = []string{request}
	}
	var best []string
	for _, step := range steps {
		part, err := a.surface.Search(step, SearchOptions{Limit: 2})
		if err != nil {
			return Found{}, err
		}
		if isClearLeader(part) {
			best = append(best, part.Results[0].ID)
		}
	}
	loadsWrites := a.options.LoadLikely || a.options.LoadMatches
	return a.loadMatches(answer, LoadPreloaded, func(_ int, result Result) bool {
		return slices.Contains(best, result.ID) && !result.NeedsApproval() &&
			(result.Effect == EffectRead || loadsWrites)
	})
}

func isClearLeader(answer Answer) bool {
	results := answer.Results
	isFarAhead := len(results) == 1 || len(results) > 1 && results[1].Score <= runnerUpShare*results[0].Score
	return len(results) > 0 && (answer.Fit == FitGood || isFarAhead)
}

func (a *ActiveSet) search(query string, options SearchOptions, cause LoadCause) (Answer, error) {
	if options.History == nil && a.options.History != nil {
		options.History = a.options.History()
	}
	start := time.Now()
	answer, err := a.surface.Search(query, options)
	ids := make([]string, len(answer.Results))
	for i, result := range answer.Results {
		ids[i] = result.ID
	}
	needs := query
	if cause != LoadPreloaded {
		needs = strings.Join(append([]string{query}, options.Also...), "; ")
	}
	a.emit(Event{Kind: EventSearch, Query: needs, Results: ids, Cause: cause, Duration: time.Since(start), Err: err})
	return answer, err
}

func (a *ActiveSet) loadMatches(answer Answer, cause LoadCause, isWanted func(rank int, _ Result) bool) (Found, error) {
	found := Found{
		Fit: answer.Fit, Unmatched: answer.Unmatched, Unmet: answer.Unmet,
		Domains: answer.Domains, UnknownDomain: answer.UnknownDomain,
	}
	found.Matches = slices.Grow(found.Matches, len(answer.Results))
	b := a.newBatch(context.Background(), cause)
	for rank, result := range answer.Results {
		match := Match{Result: result}
		if definition, isActive := a.get(result.ID); isActive {
			a.add(definition, b)
			match.Definition = &definition
		} else if isWanted(rank, result) && result.SchemaError == "" {
			definition, err := a.load(result.ID, b)
			if err == nil {
				match.Definition = &definition
			} else if !errors.Is(err, ErrOverBudget) && !errors.Is(err, ErrNotApproved) {
				return Found{}, err
			}
		}
		found.Matches = append(found.Matches, match)
		b.ceiling = a.Budget() - a.Budget()/4
	}
	return found, nil
}

// sharedDefinitions keeps definitions unpacked, as unpacking five of them takes longer than the search that finds them.
type sharedDefinitions struct {
	mu         sync.Mutex
	byPosition map[int]Definition
}

// sharedDefinition is Load for callers that never change a definition's bytes.
func (b *Bundle) sharedDefinition(position int) (Definition, error) {
	shared := &b.shared
	shared.mu.Lock()
	definition, isKnown := shared.byPosition[position]
	shared.mu.Unlock()
	if !isKnown {
		var err error
		if definition, err = (&loader{bundle: b}).load(position); err != nil {
			return Definition{}, err
		}
		shared.mu.Lock()
		defer shared.mu.Unlock()
		if shared.byPosition == nil || len(shared.byPosition) == mostSharedDefinitions {
			shared.byPosition = map[int]Definition{}
		}
		shared.byPosition[position] = definition
	}
	definition.Card = definition.clone()
	return definition, nil
}
