package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/internal/atomicfile"
	"github.com/toolcrib/toolcrib/internal/locate"
	"github.com/toolcrib/toolcrib/internal/term"
	"github.com/toolcrib/toolcrib/report/html"
	"github.com/toolcrib/toolcrib/tokencount"
)

var _ = register("", newReportCommand)

type reportCommand struct {
	*app
	*lintFlags
	sources *sourceFlags
	output  string
	title   string
	model   string
	window  int
}

func newReportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [SOURCE...]",
		Short: "Write costs, effects and findings as one HTML page",
		Long: `Write costs, effects and findings as one HTML page.

The page works offline and makes no request. Findings and budgets do not change
the exit status: lint and tokens are the gates.`,
		Example: `  toolcrib report -o report.html
  toolcrib report tools.json --model claude --title "Orders API"`,
	}
	// The page travels without the error messages, so it must not leave out a server that failed.
	r := &reportCommand{app: a, sources: addSourceFlags(cmd).whole(), lintFlags: addLintFlags(cmd)}
	cmd.Flags().StringVarP(&r.output, "output", "o", "report.html", "the page's `FILE`, or - for stdout")
	cmd.Flags().StringVar(&r.title, "title", "", "the page's heading, as `TEXT`")
	cmd.Flags().IntVar(&r.window, "context-window", tokencount.DefaultContextWindow, "compare costs with a window of `N` tokens")
	addChoiceFlag(cmd, &r.model, "model", "how to count", tokencount.Models()...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case r.output == "":
			return errors.New("-o takes the name of a file, or - for stdout")
		case r.window < 1:
			return fmt.Errorf("--context-window must be 1 or more, not %d", r.window)
		}
		return a.withCatalog(cmd, args, r.sources, r.run)
	}
	return cmd
}

func (r *reportCommand) run(c *catalog.Catalog) error {
	settings, err := r.config()
	if err != nil {
		return err
	}
	if r.output != "-" && isBuildInput(r.output, c, settings) {
		return fmt.Errorf("%s is an input of this report: give -o another file", r.output)
	}
	result, err := r.lint(c, r.lintFlags)
	if err != nil {
		return err
	}
	locate.Find(c, r.warnf).Point(result.Findings)

	progress := term.StartProgress(r.stderr, "counting "+term.Count(len(c.Tools), "tool"))
	audit := tokencount.Run(c, tokencount.Options{Model: tokencount.Model(r.model), ContextWindow: r.window, Client: r.sources.client, Breakdowns: math.MaxInt})
	report := html.Report{Title: r.title, Version: version(), Catalog: c, Audit: audit, Lint: result}
	page, err := report.Page()
	if progress.Stop(); err != nil {
		return err
	}
	if r.output == "-" {
		_, err = r.stdout.Write(page)
		return err
	}
	if err := atomicfile.Write(r.output, page); err != nil {
		return err
	}
	r.notef("Wrote %s: %s.", r.output, report.Summary())
	return nil
}
