package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "non-object-schema", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A schema lacks `\"type\": \"object\"` at its root, or a top-level property is `true` or `false`.",
		Why: "Every revision of MCP requires an input schema to have the type `object`. If one does not, clients " +
			"refuse the server's whole list of tools. Revision 2026-07-28 allows other output schemas and boolean " +
			"properties, but current official clients still refuse the list.",
		Bad:  "- name: list_orders\n  inputSchema:\n    properties: {status: {type: string}}\n",
		Good: exampleSchema("properties: {status: {type: string}}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		const olderClients = "official clients refuse the whole list of tools, though revision 2026-07-28 allows it"
		if t.Server.NoSchemas {
			return
		}
		if finding := reportRootType(p, t, t.InputSchema); finding != nil {
			finding.Message += ": clients refuse the whole list of tools"
		}
		if finding := reportRootType(p, t, t.OutputSchema); finding != nil {
			finding.Message += ": " + olderClients
		}
		for _, s := range checkedSchemas.Of(p, t).both() {
			for _, property := range s.root.Get("properties").Members() {
				if property.Is(document.Bool) && !s.faulted[property] {
					p.Report(t, property, "the schema of %s is %s, not an object: %s",
						schema.Quote(property.Key), property.Text, olderClients).
						WithHelp("in place of true, write an object with the value's type; in place of false, " +
							"delete the property")
				}
			}
		}
	},
})

func reportRootType(p *lint.Pass, t *catalog.Tool, root *document.Node) *lint.Finding {
	declared := root.Get("type")
	if !root.Is(document.Object) {
		return nil
	}
	shape := misshapen(root)
	switch {
	case shape == validatorDump:
		return p.Report(t, root, "%s is %s, not a JSON Schema", root.Key, shape).
			WithHelp("convert it first, as with Zod's toJSONSchema")
	case shape == bareProperties:
		return p.Report(t, root, "%s is %s, not a schema of type object", root.Key, shape).
			WithHelp(`wrap it: {"type": "object", "properties": {…}}`)
	case shape == sampleValues:
		return p.Report(t, root, "%s has no JSON Schema keyword, and looks like %s", root.Key, shape).
			WithHelp(`describe each value under "properties": {"type": "object", "properties": {"id": {"type": ` +
				`"string"}}}`)
	case len(root.Members()) == 1 && root.Get("$schema") != nil:
		return p.Report(t, root, `%s has nothing but "$schema"`, root.Key).
			WithHelp("its type and properties were lost on the way; zod-to-json-schema does that to a Zod 4 schema, " +
				"which needs Zod's own toJSONSchema")
	case declared.Str() == "object":
		return nil
	case declared == nil && len(root.Members()) == 0:
		return p.Report(t, root, `%s is empty, without "type": "object"`, root.Key).
			WithHelp("write %s", emptyInputSchema)
	case declared == nil:
		return p.Report(t, root, `%s lacks "type": "object"`, root.Key).WithHelp(`add "type": "object" at its root`)
	case slices.Contains(schema.TypeNames(), declared.Str()):
		return p.Report(t, declared, `the type of %s is %s, not "object"`, root.Key,
			schema.Brief(declared)).WithHelp("make the value a property of an object")
	}
	return p.Report(t, declared, `the type of %s is %s, not "object"`, root.Key, schema.Brief(declared)).
		WithHelp(`write "type": "object"`)
}
