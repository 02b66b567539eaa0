package tokencount

import (
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// A search costs a turn and can miss, so it has to save this many tokens, and this share of the whole, to pay.
const (
	leastLazySaving = 2000
	leastLazyShare  = 1.0 / 3
)

// Loading compares ways to put a set of tools before a model. Each includes the overhead and any pinned tools.
type Loading struct {
	// Eager is every definition.
	Eager Cost `json:"eager"`
	// Names is a list of IDs, and Summaries the index's list for a first prompt.
	Names     Cost `json:"names"`
	Summaries Cost `json:"summaries"`
	// Search is search_tools and load_tools with as many definitions, of average cost, as one search returns.
	Search Cost `json:"search"`
	// SearchAtMost is Search with the costliest definitions in place of average ones. A lazy budget bounds it.
	SearchAtMost Cost `json:"search_at_most"`
	// LazyPays says that Search saves enough to be worth a turn.
	LazyPays bool `json:"lazy_pays"`
}

// lazyBase is what each way of loading pays before any of the catalog's tools.
type lazyBase struct{ overhead, searchTools Cost }

func (m Model) lazyBase(overhead Cost) lazyBase {
	base := lazyBase{overhead: overhead}
	for _, d := range searchTools() {
		cost, _ := m.definitionCost(d)
		base.searchTools = base.searchTools.plus(cost)
	}
	return base
}

func searchTools() []Definition {
	return []Definition{Offered(index.SearchTool()), Offered(index.LoadTool())}
}

// loading prices the chosen tools, given every tool's costs in the catalog's order.
func (base lazyBase) loading(costs []Tool, chosen []*catalog.Tool, pinned []string) Loading {
	if len(chosen) == 0 {
		return Loading{}
	}
	always := base.overhead
	var deferred []Cost
	var definitions, names, summaries, appOnly Cost
	for _, t := range chosen {
		tool := &costs[t.Index]
		if tool.AppOnly {
			appOnly = appOnly.plus(tool.Cost)
			continue
		}
		names = names.plus(tool.listed)
		summaries = summaries.plus(tool.summarized)
		if glob.MatchAny(pinned, t.ID) {
			always = always.plus(tool.Cost)
		} else {
			definitions = definitions.plus(tool.Cost)
			deferred = append(deferred, tool.Cost)
		}
	}
	typical := func(sum int) int { return sum * min(len(deferred), index.DefaultLimit) / max(len(deferred), 1) }
	found := Cost{
		typical(definitions.Tokens), Estimates{
			typical(definitions.Estimates.Claude), typical(definitions.Estimates.OpenAI),
		},
	}
	l := Loading{
		Eager: always.plus(definitions).plus(appOnly), Names: always.plus(names), Summaries: always.plus(summaries),
		Search: always.plus(base.searchTools).plus(found), SearchAtMost: always.plus(base.searchTools),
	}
	slices.SortStableFunc(deferred, func(a, b Cost) int { return b.Tokens - a.Tokens })
	for _, cost := range deferred[:min(len(deferred), index.DefaultLimit)] {
		l.SearchAtMost = l.SearchAtMost.plus(cost)
	}
	saved := l.Eager.Tokens - l.Search.Tokens
	l.LazyPays = saved >= leastLazySaving && float64(saved) >= leastLazyShare*float64(l.Eager.Tokens)
	return l
}

func promptLine(t *catalog.Tool, shared boilerplate) string {
	summary := t.Governance.Summary
	if summary == "" {
		summary = infer.Summary(t, shared.sentences)
	}
	return index.Prompt([]index.Card{{ID: t.ID, Summary: summary, Deprecated: t.Governance.Deprecated.Notice}})
}
