package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("index", newShowCommand) }

func newShowCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show BUNDLE [ID...]",
		Short: "Verify a bundle and list its tools, or show some in full",
		Long: "Verify a bundle and list its tools, or show some in full.\n\n" +
			"It lists every tool, unless you name a caller with --route, --role, --scope, --tenant or --user.",
		Example: `  toolcrib index show tools.crib
  toolcrib index show tools.crib shop/order_get
  toolcrib index show tools.crib --route support --role clerk --tenant acme`,
		Args: wantArgs(1, -1),
	}
	format, caller, pin := addFormatFlag(cmd), addCallerFlags(cmd), addDigestFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		b, err := a.openBundle(args[0], pin()...)
		if err != nil {
			return err
		}
		defer b.Close()
		a.warnFirst(b.Unheard(*caller))
		if !slices.ContainsFunc([]string{"route", "role", "scope", "tenant", "user"}, cmd.Flags().Changed) {
			caller = nil
		}
		a.Step("verifying " + args[0])
		view, err := viewBundle(b, caller, args[1:])
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if *format == "json" {
			return report.JSON(a.stdout, view)
		}
		text := view.Listing
		if len(args) > 1 {
			text = view.Details
		}
		_, err = fmt.Fprint(a.stdout, text(a.colours))
		return err
	}
	return cmd
}

// viewBundle takes a nil caller for the owner. A caller's view has no routes, whose patterns name hidden tools.
func viewBundle(b *index.Bundle, caller *index.Caller, ids []string) (*report.Bundle, error) {
	model, _ := b.Model()
	view := &report.Bundle{Digest: b.Digest(), Format: b.FormatVersion(),
		CatalogVersion: b.CatalogVersion(), Slim: b.Slim(), Model: model.Name, Tools: []report.BundleTool{}}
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
			view.Tools = append(view.Tools, report.BundleTool{Card: card})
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
		view.Tools = append(view.Tools, report.BundleTool{Card: definition.Card, Definition: definition.JSON})
	}
	return view, nil
}
