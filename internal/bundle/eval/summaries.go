package eval

import (
	"errors"

	"github.com/toolcrib/toolcrib/index"
)

// DefaultSample bounds OwnSummaries. Each query scores every tool, so trying them all takes time by the square of their
// number.
const DefaultSample = 1000

// OwnSummaries returns a query for each tool that the caller sees: the tool's own summary.
// Of more than sample tools, it takes that many, evenly spread.
func OwnSummaries(bundle *index.Bundle, caller index.Caller, sample int) ([]Query, error) {
	surface, err := surfaceFor(bundle, caller)
	if err != nil {
		return nil, err
	}
	cards := surface.Cards()
	if len(cards) == 0 {
		return nil, errors.New("this caller may use no tools")
	}
	queries := make([]Query, min(len(cards), sample))
	for i := range queries {
		card := cards[i*len(cards)/len(queries)]
		queries[i] = Query{Text: card.Summary, Expect: []string{card.ID}, Caller: caller}
		if card.Summary == "" {
			queries[i].Text = card.Name()
		}
	}
	return queries, nil
}
