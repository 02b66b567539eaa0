package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

var _ = register(&lint.Rule{
	ID: "over-budget", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool, a server, a route or the whole catalog costs more tokens than the config's `budgets` allow.",
		Why: "Definitions are sent with every request, so they are paid for each time and leave less room for " +
			"the work. `toolcrib tokens` shows where the tokens go.",
		Config: "budgets: {tool: 40}\n",
		Bad: "- name: get_order\n  description: >-\n    This powerful and flexible tool can be used whenever " +
			"you would like to retrieve,\n" +
			"    fetch or look up all of the details of one single order, such as its lines and its total.\n" +
			"  inputSchema: {type: object, properties: {}}\n",
		Good: "- name: get_order\n  description: Get one order, with its lines and total.\n  inputSchema: " +
			"{type: object, properties: {}}\n",
	},
	Catalog: func(p *lint.Pass) {
		for _, overrun := range p.Budgets.Check(p.Catalog) {
			var finding *lint.Finding
			costliest := overrun.Tools[0]
			switch overrun.Scope {
			case tokencount.ScopeTool:
				finding = p.Report(costliest, costliest.At(), "%s", overrun.Message)
			case tokencount.ScopeServer:
				finding = p.ReportServer(costliest.Server, costliest.Server.List, "%s", overrun.Message)
			default:
				finding = reportAtBudget(p, &overrun)
			}
			finding.WithAmount(overrun.Tokens, string(overrun.Model)+" tokens").WithHelp("%s", overrun.Help)
		}
	},
})

// reportAtBudget points at the limit in the config, since a route or a total has no place in any catalog.
func reportAtBudget(p *lint.Pass, overrun *tokencount.Overrun) *lint.Finding {
	path, detail := []string{"budgets", "total"}, "total"
	switch overrun.Scope {
	case tokencount.ScopeRoute:
		path = []string{"budgets", "routes", overrun.Name}
		detail = "route " + overrun.Name
	case tokencount.ScopeLazy:
		path = []string{"budgets", "lazy", overrun.Name}
		detail = "lazy " + overrun.Name
	}
	// The limit may also be in a file that the config extends.
	if p.ConfigFile == nil || p.ConfigFile.Roots[0].Get(path...) == nil {
		return p.ReportCatalog("%s", overrun.Message).WithDetail(detail)
	}
	at := p.ConfigFile.Position(p.ConfigFile.Roots[0].Get(path...))
	return p.ReportConfig(at, "%s", overrun.Message).WithDetail(detail)
}
