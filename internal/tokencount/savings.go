package tokencount

import (
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

// An enum with more values than this is oversized.
const mostEnumValues = 30

// Saving is what removing one cause would save.
type Saving struct {
	Cause  Cause `json:"cause"`
	Tokens int   `json:"tokens"`
	// Tools counts the tools that would get cheaper.
	Tools int `json:"tools"`
	// KeepsValidation says that Validation is Unchanged.
	KeepsValidation bool       `json:"keeps_validation"`
	Validation      Validation `json:"validation"`
	// Slim says that Slim makes this change.
	Slim bool `json:"slim"`
	// Label names the cause in a few words, and Help gives the change.
	Label string `json:"label"`
	Help  string `json:"help"`
	// Fixes gives the change for each SDK that seems to have written these tools' schemas.
	Fixes []Fix `json:"fixes"`
}

// toolSavings is what one tool would save after each change alone, and after Slim.
type toolSavings struct {
	byCause map[Cause]int
	slim    int
	writer  trim.SDK
}

// savings recounts a definition that costs tokens.
func (m Model) savings(d Definition, tokens int, shared boilerplate) toolSavings {
	s := trim.Analyze(d.InputSchema)
	found := toolSavings{writer: s.Writer()}
	recount := func(cause Cause, changed Definition, edits trim.Edits) {
		if changed == d && len(edits) == 0 {
			return
		}
		saved := tokens - m.count(changed, edits).tokens
		if saved > 0 {
			if found.byCause == nil {
				found.byCause = map[Cause]int{}
			}
			found.byCause[cause] = saved
		}
	}
	reachable := s.WithoutUnreachable()
	shares := s.Sharing(s.Repeats())
	generated := s.Generated(d.Name.Str())
	padding := s.Padding()
	isSmall := func(enum *document.Node) bool { return len(enum.Elements()) <= mostEnumValues }
	recount(UnreachableDefs, d.withSchema(reachable), nil)
	recount(RepeatedSubschemas, d.withSchema(shares), nil)
	recount(GeneratedKeywords, d, trim.Removing(generated))
	recount(IdleKeywords, d, trim.Removing(padding.Idle))
	recount(FormatPatterns, d, trim.Removing(padding.FormatPatterns))
	recount(IntegerLimits, d, trim.Removing(padding.IntegerLimits))
	recount(OversizedEnums, d, trim.Removing(slices.DeleteFunc(s.Keywords("enum"), isSmall)))
	recount(OptionalNulls, d, s.DroppingNulls())
	recount(SharedBoilerplate, shared.strip(d), nil)
	recount(ParameterDocs, withoutParameterDocs(d), nil)
	// Most tools have only generated keywords to lose, and that has been counted. Only losing titles can make new
	// repeats.
	isTitle := func(keyword *document.Node) bool { return keyword.Key == "title" }
	if reachable == s.Root && shares == s.Root &&
		(!slices.ContainsFunc(generated, isTitle) || len(trim.Analyze(s.Without(generated)).Repeats()) == 0) {
		found.slim = found.byCause[GeneratedKeywords]
	} else {
		found.slim = tokens - m.Count(slim(d, s))
	}
	return found
}

// sumSavings adds up the savings of some tools, the largest first. The savings are in the catalog's order.
func sumSavings(tools []*catalog.Tool, savings []toolSavings) []Saving {
	writers := commonestWriters(tools, savings)
	var sums []Saving
	for _, sum := range causes {
		seen := map[trim.SDK]bool{}
		for _, t := range tools {
			saved := savings[t.Index].byCause[sum.Cause]
			if saved > 0 {
				sum.Tokens = sum.Tokens + saved
				sum.Tools = sum.Tools + 1
				seen[writers[t.Server]] = true
			}
		}
		if sum.Tokens > 0 {
			sum.KeepsValidation = sum.Validation == Unchanged
			sum.Fixes = slices.DeleteFunc(slices.Clone(sum.Fixes), func(fix Fix) bool { return !seen[fix.SDK] })
			sums = append(sums, sum)
		}
	}
	slices.SortStableFunc(sums, func(a, b Saving) int { return b.Tokens - a.Tokens })
	return sums
}

// commonestWriters takes a server to have one SDK, since many a schema is too plain to show it.
func commonestWriters(tools []*catalog.Tool, savings []toolSavings) map[*catalog.Server]trim.SDK {
	votes := map[*catalog.Server]map[trim.SDK]int{}
	for _, t := range tools {
		writer := savings[t.Index].writer
		if writer != "" && !t.Server.OpenAPI {
			if votes[t.Server] == nil {
				votes[t.Server] = map[trim.SDK]int{}
			}
			votes[t.Server][writer]++
		}
	}
	writers := map[*catalog.Server]trim.SDK{}
	for server, count := range votes {
		writers[server] = slices.MaxFunc(slices.Sorted(maps.Keys(count)), func(a, b trim.SDK) int {
			return count[a] - count[b]
		})
	}
	return writers
}
