package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// Tokens is the change in cost.
type Tokens struct {
	Model tokencount.Model `json:"model"`
	Old   int              `json:"old"`
	New   int              `json:"new"`
	// Claude is what Anthropic bills for claude-opus-5. It stands beside the default model, and is nil with any other.
	Claude *Totals `json:"claude,omitzero"`
	// Exceeded is the limit on growth that the change passes, or "".
	Exceeded string `json:"exceeded,omitempty"`
	// Tools holds each tool whose cost changed, the greatest rise first.
	Tools []ToolTokens `json:"tools"`
}

// Totals is the cost of each side.
type Totals struct {
	Old int `json:"old"`
	New int `json:"new"`
}

// ToolTokens is one tool's cost before and after. It is 0 on a side that lacks the tool.
type ToolTokens struct {
	ID  string `json:"id"`
	Old int    `json:"old"`
	New int    `json:"new"`
}

func compareCosts(matches []match, before, after *Side, model tokencount.Model) Tokens {
	costs := parallel.Map(matches, func(m match) ToolTokens {
		cost := ToolTokens{ID: cmp.Or(m.now, m.old).ID}
		if m.now != nil {
			cost.New = m.now.cost(model, before)
		}
		if m.old != nil && m.now != nil && m.old.hash == m.now.hash &&
			(before.slim == after.slim || !before.IsBundle() || !after.IsBundle()) {
			// Key order moves a count by a token or two, and is no change.
			cost.Old = cost.New
		} else if m.old != nil {
			cost.Old = m.old.cost(model, after)
		}
		return cost
	})
	tokens := Tokens{Model: model}
	oldCosts, newCosts := map[*catalog.Tool]int{}, map[*catalog.Tool]int{}
	for i, m := range matches {
		cost := costs[i]
		if m.old != nil {
			oldCosts[m.old.Tool] += cost.Old
		}
		if m.now != nil {
			newCosts[m.now.Tool] += cost.New
		}
		if cost.Old != cost.New {
			tokens.Tools = append(tokens.Tools, cost)
		}
	}
	tokens.Old = before.total(oldCosts, after, model)
	tokens.New = after.total(newCosts, before, model)
	if model == tokencount.O200k {
		billed := compareCosts(matches, before, after, tokencount.Claude)
		tokens.Claude = &Totals{billed.Old, billed.New}
	}
	slices.SortFunc(tokens.Tools, func(a, b ToolTokens) int {
		return cmp.Or((b.New-b.Old)-(a.New-a.Old), strings.Compare(a.ID, b.ID))
	})
	return tokens
}

// total is what a host pays for the side. It has one mode of a server at a time, so only the dearest counts.
func (s *Side) total(costs map[*catalog.Tool]int, other *Side, model tokencount.Model) int {
	if len(s.Tools) == 0 {
		return 0
	}
	counted := s.Tools
	// A bundle does not say which servers are modes, and like must be compared with like.
	if !other.IsBundle() {
		counted = catalog.HeaviestModes(s.Tools, func(t *catalog.Tool) int { return costs[t] })
	}
	total := model.Overhead()
	for _, t := range counted {
		total += costs[t]
	}
	return total
}
