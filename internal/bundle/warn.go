package bundle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Warnings says which tools of a bundle built from c cannot be used as its owner expects.
func Warnings(c *catalog.Catalog, contents Contents, cards []index.Card) []string {
	var warnings []string
	for _, unmatched := range c.Unmatched {
		warnings = append(warnings,
			fmt.Sprintf("%s: the pattern %q names no server of this build", unmatched.At, unmatched.Pattern))
	}
	for _, card := range cards {
		if card.SchemaError != "" {
			warnings = append(warnings,
				fmt.Sprintf("%s has a broken input schema, so it cannot be loaded or called: %s",
					card.ID, card.SchemaError))
		}
		if card.Tenants != nil && len(card.Tenants) == 0 && !card.AppOnly {
			warnings = append(warnings, card.ID+" admits nobody: its tenants are narrowed to none")
		}
	}
	warnings = append(warnings, contents.headerWarnings...)
	if len(c.Routes) == 0 {
		return append(warnings, routeWarnings("a conversation", index.Route{Allow: []string{"*"}}, cards)...)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Routes)) {
		warnings = append(warnings, routeWarnings("route "+name, c.Routes[name], cards)...)
	}
	return warnings
}

// headerWarning returns "" unless a tool's schema names its HTTP headers wrongly.
func headerWarning(tool *catalog.Tool) string {
	err := schema.BrokenHeader(tool.InputSchema)
	if err == nil {
		return ""
	}
	return fmt.Sprintf("%s cannot be called over HTTP under MCP 2026-07-28 or later: %v", tool.ID, err)
}

func routeWarnings(subject string, route index.Route, cards []index.Card) []string {
	if len(route.Allow) == 0 {
		return []string{subject + " has no allow list, so it admits nothing"}
	}
	var warnings []string
	budget := cmp.Or(route.ActiveTokens, index.DefaultActiveTokens)
	pinnedTokens := 0
	for _, card := range cards {
		if card.Tokens > budget && route.Admits(card.ID) {
			warnings = append(warnings,
				fmt.Sprintf("%s takes %s, so it can never be loaded within the %s active_tokens of %s",
					card.ID, term.Count(card.Tokens, "token"), term.Number(budget), subject))
		}
		switch {
		case !glob.MatchAny(route.Pinned, card.ID):
		case route.Admits(card.ID):
			pinnedTokens += card.Tokens
		case slices.Contains(route.Pinned, card.ID):
			warnings = append(warnings, fmt.Sprintf("%s pins %s but does not admit it", subject, card.ID))
		}
	}
	if pinnedTokens > budget {
		warnings = append(warnings,
			fmt.Sprintf("the pinned tools of %s take %s, more than its %s active_tokens: a caller who has them all "+
				"cannot start",
				subject, term.Count(pinnedTokens, "token"), term.Number(budget)))
	}
	return warnings
}
