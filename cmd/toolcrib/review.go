package main

import (
	"io"
	"maps"
	"slices"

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
	cmd.RunE = r.run
	return cmd
}

func (r *reviewCommand) run(cmd *cobra.Command, args []string) error {
	dirs, err := r.projectsIn(cmd, args)
	if err != nil {
		return err
	}
	if dirs == nil {
		return r.withReview(cmd, args, func(review *project.Review) error {
			err := r.writeReports(r.outputs, func(w io.Writer, format string, options report.Options) error {
				return report.Review(w, format, review, options)
			})
			return worstOf(err, verdictOf(review))
		})
	}
	root := r.project
	var reviews []report.ProjectReview
	outcome := r.inEach(dirs, func(dir string) error {
		return r.withReview(cmd, nil, func(review *project.Review) error {
			reviews = append(reviews, report.ProjectReview{Dir: dir, Review: review})
			return verdictOf(review)
		})
	})
	if len(reviews) == 0 {
		return outcome
	}
	if cmd.Flags().Changed("base") {
		deleted, err := root.ReviewDeleted(projectsFolder(args), dirs, r.base, r.diffFlags.options())
		outcome = worstOf(outcome, err)
		for _, dir := range slices.Sorted(maps.Keys(deleted)) {
			r.Notef("The project %s is gone. A toolcrib.yaml in the working directory can accept that.", dir)
			reviews = append(reviews, report.ProjectReview{Dir: dir, Review: deleted[dir]})
			outcome = worstOf(outcome, verdictOf(deleted[dir]))
		}
	}
	err = r.writeReports(r.outputs, func(w io.Writer, format string, options report.Options) error {
		return report.Reviews(w, format, reviews, options)
	})
	return worstOf(outcome, err)
}

// withReview reviews the sources in args, and hands the review to use.
func (r *reviewCommand) withReview(cmd *cobra.Command, args []string, use func(*project.Review) error) error {
	check := func(old *project.Base, now *catalog.Catalog) error {
		if err := r.spareReports(r.outputs, r.project.Inputs(now), r.lint.Baseline); err != nil {
			return err
		}
		options := project.ReviewOptions{
			Lint: *r.lint, Diff: r.diffFlags.options(), FailOn: lint.Severity(r.failOnFinding),
		}
		review, err := r.project.Review(old, now, options)
		if err != nil {
			return err
		}
		return use(review)
	}
	if cmd.Flags().Changed("base") {
		return r.withBase(cmd, args, r.base, r.sources, check)
	}
	return r.withCatalog(cmd, args, r.sources, func(now *catalog.Catalog) error { return check(nil, now) })
}

func verdictOf(review *project.Review) error {
	if review.Fails() {
		return errGateFailed
	}
	return nil
}
