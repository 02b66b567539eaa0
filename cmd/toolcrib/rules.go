package main

import (
	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("", newRulesCommand) }

func newRulesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rules [ID]",
		Short:   "List the lint rules, or explain one",
		Example: "  toolcrib rules\n  toolcrib rules vague-name",
		Args:    wantArgs(0, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return rules.All().IDs(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	format := addFormatFlag(cmd, "markdown")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		shown := rules.All()
		if len(args) == 1 {
			if shown = []*lint.Rule{rules.All().Lookup(args[0])}; shown[0] == nil {
				return suggest.Unknown("rule", args[0], rules.All().IDs())
			}
		}
		switch {
		case *format == "json":
			return report.RulesJSON(a.stdout, shown)
		case *format == "markdown":
			return report.RulesMarkdown(a.stdout, shown)
		case len(args) == 1:
			return report.RuleText(a.stdout, shown[0], a.colours)
		}
		return report.RulesText(a.stdout, shown, a.colours)
	}
	return cmd
}
