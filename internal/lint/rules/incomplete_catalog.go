package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "incomplete-catalog", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "The file is one page of a longer list.",
		Why:     "The tools on later pages go unchecked and uncounted, and would be missing from a bundle.",
		Bad:     "tools:\n  - {name: get_order, inputSchema: {type: object}}\nnextCursor: page-2\n",
		Good: "tools:\n  - {name: get_order, inputSchema: {type: object}}\n" +
			"  - {name: list_orders, inputSchema: {type: object}}\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		if s.NextCursor != nil {
			p.ReportServer(s, s.NextCursor, "this page has a nextCursor, so %s has more tools than the file holds",
				s.Name).
				WithHelp("save every page with toolcrib pull")
		}
	},
})
