package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

func init() { register("", newTokensCommand) }

const (
	defaultTop = 8
	// Unless --top or --all asks for more, this many tools are broken down.
	defaultBreakdowns = 3
)

type tokensCommand struct {
	*app
	// failsAsStale says that the budgets were checked against a stale snapshot.
	failsAsStale bool
	sources      *sourceFlags
	format       *string
	model        string
	top          int
	all          bool
	window       int
	limits       tokencount.Budgets
}

func newTokensCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tokens [SOURCE... | BUNDLE]",
		Short: "Show what the tools cost in tokens, why, and how to pay less",
		Long: `Show what the tools cost in tokens, why, and how to pay less.

o200k and cl100k count each tool's JSON exactly. claude (Opus 5) and the other Claude
models count what Anthropic bills. openai and openai-cl100k are estimates, marked with ~.
Given a bundle or a caller, it counts the tools that a runtime would give the model.
Going over a budget, from these flags or the config, exits 1.

` + sourceHelp,
		Example: `  toolcrib tokens tools.json
  toolcrib tokens --client claude-code
  toolcrib tokens tools.crib --route support --role clerk --model claude-sonnet-4-6
  toolcrib tokens --model claude --max-total 20000 --max-tool 1500`,
	}
	t := &tokensCommand{
		app: a, top: defaultTop, sources: addSourceFlags(cmd), format: addFormatFlag(cmd, "csv", "markdown"),
	}
	addModelFlag(cmd, &t.model, "token_model, or o200k with claude and openai beside it")
	addWindowFlag(cmd, &t.window)
	addCountFlag(cmd, &t.top, "top", "k", "show the `N` costliest servers, tools and routes")
	addCountFlag(cmd, &t.limits.Tool, "max-tool", "", "exit 1 if a tool costs more than `N` tokens")
	addCountFlag(cmd, &t.limits.Server, "max-server", "", "exit 1 if a server costs more than `N` tokens")
	addCountFlag(cmd, &t.limits.Total, "max-total", "", "exit 1 if the whole catalog costs more than `N` tokens")
	flags := cmd.Flags()
	flags.BoolVar(&t.all, "all", false, "show every server, tool and route")
	flags.Var((*routeLimits)(&t.limits.Routes), "max-route",
		"exit 1 if a route costs more than N tokens; may be repeated")
	flags.Var((*routeLimits)(&t.limits.Lazy), "max-lazy",
		"exit 1 if a route's pinned tools and costliest search cost more than N tokens")
	caller := addCallerFlags(cmd)
	a.addFreshFlag(cmd)
	t.sources.addPullFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := project.TokenOptions{Limits: t.limits}
		options.Model = tokencount.Model(t.model)
		options.ContextWindow = t.window
		options.Client = t.sources.client
		switch {
		case t.all:
			t.top, options.Breakdowns = math.MaxInt, math.MaxInt
		case *t.format == "json" || *t.format == "csv":
			options.Breakdowns = math.MaxInt
		case flags.Changed("top"):
			options.Breakdowns = t.top
		default:
			options.Breakdowns = defaultBreakdowns
		}
		if slices.ContainsFunc([]string{"route", "role", "scope", "tenant", "user"}, flags.Changed) {
			options.Caller = caller
		}
		return t.run(cmd, args, options)
	}
	return cmd
}

func (t *tokensCommand) run(cmd *cobra.Command, args []string, options project.TokenOptions) error {
	settings, err := t.config()
	if err != nil {
		return err
	}
	cmp.Or(options.Model, settings.TokenModel).Preload()
	isBundle := len(args) == 1 && cmd.ArgsLenAtDash() < 0 && project.IsBundle(args[0])
	switch {
	case options.Client != "" && (isBundle || options.Caller != nil):
		return errors.New("--client prices a host's own servers, so it takes no bundle and no caller")
	case isBundle && t.sources.pull:
		return errors.New("--pull lists servers, so it takes no bundle")
	case isBundle:
		return t.show(t.project.BundleTokens(args[0], options))
	}
	t.sources.inTurnWithin = checkingAllowance
	dirs, err := t.projectsIn(cmd, args)
	if err != nil {
		return err
	}
	if dirs != nil {
		return t.inProjects(cmd, dirs, options)
	}
	return t.withCatalog(cmd, args, t.sources, func(c *catalog.Catalog) error { return t.show(t.audit(c, options)) })
}

func (t *tokensCommand) audit(c *catalog.Catalog, options project.TokenOptions) (*tokencount.Audit, error) {
	isGate := options.Limits.HasLimit() || t.project.Config.Budgets.HasLimit()
	t.failsAsStale = t.noteStale(c) && isGate
	return t.project.Tokens(c, options)
}

func (t *tokensCommand) inProjects(cmd *cobra.Command, dirs []string, options project.TokenOptions) error {
	var audits []report.ProjectAudit
	outcome := t.inEach(dirs, func(dir string) error {
		return t.withCatalog(cmd, nil, t.sources, func(c *catalog.Catalog) error {
			audit, err := t.audit(c, options)
			if err != nil {
				return err
			}
			audits = append(audits, report.ProjectAudit{Dir: dir, Audit: audit, Stale: t.failsAsStale})
			return t.judge(audit)
		})
	})
	if len(audits) == 0 {
		return outcome
	}
	shown := report.TokenOptions{Palette: t.colours, Top: t.top}
	return worstOf(outcome, report.Audits(t.stdout, *t.format, audits, shown))
}

func (t *tokensCommand) show(audit *tokencount.Audit, err error) error {
	if err != nil {
		return err
	}
	shown := report.TokenOptions{Palette: t.colours, Top: t.top, Stale: t.failsAsStale}
	if err := report.Tokens(t.stdout, *t.format, audit, shown); err != nil {
		return err
	}
	return t.judge(audit)
}

func (t *tokensCommand) judge(audit *tokencount.Audit) error {
	// These formats go to a file or a program, where a person would not see why the run failed.
	if *t.format == "json" || *t.format == "csv" {
		fmt.Fprint(t.stderr, report.TokenProblems(audit, report.TokenOptions{Palette: t.stderrColours, Top: t.top}))
	}
	if len(audit.Overruns) > 0 || t.failsAsStale {
		return errGateFailed
	}
	return nil
}

// routeLimits is the flag --max-route or --max-lazy.
type routeLimits map[string]int

func (r *routeLimits) String() string { return "" }
func (r *routeLimits) Type() string   { return "ROUTE=N" }

func (r *routeLimits) Set(text string) error {
	if *r == nil {
		*r = routeLimits{}
	}
	for pair := range strings.SplitSeq(text, ",") {
		route, number, found := strings.Cut(pair, "=")
		if !found {
			return fmt.Errorf("give ROUTE=N, not %q", pair)
		}
		var limit count
		if err := limit.Set(number); err != nil {
			return err
		}
		(*r)[route] = int(limit)
	}
	return nil
}
