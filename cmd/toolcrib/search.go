package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("", newSearchCommand) }

func newSearchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search BUNDLE QUERY...",
		Short: "Find tools in a bundle, as a runtime would",
		Long: "Find tools in a bundle, as a runtime would.\n\n" +
			"The query is plain text. Put -- before one that starts with a dash.",
		Example: `  toolcrib search tools.crib "where is my parcel" --route support --role clerk
  toolcrib search tools.crib refund --effect read --explain`,
		Args: wantArgs(2, -1),
	}
	options := index.SearchOptions{}
	var historyPath string
	format := addFormatFlag(cmd)
	caller := addCallerFlags(cmd)
	model := addEmbedFlag(a, cmd)
	pin := addDigestFlag(cmd)
	addCountFlag(cmd, &options.Limit, "top", "k", "show the best `N` tools (default 5, or one for each need)")
	cmd.Flags().StringArrayVar(&options.Also, "also", nil, "find a tool for this `QUERY` too; may be repeated")
	cmd.Flags().StringVar(&options.Domain, "domain", "", "keep only the tools of this `DOMAIN` or server")
	addChoiceFlag(cmd, (*string)(&options.Effect), "effect", "keep only the tools with this effect",
		"read", "write", "destructive", "undeclared")
	cmd.Flags().BoolVar(&options.Explain, "explain", false, "show the terms, fields and signals behind each score")
	cmd.Flags().StringVar(&historyPath, "history", "", "a `FILE` that maps tool IDs to their calls and failures")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		query := strings.Join(args[1:], " ")
		if strings.TrimSpace(query) == "" {
			return errors.New("the query is empty")
		}
		options.History, err = project.ReadHistory(historyPath)
		if err != nil {
			return err
		}
		opened, err := model.open(args[0], pin()...)
		if err != nil {
			return err
		}
		defer opened.Close()
		surface, err := opened.Surface(*caller)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		a.warnFirst(opened.Unheard(*caller))
		answer, err := surface.Search(query, options)
		if err != nil {
			return err
		}
		if surface.Len() == 0 {
			a.Notef("This caller may use no tools: check --route, --role, --scope and --tenant.")
		}
		a.warnOfUnknownNames(opened, answer, options)
		if *format == "json" {
			return report.SearchJSON(a.stdout, query, answer)
		}
		return report.SearchText(a.stdout, answer, a.colours)
	}
	return cmd
}

// warnOfUnknownNames points out a --domain or a --history entry that names nothing.
func (a *app) warnOfUnknownNames(opened *index.Bundle, answer index.Answer, options index.SearchOptions) {
	var domains, unknown []string
	for _, domain := range answer.Domains {
		domains = append(domains, domain.Name)
	}
	if answer.UnknownDomain != "" && len(domains) > 0 {
		a.Warnf("%v", suggest.Unknown("domain", answer.UnknownDomain, domains))
	}
	everything := opened.Unrestricted()
	for _, id := range slices.Sorted(maps.Keys(options.History)) {
		if _, err := everything.Card(id); err != nil {
			unknown = append(unknown, id)
		}
	}
	if len(unknown) > 0 {
		a.Warnf("--history: these are not IDs of the bundle's tools, and are ignored: %s", term.List(unknown, 3))
	}
}
