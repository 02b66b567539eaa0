package bundle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
)

// cardMaker makes the cards of one catalog's tools. It is safe for concurrent use.
type cardMaker struct {
	verbs       map[string]index.Effect
	boilerplate []func() *sentence.Boilerplate // by Tool.Index
}

// newCardMaker learns boilerplate only among the tools of a server that the same callers see.
// Otherwise a hidden tool could change the summary of a visible one.
func newCardMaker(c *catalog.Catalog) *cardMaker {
	routes := slices.Collect(maps.Values(c.Routes))
	audiences := map[string][]*catalog.Tool{}
	for _, tool := range c.Tools {
		audience := audienceOf(tool, routes)
		audiences[audience] = append(audiences[audience], tool)
	}
	maker := &cardMaker{verbs: c.Verbs, boilerplate: make([]func() *sentence.Boilerplate, len(c.Tools))}
	for _, tools := range audiences {
		learnt := sync.OnceValue(func() *sentence.Boilerplate {
			var descriptions []string
			for _, tool := range sortedByID(tools) {
				descriptions = append(descriptions, tool.Description)
			}
			return sentence.NewBoilerplate(descriptions)
		})
		for _, tool := range tools {
			maker.boilerplate[tool.Index] = learnt
		}
	}
	return maker
}

func audienceOf(tool *catalog.Tool, routes []index.Route) string {
	admitted := make([]bool, len(routes))
	for i, route := range routes {
		admitted[i] = route.Admits(tool.ID)
	}
	policy := &tool.Governance
	needed := slices.Compact(slices.Sorted(maps.Values(policy.Bind)))
	return fmt.Sprintf("%q %t %q %t %q %q %t",
		tool.Server.Name, policy.Demands.AppOnly, policy.Scopes, policy.Tenants == nil, policy.Tenants, needed,
		admitted)
}

// card leaves Tokens and Hash to newEntry.
func (m *cardMaker) card(tool *catalog.Tool) index.Card {
	read := reading.With(m.verbs).Tool(tool)
	policy, inferred := &tool.Governance, infer.From(read)
	card := index.Card{
		ID:             tool.ID,
		Domain:         cmp.Or(term.Unwrap(policy.Domain), tool.Server.Name),
		Action:         cmp.Or(term.Unwrap(policy.Action), inferred.Action),
		Summary:        cmp.Or(term.Unwrap(policy.Summary), infer.Summary(tool, m.boilerplate[tool.Index]())),
		Parameters:     parameterSummary(tool.InputSchema),
		Examples:       policy.Examples,
		InferredEffect: inferred.Effect,
		Scopes:         policy.Scopes,
		Tenants:        policy.Tenants,
		Bind:           policy.Bind,
		Arguments:      policy.Arguments,
		IdempotencyKey: policy.IdempotencyKey,
		Version:        policy.Version,
		Deprecated:     term.Unwrap(policy.Deprecated.Notice),
		SchemaError:    schemaError(tool),
	}
	card.Effect, card.EffectSource = infer.Enforced(tool, inferred)
	card.Approval = policy.ApprovalFor(card.Effect)
	card.Parallel = policy.ParallelFor(card.Effect)
	if policy.CallsPerMinute != nil {
		card.CallsPerMinute = *policy.CallsPerMinute
	}
	// Admitting no tenant hides the tool from the readers that do not know app_only, too.
	card.AppOnly = policy.Demands.AppOnly
	card.ResultChars = policy.Demands.ResultChars
	if card.AppOnly {
		card.Tenants = []string{}
	}
	return card
}

const longestSchemaError = 200

// schemaError takes a tool with no input schema for one with no parameters.
func schemaError(tool *catalog.Tool) string {
	root := tool.InputSchema
	if root == nil || root.Is(document.Null) {
		return ""
	}
	if err := schema.Broken(root); err != nil {
		return term.Cut(err.Error(), longestSchemaError)
	}
	if !root.Is(document.Object) || root.Get("type") != nil && !schema.HasType(root, "object") {
		return "it does not describe an object, which a call's arguments always are"
	}
	return ""
}
