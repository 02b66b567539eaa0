package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/internal/suggest"
	"github.com/toolcrib/toolcrib/internal/term"
	"github.com/toolcrib/toolcrib/report"
	"github.com/toolcrib/toolcrib/tokencount"
)

var _ = register("", newTokensCommand)

// Unless --top or --all asks for more, this many tools are broken down.
const defaultBreakdowns = 3

type tokensCommand struct {
	*app
	sources *sourceFlags
	format  *string
	model   string
	top     int
	all     bool
	window  int
	limits  tokencount.Budgets
}

func newTokensCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tokens [SOURCE...]",
		Short: "Show what the tools cost in tokens, why, and how to pay less",
		Long: `Show what the tools cost in tokens, why, and how to pay less.

o200k and cl100k count each tool's JSON exactly. claude, openai and openai-cl100k
estimate what the provider bills, and are marked with ~. The default view shows
o200k with the claude and openai estimates beside it.

Going over a budget, from these flags or the config, exits 1.`,
		Example: `  toolcrib tokens tools.json
  toolcrib tokens --client claude-code
  toolcrib tokens --model claude --max-total 20000 --max-tool 1500`,
	}
	t := &tokensCommand{app: a, sources: addSourceFlags(cmd), format: addFormatFlag(cmd, "csv", "markdown")}
	addChoiceFlag(cmd, &t.model, "model", "how to count", tokencount.Models()...)
	flags := cmd.Flags()
	flags.IntVar(&t.top, "top", 8, "show the `N` costliest servers, tools and routes")
	flags.BoolVar(&t.all, "all", false, "show every server, tool and route")
	flags.IntVar(&t.window, "context-window", tokencount.DefaultContextWindow, "compare costs with a window of `N` tokens")
	flags.IntVar(&t.limits.Tool, "max-tool", 0, "the budget of any one tool, in `TOKENS`")
	flags.IntVar(&t.limits.Server, "max-server", 0, "the budget of any one server, in `TOKENS`")
	flags.IntVar(&t.limits.Total, "max-total", 0, "the budget of the whole catalog, in `TOKENS`")
	flags.StringToIntVar(&t.limits.Routes, "max-route", nil, "the budget of a route, as `ROUTE=TOKENS`; may be repeated")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range []string{"top", "context-window", "max-tool", "max-server", "max-total"} {
			if value, _ := flags.GetInt(name); flags.Changed(name) && value < 1 {
				return fmt.Errorf("--%s must be 1 or more, not %d", name, value)
			}
		}
		budgets, err := t.budgets()
		if err != nil {
			return err
		}
		options := tokencount.Options{Model: tokencount.Model(t.model), ContextWindow: t.window, Client: t.sources.client, Budgets: budgets}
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
		return a.withCatalog(cmd, args, t.sources, func(c *catalog.Catalog) error { return t.audit(c, options) })
	}
	return cmd
}

// budgets returns the flags' limits, and those of the config that no flag replaces.
// They stay apart because --model says how the flags count, and must not change what the config's limits mean.
func (t *tokensCommand) budgets() ([]tokencount.Budgets, error) {
	settings, err := t.config()
	if err != nil {
		return nil, err
	}
	flagged, configured := t.limits, settings.Budgets
	flagged.Model = cmp.Or(tokencount.Model(t.model), configured.Model)
	if flagged.Tool > 0 {
		configured.Tool = 0
	}
	if flagged.Server > 0 {
		configured.Server = 0
	}
	if flagged.Total > 0 {
		configured.Total = 0
	}
	configured.Routes = maps.Clone(configured.Routes)
	for _, route := range slices.Sorted(maps.Keys(flagged.Routes)) {
		if _, known := settings.Routes[route]; !known {
			return nil, fmt.Errorf("--max-route: %w", suggest.Unknown("route", route, slices.Sorted(maps.Keys(settings.Routes))))
		}
		if flagged.Routes[route] < 1 {
			return nil, fmt.Errorf("--max-route must be 1 or more, not %d", flagged.Routes[route])
		}
		delete(configured.Routes, route)
	}
	return []tokencount.Budgets{flagged, configured}, nil
}

func (t *tokensCommand) audit(c *catalog.Catalog, options tokencount.Options) error {
	progress := term.StartProgress(t.stderr, "counting "+term.Count(len(c.Tools), "tool"))
	audit := tokencount.Run(c, options)
	progress.Stop()
	if err := report.Tokens(t.stdout, *t.format, audit, report.TokenOptions{Palette: term.PaletteFor(t.stdout), Top: t.top}); err != nil {
		return err
	}
	// These formats go to a file or a program, where a person would not see why the run failed.
	if *t.format == "json" || *t.format == "csv" {
		fmt.Fprint(t.stderr, report.TokenProblems(audit, report.TokenOptions{Palette: term.PaletteFor(t.stderr), Top: t.top}))
	}
	if len(audit.Overruns) > 0 {
		return errGateFailed
	}
	return nil
}
