package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "echoed-name", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A description only repeats the tool's name.",
		Why: "The model learns nothing of what comes back, what else changes or when another tool is better, " +
			"and a search has no other words to match. A server gets one finding for all such tools.",
		Bad: "- name: cancel_order\n  description: Cancels an order.\n  inputSchema: {type: object}\n",
		Good: "- name: cancel_order\n  description: Cancel an order that has not shipped, and release its stock.\n" +
			"  inputSchema: {type: object}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		name := nameOf(p, t)
		if prose.Echoes(t.Description, name) && !prose.IsPlaceholder(t.Description) {
			p.Report(t, t.At("description"), "the description of %s only repeats its name", quoteCut(t.Name)).
				WithHelp("add what the name cannot say: what it returns, what else it changes, and when to use it")
		}
	},
	Cause: oncePerServer(func(_ []*lint.Finding, tools int) string {
		return fmt.Sprintf("the descriptions of %s only repeat the name", term.Count(tools, "tool"))
	}),
})
