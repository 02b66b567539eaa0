package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "missing-description", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A tool has no description, or a blank one.",
		Why: "The model has only the name to go on, and a search over descriptions cannot find the tool. An " +
			"empty description is an error if a target refuses empty descriptions.",
		Bad: "- name: cancel_order\n  inputSchema: {type: object}\n",
		Good: "- name: cancel_order\n  description: Cancel an order that has not shipped, and release its stock.\n" +
			"  inputSchema: {type: object}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		help := forSource(t, "", "give the operation a summary: ") + whatToDescribe
		// A tool with no name, or a description that is no string, is malformed, which is worse.
		text := t.Definition.Get("description")
		switch {
		case t.Name == "":
		case text == nil:
			p.Report(t, t.At(), "%s has no description", quoteCut(t.Name)).WithHelp("%s", help).
				Hurting(hosts.HarmOf(p.Hosts, hosts.NoDescription))
		case text.Is(document.String) && prose.IsBlank(t.Description):
			f := p.Report(t, text, "the description of %s is blank", quoteCut(t.Name)).WithHelp("%s", help)
			harm := hosts.HarmOf(p.Hosts, hosts.NoDescription)
			if t.Description == "" {
				harm = append(harm, hosts.HarmOf(p.Hosts, hosts.EmptyDescription)...)
			}
			f.Hurting(harm)
		}
	},
})
