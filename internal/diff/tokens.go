package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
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
	if len(before.Tools) > 0 {
		tokens.Old = model.Overhead()
	}
	if len(after.Tools) > 0 {
		tokens.New = model.Overhead()
	}
	for _, cost := range costs {
		tokens.Old += cost.Old
		tokens.New += cost.New
		if cost.Old != cost.New {
			tokens.Tools = append(tokens.Tools, cost)
		}
	}
	if model == tokencount.O200k {
		billed := compareCosts(matches, before, after, tokencount.Claude)
		tokens.Claude = &Totals{billed.Old, billed.New}
	}
	slices.SortFunc(tokens.Tools, func(a, b ToolTokens) int {
		return cmp.Or((b.New-b.Old)-(a.New-a.Old), strings.Compare(a.ID, b.ID))
	})
	return tokens
}
