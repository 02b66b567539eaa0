package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "untyped-parameter", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A parameter does not say what type of value it takes.",
		Why: "Without a type, clients and models send numbers, lists and objects as strings, and the server " +
			"refuses the call. Nested properties are reported only for a target that refuses them.",
		Bad:  exampleSchema("properties:\n  limit: {description: The most orders to return.}"),
		Good: exampleSchema("properties:\n  limit: {type: integer, description: The most orders to return.}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		s := &checkedSchemas.Of(p, t).input
		for _, site := range s.sites {
			node := site.Node
			if !site.IsProperty() || !node.Is(document.Object) || isTyped(node) {
				continue
			}
			harm := hosts.HarmOf(p.Hosts, hosts.UntypedProperty)
			if len(harm) == 0 && (site.Parent.Parent != nil || node.HasAny("enum", "const", "not")) ||
				misspellsType(node) {
				continue
			}
			help := `add a "type"; if the value can have several, list them`
			name := impliedType(node)
			if name != "" {
				help = fmt.Sprintf(`add "type": %q`, name)
			}
			p.Report(t, node, "%s has no type", schema.Quote(node.Key)).WithHelp("%s", help).Hurting(harm)
		}
	},
})

// isTyped takes a reference or a union for a type, except the union of anything and null that stands for an optional
// Any.
func isTyped(node *document.Node) bool {
	if node.HasAny("type", "$ref", "$dynamicRef", "oneOf", "allOf") {
		return true
	}
	union := node.Get("anyOf")
	isAnything := func(branch *document.Node) bool { return branch.Is(document.Object) && len(branch.Members()) == 0 }
	isOptionalAny := len(union.Elements()) == 2 && isAnything(union.Child("0")) &&
		schema.HasType(union.Child("1"), "null")
	return union != nil && !isOptionalAny
}

func misspellsType(node *document.Node) bool {
	return slices.ContainsFunc(node.Members(), func(member *document.Node) bool {
		return meantKeyword(member, node) == "type"
	})
}

func impliedType(node *document.Node) string {
	switch {
	case node.Get("properties") != nil:
		return "object"
	case node.Get("items") != nil:
		return "array"
	}
	sample := cmp.Or(node.Get("const"), node.Get("enum").Child("0"), node.Get("default"))
	if !sample.Is(document.Null) {
		return schema.TypeOf(sample)
	}
	return ""
}
