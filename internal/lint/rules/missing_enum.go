package rules

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "missing-enum", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A parameter's description lists its only values, but its schema has no `enum`.",
		Why: "Hosts and constrained decoding enforce the schema, not the prose, so a near miss such as `Open` or " +
			"`opened` reaches the server. A server gets one finding for all such parameters.",
		Bad:  exampleSchema("properties:\n  status: {type: string, description: 'Must be one of: open, paid.'}"),
		Good: exampleSchema("properties:\n  status: {type: string, enum: [open, paid]}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			holder := freeString(site.Node)
			if holder != nil && site.IsProperty() {
				checkChoices(p, t, site, holder)
			}
		}
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		return fmt.Sprintf("%s of %s list their only values in prose, and have no enum",
			term.Count(len(findings), "parameter"), term.Count(tools, "tool"))
	}),
})

// freeString returns the schema, or its branch beside null, that takes any string. Otherwise it returns nil.
func freeString(node *document.Node) *document.Node {
	branches := node.Get("anyOf").Elements()
	if len(branches) == 2 && schema.HasType(branches[1], "null") && node.Get("enum") == nil {
		node = branches[0]
	}
	if node.Get("type").Str() != "string" || node.HasAny("enum", "const", "pattern", "format", "anyOf", "oneOf") {
		return nil
	}
	return node
}

func checkChoices(p *lint.Pass, t *catalog.Tool, site *schema.Site, holder *document.Node) {
	for _, s := range statementsOn(t, site) {
		choices := prose.StatedChoices(s.text)
		// A default outside the list shows that the list is not whole.
		fallback := site.Node.Get("default").Str()
		if choices == nil || fallback != "" && !slices.Contains(choices, fallback) {
			continue
		}
		// "One of: email, phone" may say which other parameter to give.
		siblings := site.Node.Parent()
		if !slices.ContainsFunc(choices, func(choice string) bool { return siblings.Get(choice) == nil }) {
			continue
		}
		var values []*document.Node
		for _, choice := range choices {
			values = append(values, document.NewString(choice))
		}
		enum := document.NewArray(values...)
		f := p.Report(t, site.Node, "only the description of %s says that it takes %s",
			hosts.Subject(site), quoteFew(choices))
		f.WithHelp(`list the values in an "enum"; in Python, use a Literal`)
		// Calls that relied on a default of "" or null, or on another spelling, would be refused.
		f.UnsafeFix(setting(enum, append(holder.PathFrom(t.Definition), "enum")...), "add the enum %s",
			schema.Brief(enum))
		return
	}
}
