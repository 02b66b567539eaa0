package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report/html"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

func init() { register("", newReportCommand) }

type reportCommand struct {
	*app
	lint    *project.LintOptions
	sources *sourceFlags
	format  *string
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
the exit status: use lint and tokens to fail a build.

` + sourceHelp,
		Example: `  toolcrib report -o report.html
  toolcrib report tools.json --model claude --title "Orders API"`,
	}
	// The page travels without the error messages, so it must not leave out a server that failed.
	r := &reportCommand{
		app: a, sources: addSourceFlags(cmd).whole(), lint: addLintFlags(a, cmd), format: addFormatFlag(cmd),
	}
	cmd.Flags().StringVarP(&r.output, "output", "o", "report.html", "the page's `FILE`, or - for stdout")
	cmd.Flags().StringVar(&r.title, "title", "", "the page's heading, as `TEXT`")
	addWindowFlag(cmd, &r.window)
	addModelFlag(cmd, &r.model, "o200k, with claude and openai beside it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case r.output == "":
			return errors.New("-o takes the name of a file, or - for stdout")
		case r.output == "-" && *r.format == "json":
			return errors.New("--format json prints a summary of the page, so give -o a file")
		}
		return a.withCatalog(cmd, args, r.sources, r.run)
	}
	return cmd
}

func (r *reportCommand) run(c *catalog.Catalog) error {
	if err := r.spare("-o", r.output, append(r.project.Inputs(c), r.lint.Baseline)...); err != nil {
		return err
	}
	if err := project.SpareOthers("-o", r.output, "a report", html.IsPage); err != nil {
		return err
	}
	// The page is no gate, so a stale snapshot is mentioned here and is not one of its findings.
	r.noteStale(c)
	r.project.Fresh = true
	result, err := r.project.Lint(c, *r.lint)
	if err != nil {
		return err
	}
	r.project.CheckFixes(c, *r.lint, result)
	audit, err := r.project.Tokens(c, project.TokenOptions{Options: tokencount.Options{
		Model: tokencount.Model(r.model), ContextWindow: r.window, Client: r.sources.client, Breakdowns: math.MaxInt,
	}, NoBudgets: true})
	if err != nil {
		return err
	}
	report := html.Report{Title: r.title, Version: version(), Catalog: c, Audit: audit, Lint: result}
	if r.project.Config.File != nil {
		report.Config = r.project.Config.File.Name
	}
	r.Step("writing the page")
	page, err := report.Page()
	if err != nil {
		return err
	}
	if r.output == "-" {
		_, err = r.stdout.Write(page)
		return err
	}
	if err := r.writeFile(r.output, page); err != nil {
		return err
	}
	return printResult(r.console, *r.format, pageSummary{
		r.output, result.Servers, result.Tools, audit.Model, audit.Total, result.Count(lint.Error),
		result.Count(lint.Warning), result.Count(lint.Note),
	}, fmt.Sprintf("Wrote %s: %s.\n", term.Line(r.output), report.Summary()))
}

type pageSummary struct {
	Path     string           `json:"path"`
	Servers  int              `json:"servers"`
	Tools    int              `json:"tools"`
	Model    tokencount.Model `json:"model"`
	Tokens   int              `json:"tokens"`
	Errors   int              `json:"errors"`
	Warnings int              `json:"warnings"`
	Notes    int              `json:"notes"`
}
