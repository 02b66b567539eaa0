package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "malformed-tool", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An entry is not a Tool as MCP defines it: a required field is missing, or a field has the " +
			"wrong type.",
		Why: "The official SDKs decode a page of tools as a whole, so one mistyped field makes a client lose " +
			"every tool of the server. An optional field that is null also counts as mistyped, unless the file is a " +
			"dump of Python objects.",
		Bad: "- name: list_orders\n  inputSchema: {type: object, properties: {}}\n" +
			"  annotations: {readOnlyHint: \"true\"}\n",
		Good: "- name: list_orders\n  inputSchema: {type: object, properties: {}}\n" +
			"  annotations: {readOnlyHint: true}\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		for i, t := range s.Tools {
			if !t.Definition.Is(document.Object) {
				p.Report(t, t.Definition, "entry %d of the list is %s, not a tool", i+1, t.Definition.Kind()).
					WithHelp(`delete it, or write an object with "name" and "inputSchema"`).WithDetail(fmt.Sprint(i))
			}
		}
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		shape := toolShape{p, t}
		shape.checkRequired()
		shape.checkNulls()
		shape.want(t.Definition, document.String, "name", "title", "description")
		shape.want(t.Definition, document.Object, "inputSchema", "outputSchema", "annotations", "execution", "_meta")
		shape.want(t.Definition, document.Array, "icons")
		shape.want(t.Annotations, document.String, "title")
		shape.want(t.Annotations, document.Bool, hintKeys...)
		shape.wantOneOf(t.Definition.Get("execution", "taskSupport"), "forbidden", "optional", "required")
		for _, icon := range t.Definition.Get("icons").Elements() {
			shape.checkIcon(icon)
		}
	},
})

type toolShape struct {
	*lint.Pass
	tool *catalog.Tool
}

const emptyInputSchema = `{"type": "object", "properties": {}}`

func (s toolShape) checkRequired() {
	t := s.tool
	name := t.Definition.Get("name")
	if name == nil || name.Is(document.String) && strings.TrimSpace(name.Text) == "" {
		s.Report(t, t.At(), "the tool has no name").WithHelp(`add a "name", such as list_orders`).WithDetail("name")
	}
	if t.InputSchema == nil && !t.Server.NoSchemas {
		s.Report(t, t.At(), `the tool has no "inputSchema", which MCP requires`).
			WithHelp("add one; for a tool without parameters, write %s", emptyInputSchema).WithDetail("inputSchema")
	}
}

// checkNulls reports the optional fields that are null, for which the TypeScript client refuses the whole list.
func (s toolShape) checkNulls() {
	t := s.tool
	if t.Server.IsDump {
		return
	}
	nulls := slices.Clone(t.Nulls)
	nulls = append(nulls, t.Definition.Get("execution", "taskSupport"))
	for _, icon := range t.Definition.Get("icons").Elements() {
		nulls = append(nulls, icon.Get("mimeType"), icon.Get("sizes"), icon.Get("theme"))
	}
	// Annotations may have further keys, with any value.
	nulls = slices.DeleteFunc(nulls, func(null *document.Node) bool {
		return !null.Is(document.Null) ||
			null.Parent() == t.Annotations && null.Key != "title" && !slices.Contains(hintKeys, null.Key)
	})
	if len(nulls) == 0 {
		return
	}
	keys := make([]string, len(nulls))
	for i, null := range nulls {
		keys[i] = null.Key
	}
	s.Report(t, nulls[0], "null stands for %s: the TypeScript client refuses the whole list of tools", quoteFew(keys)).
		WithHelp("leave out a field that has no value; in serde, use skip_serializing_if, and in Go, omitempty").
		PartOf(repeated("nulls"))
}

var hintKeys = []string{"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}

// want reports each of an object's keys that is present with a value of another kind.
func (s toolShape) want(object *document.Node, kind document.Kind, keys ...string) {
	for _, key := range keys {
		value := object.Get(key)
		if value == nil || value.Is(kind) {
			continue
		}
		help := "write " + kind.String()
		switch {
		case kind == document.Bool:
			help = "write true or false, without quotes"
		case kind == document.Object && strings.HasPrefix(value.Str(), "{") && strings.Contains(value.Text, `"object"`):
			help = "send the object itself, not its JSON in a string"
		case key == "inputSchema":
			help = "write a JSON Schema; for a tool without parameters, " + emptyInputSchema
		}
		s.Report(s.tool, value, "%q must be %s, not %s", key, kind, schema.Describe(value)).WithHelp("%s", help)
	}
}

func (s toolShape) wantOneOf(value *document.Node, choices ...string) {
	if value != nil && !value.Is(document.Null) && !slices.Contains(choices, value.Str()) {
		s.Report(s.tool, value, "%q cannot be %s", value.Key, schema.Describe(value)).
			WithHelp("choose from %s", strings.Join(choices, ", "))
	}
}

func (s toolShape) checkIcon(icon *document.Node) {
	source := icon.Get("src")
	if !source.Is(document.String) {
		s.Report(s.tool, icon, `an icon must be an object with a "src"`).
			WithHelp(`write {"src": "https://example.com/icon.png"}`)
		return
	}
	scheme, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(source.Text)), ":")
	if scheme != "https" && scheme != "http" && scheme != "data" {
		s.Report(s.tool, source, "clients do not load an icon from %s", schema.Brief(source)).
			WithHelp("use an https: or data: URL").As(lint.Warning)
	}
	// Nulls have a finding of their own.
	if !icon.Get("mimeType").Is(document.Null) {
		s.want(icon, document.String, "mimeType")
	}
	sizes := icon.Get("sizes")
	if sizes != nil && !sizes.Is(document.Null) &&
		(!sizes.Is(document.Array) || len(sizes.Strings()) < len(sizes.Elements())) {
		s.Report(s.tool, sizes, `"sizes" must be an array of strings`).WithHelp(`write it as in ["48x48"]`)
	}
	s.wantOneOf(icon.Get("theme"), "light", "dark")
}
