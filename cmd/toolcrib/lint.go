package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/project/stale"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("", newLintCommand) }

// addLintFlags adds the flags of every command that lints.
func addLintFlags(a *app, cmd *cobra.Command) *project.LintOptions {
	var flags project.LintOptions
	cmd.Flags().StringSliceVar(&flags.Targets, "target", nil,
		"the APIs and hosts whose limits apply, as `NAME,...` (default: the config's, else anthropic,openai)")
	cmd.Flags().StringVar(&flags.Baseline, "baseline", "",
		"leave out the findings accepted in `FILE` (default: the config's, else "+project.DefaultBaseline+")")
	cmd.Flags().StringArrayVar(&flags.Sources, "sources", nil,
		"the source files that define the tools, as a `GLOB` or a directory; may be repeated (default: the "+
			"config's, else the project's)")
	addNotesFlag(a, cmd)
	return &flags
}

type lintCommand struct {
	*app
	options       *project.LintOptions
	outputs       *outputFlags
	failOn        string
	writeBaseline bool
	fix, diff     bool
	unsafeFixes   bool
	watching      bool
}

func newLintCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint [SOURCE...]",
		Short: "Find what will confuse a model, break a client or do harm",
		Example: `  toolcrib lint tools.json
  toolcrib lint --target cursor,gemini -- npx -y @modelcontextprotocol/server-filesystem .
  toolcrib lint --pull --fix
  toolcrib lint --watch -- python server.py
  toolcrib lint --report sarif=lint.sarif --report junit=lint.xml`,
	}
	sources := addSourceFlags(cmd)
	sources.forLint = true
	l := &lintCommand{app: a, options: addLintFlags(a, cmd), outputs: addOutputFlags(cmd, report.LintFormatNames())}
	addFailOnFlag(cmd, &l.failOn, "a finding")
	a.addFreshFlag(cmd)
	sources.addPullFlag(cmd)
	cmd.Flags().BoolVar(&l.watching, "watch", false, "run as with --pull, and again each time a project file is saved")
	cmd.Flags().StringSliceVar(&l.options.Select, "select", nil, "report and fix only these rules, as `RULE,...`")
	cmd.Flags().StringSliceVar(&l.options.Skip, "ignore", nil, "neither report nor fix these rules, as `RULE,...`")
	cmd.Flags().BoolVar(&l.options.NoBaseline, "no-baseline", false, "also report and fix what the baseline accepts")
	cmd.Flags().BoolVar(&l.writeBaseline, "write-baseline", false,
		"accept today's findings by writing them to the baseline")
	cmd.Flags().BoolVar(&l.fix, "fix", false,
		"make the safe fixes in manifests, OpenAPI files and source code, and report what is left")
	cmd.Flags().BoolVar(&l.diff, "diff", false, "print what --fix would change, and exit 1 if there is anything to fix")
	cmd.Flags().BoolVar(&l.unsafeFixes, "unsafe-fixes", false,
		"with --fix or --diff, also make the fixes that you should review, such as renames")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		action, err := l.action()
		if err != nil {
			return err
		}
		if !l.fix && !l.diff {
			sources.inTurnWithin = checkingAllowance
		}
		dirs, err := a.projectsIn(cmd, args)
		if err != nil {
			return err
		}
		if dirs != nil {
			return l.inProjects(cmd, dirs, sources, action)
		}
		once := func() error {
			return a.withCatalog(cmd, args, sources, func(c *catalog.Catalog) error { return action(cmd.Context(), c) })
		}
		if l.watching {
			sources.pull = true
			return a.watch(cmd, args, sources, once)
		}
		return once()
	}
	return cmd
}

type lintAction func(context.Context, *catalog.Catalog) error

// action returns what the flags ask for.
func (l *lintCommand) action() (lintAction, error) {
	const noFindings = " reports no findings, so it takes no --report, and only text or json for --format"
	wantsFindings := len(l.outputs.files) > 0 || *l.outputs.format != "text" && *l.outputs.format != "json"
	switch {
	case l.unsafeFixes && !l.fix && !l.diff:
		return nil, errors.New("--unsafe-fixes goes with --fix, or with --diff to see them first")
	case l.watching && (l.fix || l.writeBaseline):
		return nil, errors.New("--watch changes no file, so it does not go with --fix or --write-baseline")
	case l.options.NoBaseline && (l.writeBaseline || l.options.Baseline != ""):
		return nil, errors.New("--no-baseline does not go with --baseline or --write-baseline")
	case slices.Contains(l.options.Select, stale.Rule.ID) || slices.Contains(l.options.Skip, stale.Rule.ID):
		return nil, errors.New(stale.Rule.ID + " is always checked; to bring a snapshot up to date, run: toolcrib pull")
	case l.writeBaseline && (l.fix || l.diff):
		return nil, errors.New(
			"--write-baseline does not go with --fix or --diff: fix first, and then accept what is left")
	case l.writeBaseline && wantsFindings:
		return nil, errors.New("--write-baseline" + noFindings)
	case l.diff && wantsFindings:
		return nil, errors.New("--diff" + noFindings)
	case l.writeBaseline:
		return l.accept, nil
	case l.diff:
		return l.preview, nil
	}
	return l.check, nil
}

func (l *lintCommand) preview(_ context.Context, c *catalog.Catalog) error {
	plan, err := l.project.PlanFixes(c, *l.options, l.unsafeFixes)
	if err != nil {
		return err
	}
	if err := report.FixPlan(l.stdout, *l.outputs.format, plan, l.colours); err != nil {
		return err
	}
	l.Notef("%s", report.PreviewOutcome(plan))
	if l.noteStale(c) || len(plan.Files) > 0 {
		return errGateFailed
	}
	return nil
}

// applyFixes returns the findings that are left.
func (l *lintCommand) applyFixes(ctx context.Context, c *catalog.Catalog) (*lint.Result, error) {
	plan, err := l.project.PlanFixes(c, *l.options, l.unsafeFixes)
	if err != nil {
		return nil, err
	}
	if err := l.project.WriteFixes(ctx, plan); err != nil {
		return nil, err
	}
	for _, line := range report.FixOutcome(plan) {
		l.Notef("%s", line)
	}
	return plan.Left, nil
}

// inProjects runs an action in each project of a folder, and reports all their findings together.
func (l *lintCommand) inProjects(cmd *cobra.Command, dirs []string, sources *sourceFlags, action lintAction) error {
	reportsFindings := !l.writeBaseline && !l.diff
	if l.watching || !reportsFindings && *l.outputs.format != "text" {
		return errors.New("--watch, and JSON from --diff or --write-baseline, are for one project; name its folder")
	}
	all := &lint.Result{}
	if reportsFindings {
		action = func(ctx context.Context, c *catalog.Catalog) error {
			result, err := l.findings(ctx, c)
			if result != nil {
				all.Add(result, l.project.FailOn(lint.Severity(l.failOn)))
			}
			return err
		}
	}
	err := l.inEach(dirs, func(string) error {
		return l.withCatalog(cmd, nil, sources, func(c *catalog.Catalog) error { return action(cmd.Context(), c) })
	})
	if all.Tools == 0 {
		return err
	}
	return worstOf(err, l.show(all))
}

func (l *lintCommand) check(ctx context.Context, c *catalog.Catalog) error {
	result, ruleFailure := l.findings(ctx, c)
	if result == nil {
		return ruleFailure
	}
	return worstOf(ruleFailure, l.show(result))
}

// findings returns those of the other rules too, if one rule fails.
func (l *lintCommand) findings(ctx context.Context, c *catalog.Catalog) (*lint.Result, error) {
	if err := l.spareReports(l.outputs, l.project.Inputs(c), l.options.Baseline); err != nil {
		return nil, err
	}
	if l.fix {
		return l.applyFixes(ctx, c)
	}
	return l.project.Lint(c, *l.options)
}

func (l *lintCommand) show(result *lint.Result) error {
	failOn := l.project.FailOn(lint.Severity(l.failOn))
	err := l.writeReports(l.outputs, func(w io.Writer, format string, options report.Options) error {
		options.FailOn = failOn
		return report.Lint(w, format, result, options)
	})
	if err == nil && result.Fails(failOn) {
		return errGateFailed
	}
	return err
}

func (l *lintCommand) accept(ctx context.Context, c *catalog.Catalog) error {
	l.noteStale(c)
	path, accepted, err := l.project.WriteBaseline(ctx, c, *l.options)
	if err != nil {
		return err
	}
	return printResult(l.console, *l.outputs.format, struct {
		Path      string `json:"path"`
		Baselined int    `json:"baselined"`
	}{path, accepted}, fmt.Sprintf("Accepted %s in %s.\n", term.Count(accepted, "finding"), term.Line(path)))
}
