package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
)

func init() { register("index", newBuildCommand) }

type buildCommand struct {
	*app
	options bundle.Options
	output  string
	format  *string
	check   bool
	model   *embedFlag
}

func newBuildCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build [SOURCE...]",
		Short: "Write the bundle from which runtimes load tools",
		Example: `  toolcrib index build -o tools.crib --catalog-version 2.1.0
  toolcrib index build -o tools.crib --check`,
	}
	sources := addSourceFlags(cmd).whole()
	b := &buildCommand{app: a, format: addFormatFlag(cmd), model: addEmbedFlag(a, cmd)}
	addNotesFlag(a, cmd)
	cmd.Flags().StringVarP(&b.output, "output", "o", "tools.crib", "the bundle's `FILE`")
	cmd.Flags().StringVar(&b.options.CatalogVersion, "catalog-version", "",
		"your `VERSION` of the catalog, kept in the bundle")
	cmd.Flags().BoolVar(&b.options.Slim, "slim", false,
		"store input schemas that accept the same values in fewer tokens")
	cmd.Flags().BoolVar(&b.check, "check", false, "write nothing, and exit 1 if this build would change the bundle")
	a.addFreshFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if b.output == "" || b.output == "-" {
			return errors.New("-o takes the name of a file")
		}
		sources.inTurnWithin = buildingAllowance
		return a.withCatalog(cmd, args, sources, func(c *catalog.Catalog) error { return b.run(cmd.Context(), c) })
	}
	return cmd
}

func (b *buildCommand) run(ctx context.Context, c *catalog.Catalog) (err error) {
	if err := b.spare("-o", b.output, b.project.Inputs(c)...); err != nil {
		return err
	}
	b.options.Embedder, err = b.model.load()
	if err != nil {
		return err
	}
	built, err := b.project.Build(c, b.output, b.options)
	if err != nil {
		return err
	}
	b.warnFirst(built.Warnings)
	hasStaleSnapshot := b.noteStale(c)
	if b.check {
		return b.compare(built, hasStaleSnapshot)
	}
	return b.write(ctx, built)
}

func (b *buildCommand) write(ctx context.Context, built *project.Built) error {
	size, err := built.Write(ctx)
	if err != nil {
		return err
	}
	summary := built.BuildSummary
	return printResult(b.console, *b.format, struct {
		project.BuildSummary
		Bytes int `json:"bytes"`
	}{summary, size},
		fmt.Sprintf("Wrote %s: %s in %s kB.\nA list of one-line summaries costs %s; all the definitions cost %s.\n"+
			"Digest: %s\n",
			term.Line(b.output), term.Count(summary.Tools, "tool"), term.Number((size+999)/1000),
			term.Count(summary.PromptTokens, "token"), term.Number(summary.DefinitionTokens), summary.Digest))
}

func (b *buildCommand) compare(built *project.Built, hasStaleSnapshot bool) error {
	summary := built.BuildSummary
	differences, err := built.Differences()
	if err != nil {
		return err
	}
	stale := len(differences) > 0
	passed := !stale && !hasStaleSnapshot
	err = printResult(b.console, *b.format, struct {
		Passed bool `json:"passed"`
		project.BuildSummary
		Stale       bool                `json:"stale"`
		Differences []bundle.Difference `json:"differences"`
	}{passed, summary, stale, differences}, staleText(summary, differences))
	if err == nil && !passed {
		return errGateFailed
	}
	return err
}

func staleText(summary project.BuildSummary, differences []bundle.Difference) string {
	path := term.Lead(term.Line(summary.Path))
	if len(differences) == 0 {
		return fmt.Sprintf("%s is up to date: %s, %s\n", path, term.Count(summary.Tools, "tool"), summary.Digest)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s is stale:\n", path)
	for _, d := range differences {
		fmt.Fprintf(&text, "  %-7s  %s %s", d.Change, d.Kind, term.Line(d.Name))
		if d.Detail != "" {
			text.WriteString(": " + term.Line(d.Detail))
		}
		text.WriteByte('\n')
	}
	return text.String() + "Run the same command without --check to build it.\n"
}
