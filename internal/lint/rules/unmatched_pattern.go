package rules

import "github.com/toolcrib/toolcrib/internal/lint"

var _ = register(&lint.Rule{
	ID: "unmatched-pattern", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A pattern under `tools` or `routes` in the config matches no tool.",
		Why: "After a typo or a rename, the tool that the pattern was meant to guard has no scopes or is no " +
			"longer denied. `index build` therefore refuses such a pattern.",
		Config: "tools:\n  - {match: shop/refund_*, scopes: [refunds:write]}\n",
		Bad:    "- {name: create_refund, inputSchema: {type: object}}\n",
		Good:   "- {name: refund_create, inputSchema: {type: object}}\n",
	},
	Catalog: func(p *lint.Pass) {
		for _, unmatched := range p.Catalog.Unmatched {
			if unmatched.Mistaken {
				p.ReportConfig(unmatched.At, "%q matches no tool", unmatched.Pattern).WithDetail(unmatched.Pattern).
					WithHelp("correct or delete it; a pattern is SERVER/NAME, in which * matches anything")
			}
		}
	},
})
