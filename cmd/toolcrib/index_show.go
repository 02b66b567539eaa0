package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/term"
	"github.com/toolcrib/toolcrib/report"
)

var _ = register("index", newShowCommand)

func newShowCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show BUNDLE [ID...]",
		Short: "Verify a bundle and list its tools, or show some in full",
		Long: "Verify a bundle and list its tools, or show some in full.\n\n" +
			"It sees every tool, unless --route, --role, --scope or --tenant asks for one caller's surface.",
		Example: `  toolcrib index show tools.crib
  toolcrib index show tools.crib shop/order_get
  toolcrib index show tools.crib --route support --role clerk --tenant acme`,
		Args: wantArgs(1, -1),
	}
	format, caller, pin := addFormatFlag(cmd), addCallerFlags(cmd), addDigestFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		b, err := index.Open(args[0], pin()...)
		if err != nil {
			return err
		}
		defer b.Close()
		if !slices.ContainsFunc([]string{"route", "role", "scope", "tenant"}, cmd.Flags().Changed) {
			caller = nil
		}
		view, err := viewBundle(b, caller, args[1:])
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if *format == "json" {
			return report.JSON(a.stdout, view)
		}
		text := view.listing
		if len(args) > 1 {
			text = view.details
		}
		_, err = fmt.Fprint(a.stdout, text(term.PaletteFor(a.stdout)))
		return err
	}
	return cmd
}

// addDigestFlag adds --digest, and returns a function that gives the options to open a bundle with.
func addDigestFlag(cmd *cobra.Command) func() []index.Option {
	digest := cmd.Flags().String("digest", "", "refuse the bundle unless it has this `DIGEST`")
	return func() []index.Option {
		if !cmd.Flags().Changed("digest") {
			return nil
		}
		return []index.Option{index.WithDigest(*digest)}
	}
}

type bundleView struct {
	Version        int                    `json:"version"`
	Digest         string                 `json:"digest"`
	Format         int                    `json:"format"`
	CatalogVersion string                 `json:"catalog_version,omitempty"`
	Slim           bool                   `json:"slim"`
	Model          string                 `json:"model,omitempty"`
	Routes         map[string]index.Route `json:"routes,omitempty"`
	Roles          map[string][]string    `json:"roles,omitempty"`
	Pinned         []string               `json:"pinned,omitempty"`
	Tools          []toolView             `json:"tools"`
}

type toolView struct {
	index.Card
	Definition json.RawMessage `json:"definition,omitempty"`
}

// viewBundle takes a nil caller for the owner. A caller's view has no routes, whose patterns name hidden tools.
func viewBundle(b *index.Bundle, caller *index.Caller, ids []string) (*bundleView, error) {
	model, _ := b.Model()
	view := &bundleView{Version: report.JSONVersion, Digest: b.Digest(), Format: b.FormatVersion(),
		CatalogVersion: b.CatalogVersion(), Slim: b.Slim(), Model: model.Name, Tools: []toolView{}}
	surface := b.Unrestricted()
	if caller == nil {
		view.Routes, view.Roles = b.Routes(), b.Roles()
	} else {
		var err error
		if surface, err = b.Surface(*caller); err != nil {
			return nil, err
		}
	}
	for _, card := range surface.Pinned() {
		view.Pinned = append(view.Pinned, card.ID)
	}
	if len(ids) == 0 {
		for _, card := range surface.Cards() {
			view.Tools = append(view.Tools, toolView{Card: card})
		}
		return view, b.Verify()
	}
	for _, id := range ids {
		definition, err := surface.Load(id)
		if errors.Is(err, index.ErrUnknownTool) {
			if meant := surface.Suggest(id); len(meant) > 0 {
				return nil, fmt.Errorf("%w; did you mean %s?", err, term.Line(strings.Join(meant, " or ")))
			}
		}
		if err != nil {
			return nil, err
		}
		view.Tools = append(view.Tools, toolView{definition.Card, definition.JSON})
	}
	return view, nil
}

func (v *bundleView) listing(palette term.Palette) string {
	rows := [][]string{{palette.Bold("TOOL"), palette.Bold("EFFECT"), palette.Bold("TOKENS"), palette.Bold("SUMMARY")}}
	tokens := 0
	for _, tool := range v.Tools {
		rows = append(rows, []string{term.Lead(term.Line(tool.ID)), term.Line(string(tool.Effect)), term.Number(tool.Tokens), term.Line(tool.Summary)})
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

func (v *bundleView) details(palette term.Palette) string {
	sections := make([]string, len(v.Tools))
	for i, tool := range v.Tools {
		var definition bytes.Buffer
		_ = json.Indent(&definition, tool.Definition, "", "  ") // loading has parsed it
		sections[i] = palette.Bold(term.Lead(term.Line(tool.ID))) + "\n" + factTable(palette, cardFacts(tool.Card)) + term.Lines(definition.String()) + "\n"
	}
	return strings.Join(sections, "\n")
}

func cardFacts(card index.Card) [][]string {
	tenants, rate := strings.Join(card.Tenants, ", "), ""
	if card.Tenants != nil && len(card.Tenants) == 0 {
		tenants = "(nobody)"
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
