package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "no-boundary", Severity: lint.Note, OptIn: true,
	Doc: lint.Doc{
		Summary: "A description says neither when to use the tool nor what it does not do.",
		Why: "In a large catalog, the sentence that rules a tool out prevents more wrong calls than the one " +
			"that describes it.",
		Bad: "- name: cancel_order\n  description: Cancel an order and release its stock.\n" +
			"  inputSchema: {type: object}\n",
		Good: "- name: cancel_order\n" +
			"  description: Cancel an order and release its stock. It does not refund a payment.\n" +
			"  inputSchema: {type: object}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if prose.IsBlank(t.Description) || prose.IsPlaceholder(t.Description) || prose.StatesBoundary(t.Description) {
			return
		}
		for _, r := range referencesOf.Of(p, t) {
			if r.in.Parent() == t.Definition && r.Text != t.Name && toolsByName.Of(p)[r.Text] != nil {
				return
			}
		}
		p.Report(t, t.At("description"), "the description of %s states no boundary", quoteCut(t.Name)).
			WithHelp("say when to use it, what it does not do, or which tool to use instead")
	},
})
