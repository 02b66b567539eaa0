package rules

import (
	"errors"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

var _ = register(&lint.Rule{
	ID: "invalid-governance", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool's `_meta.toolcrib` cannot be read.",
		Why: "A misspelt key would drop the scope or tenant limit that it was meant to set, so `index build` " +
			"refuses the tool.",
		Bad:  "- name: get_order\n  inputSchema: {type: object}\n  _meta: {toolcrib: {scope: [orders:read]}}\n",
		Good: "- name: get_order\n  inputSchema: {type: object}\n  _meta: {toolcrib: {scopes: [orders:read]}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if fault, ok := errors.AsType[*document.Error](t.Governance.Invalid); ok {
			p.Report(t, t.At("_meta", "toolcrib"), "%s", fault.Message).
				WithHelp("it takes the keys of an entry under tools in toolcrib.yaml, except match")
		}
	},
})
