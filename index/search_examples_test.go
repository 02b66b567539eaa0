package index_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
)

func TestAToolWithNoExamplesDoesNotLoseToItsNeighbours(t *testing.T) {
	var manifest strings.Builder
	for _, tool := range []string{"ticket_close", "ticket_assign", "ticket_merge", "order_get", "mail_send"} {
		fmt.Fprintf(&manifest, "- {name: %s, description: %s, inputSchema: {type: object}}\n", tool, strings.Replace(tool, "_", " ", 1))
	}
	const settings = `tools:
- {match: shop/ticket_assign, examples: [give the customer complaint ticket to Ann, who owns this customer complaint]}
- {match: shop/ticket_merge, examples: [the customer sent this complaint twice, join each duplicate customer ticket]}`
	surface := mustOpen(t, buildShop(t, []byte(manifest.String()), []byte(settings), bundle.Options{})).Unrestricted()
	for query, want := range map[string]string{
		"close the customer complaint": "ticket_close",
		"who owns this complaint":      "ticket_assign",
		"sent twice":                   "ticket_merge",
	} {
		answer, err := surface.Search(query, index.SearchOptions{Explain: true})
		if err != nil || answer.Results[0].Name() != want {
			t.Fatalf("%q finds %+v, %v", query, answer.Results, err)
		}
		e := answer.Results[0].Explanation
		sum := e.NameBonus + e.ServiceBonus + e.Allowance
		for _, term := range e.Terms {
			sum += term.Score
		}
		if math.Abs(sum-e.Words) > 1e-4 {
			t.Errorf("%q: the parts of %+v add up to %v", query, e, sum)
		}
	}
}
