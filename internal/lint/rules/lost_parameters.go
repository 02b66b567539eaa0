package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "lost-parameters", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A description speaks of inputs, but the schema has none; or an object parameter admits only `{}`.",
		Why: "A generator that meets a type that it does not know, such as a refined zod object or a struct " +
			"with no exported fields, writes an empty object and no error. The model then calls the tool with nothing.",
		Bad: "- name: get_order\n  description: Get the order given by order_id.\n" +
			"  inputSchema: {type: object, properties: {}}\n",
		Good: "- name: get_order\n  description: Get the order given by order_id.\n" +
			"  inputSchema: {type: object, properties: {order_id: {type: string}}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		const help = "check what the generator was given; with zod, pass a plain object, from the version that the " +
			"SDK uses"
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			if !listsNothing(site.Node) {
				continue
			}
			isTool := func(identifier string) bool { return toolsByName.Of(p)[identifier] != nil }
			if site.Parent == nil {
				input := prose.NamedInput(t.Description, isTool)
				if input != "" {
					p.Report(t, site.Node, "the description says %s, but %s has no parameters",
						quoteCut(input), quoteCut(t.Name)).
						WithHelp(help).PartOf(repeated("root"))
				}
			} else if site.IsProperty() && site.Node.Get("additionalProperties").IsFalse() &&
				site.Node.Get("description") != nil &&
				!isBranchOrMarker(site) {
				p.Report(t, site.Node, "%s lists no properties and allows no others, so it can only be {}",
					hosts.Subject(site)).
					WithHelp("list its properties, or allow others; with zod, use a record").PartOf(repeated("nested"))
			}
		}
	},
})

func listsNothing(node *document.Node) bool {
	return schema.HasType(node, "object") && len(node.Get("properties").Members()) == 0 &&
		len(node.Get("additionalProperties").Members()) == 0 &&
		!node.HasAny("$ref", "anyOf", "oneOf", "allOf", "patternProperties") &&
		!slices.ContainsFunc(node.Members(), isStrayProperty)
}

// isBranchOrMarker reports whether an empty object may be meant, as where giving the property at all makes a choice.
func isBranchOrMarker(site *schema.Site) bool {
	description := strings.ToLower(site.Node.Get("description").Str())
	return site.Parent.Parent != nil || strings.Contains(description, "empty") || strings.Contains(description, "{}")
}
