package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "dead-branch", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A branch of a union, or a parameter, can match no value.",
		Why: "zod-to-json-schema writes an optional value as a union with `{\"not\": {}}`, and other generators " +
			"leave branches whose type the enclosing schema does not allow. Such branches cost tokens, and several " +
			"APIs refuse a whole request that contains one (cloudflare/mcp-server-cloudflare#378).",
		Bad:  exampleSchema("properties:\n  status: {anyOf: [{not: {}}, {type: string}]}"),
		Good: exampleSchema("properties:\n  status: {type: string}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			switch {
			case site.Keyword == "anyOf" || site.Keyword == "oneOf" || site.Keyword == "allOf":
				cause := whyDead(site)
				if cause != "" {
					p.Report(t, site.Node, "a branch of %s can match nothing, as %s", hosts.Subject(site), cause).
						WithHelp("%s", deadBranchHelp(site)).PartOf(repeated(cause))
				}
			case site.IsProperty() && site.Parent.Parent == nil && refusesAll(site.Node):
				p.Report(t, site.Node, `%s can have no value, as it is {"not": {}}`, hosts.Subject(site)).
					WithHelp("delete the parameter").PartOf(repeated("parameter"))
			}
		}
	},
})

func refusesAll(node *document.Node) bool {
	not := node.Get("not")
	return not.IsTrue() || not.Is(document.Object) && len(not.Members()) == 0
}

// whyDead says why no value can match a branch, or returns "".
func whyDead(branch *schema.Site) string {
	node := branch.Node
	switch {
	case refusesAll(node):
		return `it is {"not": {}}`
	case node.IsFalse():
		return "it is false"
	case typesExclude(node, branch.Parent.Node):
		return "the schema around it has another type"
	}
	// Only the first few are compared, so that the work stays linear.
	const mostCompared = 32
	siblings := node.Parent().Elements()
	for _, earlier := range siblings[:min(len(siblings), mostCompared)] {
		switch {
		case earlier == node:
			return ""
		case branch.Keyword == "allOf" && typesExclude(node, earlier):
			return `an earlier member of "allOf" has another type`
		case branch.Keyword == "oneOf" && document.Equal(node, earlier):
			return `"oneOf" has it twice and allows only one match`
		}
	}
	return ""
}

// typesExclude reports whether two schemas both give types, and no value has a type of each.
func typesExclude(a, b *document.Node) bool {
	own := schema.Types(a)
	if len(own) == 0 || b.Get("type") == nil || a.Get("nullable") != nil || b.Get("nullable") != nil {
		return false
	}
	return !slices.ContainsFunc(own, func(name string) bool {
		isNumeric := name == "integer" || name == "number"
		return schema.HasType(b, name) || isNumeric && (schema.HasType(b, "integer") || schema.HasType(b, "number"))
	})
}

func deadBranchHelp(branch *schema.Site) string {
	if refusesAll(branch.Node) {
		return "delete the branch; with zod 3, call .optional() once and last, or use .nullish()"
	}
	return "delete the branch, or correct the types"
}
