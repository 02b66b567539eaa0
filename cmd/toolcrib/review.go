package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("", newReviewCommand) }

type reviewCommand struct {
	*app
	*diffFlags
	lint          *project.LintOptions
	sources       *sourceFlags
	failOnFinding string
}

func newReviewCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review [--base GIT_REF] [SOURCE...]",
		Short: "Check a pull request: new findings, breaking changes, tokens and search",
		Long: "Check a pull request: new findings, breaking changes, tokens and search.\n\n" +
			"Without --base there is nothing to compare with, and every finding counts.\n\n" + sourceHelp,
		Example: `  toolcrib review --base origin/main
  toolcrib review --base origin/main... --format github --report markdown=summary.md`,
	}
	r := &reviewCommand{
		app: a, diffFlags: addDiffFlags(cmd, "fail-on-change", report.ReviewFormats()), lint: addLintFlags(a, cmd),
		sources: addSourceFlags(cmd).whole(),
	}
	addFailOnFlag(cmd, &r.failOnFinding, "a new finding")
	a.addFreshFlag(cmd)
	r.sources.addPullFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("base") {
			return a.withBase(cmd, args, r.base, r.sources, r.check)
		}
		return a.withCatalog(cmd, args, r.sources, func(now *catalog.Catalog) error { return r.check(nil, now) })
	}
	return cmd
}

// check takes a nil base for none.
func (r *reviewCommand) check(old *project.Base, now *catalog.Catalog) error {
	if err := r.spareReports(r.outputs, r.project.Inputs(now), r.lint.Baseline); err != nil {
		return err
	}
	options := project.ReviewOptions{Lint: *r.lint, Diff: r.diffFlags.options(), FailOn: lint.Severity(r.failOnFinding)}
	review, err := r.project.Review(old, now, options)
	if err != nil {
		return err
	}
	err = r.writeReports(r.outputs, func(w io.Writer, format string, options report.Options) error {
		return report.Review(w, format, review, options)
	})
	if err == nil && review.Fails() {
		return errGateFailed
	}
	return err
}
