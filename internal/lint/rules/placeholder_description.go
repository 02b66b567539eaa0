package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "placeholder-description", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A description is a reminder to write one, a template's leftover, or what a generator says of any " +
			"HTTP operation.",
		Why: "Such text passes every check for a missing description, but tells the model no more than an empty " +
			"description would.",
		Bad: "- name: cancel_order\n  description: No description provided.\n  inputSchema: {type: object}\n",
		Good: "- name: cancel_order\n" +
			"  description: Cancel an order that has not shipped, and release its stock.\n" +
			"  inputSchema: {type: object}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if prose.IsPlaceholder(t.Description) {
			p.Report(t, t.At("description"), "the description of %s is a placeholder: %s", quoteCut(t.Name),
				quoteCut(t.Description)).WithHelp(whatToDescribe)
		} else if prose.IsHTTPBoilerplate(t.Description, nameOf(p, t)) {
			p.Report(t, t.At("description"), "the description of %s gives only its name, route or status codes: %s",
				quoteCut(t.Name),
				quoteCut(t.Description)).WithHelp("write a summary where the tool is generated from: %s",
				whatToDescribe).PartOf(repeated("http"))
		}
	},
})
