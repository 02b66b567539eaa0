package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/atomicfile"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/config"
	"github.com/toolcrib/toolcrib/internal/crib"
	"github.com/toolcrib/toolcrib/internal/term"
	"github.com/toolcrib/toolcrib/report"
	"github.com/toolcrib/toolcrib/tokencount"
)

var _ = register("index", newBuildCommand)

const mostWarningsShown = 10

type buildCommand struct {
	*app
	options bundle.Options
	output  string
	format  *string
	check   bool
	model   *embedFlag
}

// buildSummary describes the bundle that the sources give now, whether or not it was written.
type buildSummary struct {
	Version          int      `json:"version"`
	Path             string   `json:"path"`
	Digest           string   `json:"digest"`
	CatalogVersion   string   `json:"catalog_version,omitempty"`
	Tools            int      `json:"tools"`
	DefinitionTokens int      `json:"definition_tokens"`
	PromptTokens     int      `json:"prompt_tokens"`
	Warnings         []string `json:"warnings"`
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
	cmd.Flags().StringVarP(&b.output, "output", "o", "tools.crib", "the bundle's `FILE`")
	cmd.Flags().StringVar(&b.options.CatalogVersion, "catalog-version", "", "your `VERSION` of the catalog, kept in the bundle")
	cmd.Flags().BoolVar(&b.options.Slim, "slim", false, "store input schemas that accept the same values in fewer tokens")
	cmd.Flags().BoolVar(&b.check, "check", false, "write nothing, and exit 1 if this build would change the bundle")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if b.output == "" || b.output == "-" {
			return errors.New("-o takes the name of a file")
		}
		return a.withCatalog(cmd, args, sources, b.run)
	}
	return cmd
}

func (b *buildCommand) run(c *catalog.Catalog) error {
	settings, err := b.config()
	if err != nil {
		return err
	}
	if isBuildInput(b.output, c, settings) {
		return fmt.Errorf("%s is an input of this build: give -o another file", b.output)
	}
	if b.options.Embedder, err = b.model.load(); err != nil {
		return err
	}
	b.options.Require, b.options.Progress = settings.Require, term.StartProgress(b.stderr, "indexing")
	contents, err := bundle.Build(c, b.options)
	b.options.Progress.Stop()
	if err != nil {
		return err
	}
	archive, err := bundle.Seal(contents)
	if err != nil {
		return err
	}
	summary := b.summarize(c, contents.Cards(), archive.Digest)
	b.warnFirst(summary.Warnings)
	if b.check {
		return b.compare(contents, summary)
	}
	return b.write(archive, summary)
}

// warnFirst prints the first few warnings of a command whose JSON holds them all.
func (a *app) warnFirst(warnings []string) {
	for i, warning := range warnings {
		if i == mostWarningsShown {
			a.notef("And %s more, which the JSON output lists.", term.Number(len(warnings)-i))
			return
		}
		a.warnf("%s", warning)
	}
}

func isBuildInput(path string, c *catalog.Catalog, settings *config.Config) bool {
	inputs := map[string]bool{}
	if settings.File != nil {
		inputs[settings.File.Name] = true
	}
	for _, tool := range c.Tools {
		inputs[tool.File.Name] = true
	}
	for input := range inputs {
		if isSameFile(path, input) {
			return true
		}
	}
	return false
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (b *buildCommand) summarize(c *catalog.Catalog, cards []index.Card, digest string) buildSummary {
	summary := buildSummary{
		Version: report.JSONVersion, Path: b.output, Digest: digest, CatalogVersion: b.options.CatalogVersion, Tools: len(cards),
		PromptTokens: tokencount.O200k.Text(index.Prompt(cards)), Warnings: bundle.Warnings(c, cards),
	}
	for _, card := range cards {
		summary.DefinitionTokens += card.Tokens
	}
	return summary
}

func (b *buildCommand) write(archive *crib.Archive, summary buildSummary) error {
	data, err := archive.Bytes()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(b.output, data); err != nil {
		return err
	}
	if *b.format == "json" {
		return report.JSON(b.stdout, struct {
			buildSummary
			Bytes int `json:"bytes"`
		}{summary, len(data)})
	}
	_, err = fmt.Fprintf(b.stdout, "Wrote %s: %s in %s kB.\nThe first-prompt list costs %s; all the definitions cost %s.\nDigest: %s\n",
		term.Line(b.output), term.Count(summary.Tools, "tool"), term.Number((len(data)+999)/1000),
		term.Count(summary.PromptTokens, "token"), term.Number(summary.DefinitionTokens), summary.Digest)
	return err
}

func (b *buildCommand) compare(contents bundle.Contents, summary buildSummary) error {
	differences, err := b.differences(contents, summary.Digest)
	if err != nil {
		return err
	}
	stale := len(differences) > 0
	if *b.format == "json" {
		err = report.JSON(b.stdout, struct {
			buildSummary
			Stale       bool                `json:"stale"`
			Differences []bundle.Difference `json:"differences"`
		}{summary, stale, differences})
	} else {
		_, err = fmt.Fprint(b.stdout, staleText(summary, differences))
	}
	if err == nil && stale {
		return errGateFailed
	}
	return err
}

func (b *buildCommand) differences(contents bundle.Contents, digest string) ([]bundle.Difference, error) {
	old, err := index.Open(b.output)
	if errors.Is(err, fs.ErrNotExist) {
		return []bundle.Difference{{Kind: "bundle", Name: b.output, Change: "added", Detail: "it has not been built"}}, nil
	} else if err != nil {
		return nil, err
	}
	defer old.Close()
	differences, err := bundle.Differences(old, contents, digest)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.output, err)
	}
	return differences, nil
}

func staleText(summary buildSummary, differences []bundle.Difference) string {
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
