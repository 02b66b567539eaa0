package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

// Bundle is what index show reports.
type Bundle struct {
	Digest         string                 `json:"digest"`
	Format         int                    `json:"format"`
	CatalogVersion string                 `json:"catalog_version,omitempty"`
	Slim           bool                   `json:"slim"`
	Model          string                 `json:"embedding_model,omitempty"`
	Routes         map[string]index.Route `json:"routes,omitempty"`
	Roles          map[string][]string    `json:"roles,omitempty"`
	Pinned         []string               `json:"pinned,omitempty"`
	Tools          []BundleTool           `json:"tools"`
}

// BundleTool is a card, with its definition if that was asked for.
type BundleTool struct {
	index.Card
	Definition json.RawMessage `json:"definition,omitempty"`
}

// Listing gives a line for each tool, and then the totals.
func (v *Bundle) Listing(palette term.Palette) string {
	rows := [][]string{{palette.Bold("TOOL"), palette.Bold("EFFECT"), palette.Bold("TOKENS"), palette.Bold("SUMMARY")}}
	tokens := 0
	for _, tool := range v.Tools {
		rows = append(rows, []string{
			term.Lead(term.Line(tool.ID)), term.Line(string(tool.Effect)), term.Number(tool.Tokens),
			term.Line(tool.Summary),
		})
		tokens += tool.Tokens
	}
	size := term.Count(len(v.Tools), "tool") + ", " + term.Count(tokens, "token")
	if v.Slim {
		size += ", slimmed"
	}
	footer := factTable(palette, [][]string{
		{"total", size},
		{"pinned", strings.Join(v.Pinned, ", ")},
		{"routes", strings.Join(slices.Sorted(maps.Keys(v.Routes)), ", ")},
		{"roles", strings.Join(slices.Sorted(maps.Keys(v.Roles)), ", ")},
		{"model", v.Model},
		{"version", v.CatalogVersion},
		{"digest", v.Digest},
	})
	if len(v.Tools) == 0 {
		return footer
	}
	return term.Table(rows, 2) + "\n" + footer
}

// Details gives each tool's card and definition.
func (v *Bundle) Details(palette term.Palette) string {
	sections := make([]string, len(v.Tools))
	for i, tool := range v.Tools {
		var definition bytes.Buffer
		_ = json.Indent(&definition, tool.Definition, "", "  ") // loading has parsed it
		sections[i] = palette.Bold(term.Lead(term.Line(tool.ID))) + "\n" + factTable(palette, cardFacts(tool.Card)) +
			term.Lines(definition.String()) + "\n"
	}
	return strings.Join(sections, "\n")
}

func cardFacts(card index.Card) [][]string {
	tenants, rate := strings.Join(card.Tenants, ", "), ""
	if card.AppOnly {
		tenants = "(nobody: the tool is for its server's own app)"
	} else if card.Tenants != nil && len(card.Tenants) == 0 {
		tenants = "(nobody)"
	}
	var bound []string
	for _, name := range slices.Sorted(maps.Keys(card.Bind)) {
		bound = append(bound, name+" from the "+string(card.Bind[name]))
	}
	arguments := strings.Join(card.Arguments, ", ")
	if card.Arguments != nil && len(card.Arguments) == 0 {
		arguments = "(none)"
	}
	if card.CallsPerMinute > 0 {
		rate = term.Count(card.CallsPerMinute, "call") + " a minute"
	}
	return [][]string{
		{"summary", card.Summary},
		{"domain", card.Domain},
		{"action", card.Action},
		{"parameters", card.Parameters},
		{"examples", strings.Join(card.Examples, "; ")},
		{"effect", fmt.Sprintf("%s (source: %s; inferred: %s)", card.Effect, card.EffectSource, card.InferredEffect)},
		{"approval", string(card.Approval)},
		{"scopes", strings.Join(card.Scopes, ", ")},
		{"tenants", tenants},
		{"rate limit", rate},
		{"bind", strings.Join(bound, ", ")},
		{"arguments", arguments},
		{"idempotency key", card.IdempotencyKey},
		{"parallel", map[bool]string{true: "safe", false: "not safe"}[card.Parallel]},
		{"version", card.Version},
		{"deprecated", card.Deprecated},
		{"schema error", card.SchemaError},
		{"tokens", term.Number(card.Tokens)},
		{"hash", card.Hash},
	}
}

// factTable lines up labels and untrusted values, leaving out those that are empty.
func factTable(palette term.Palette, facts [][]string) string {
	var rows [][]string
	for _, fact := range facts {
		if fact[1] != "" {
			rows = append(rows, []string{palette.Dim(fact[0]), term.Line(fact[1])})
		}
	}
	return term.Table(rows)
}
