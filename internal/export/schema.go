package export

import (
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/document"
	"github.com/toolcrib/toolcrib/internal/hosts"
	"github.com/toolcrib/toolcrib/internal/schema"
)

func prepare(definition index.Definition, host *hosts.Host) tool {
	t := tool{Definition: definition, refusal: brokenSchema(definition.Card)}
	if t.refusal != "" {
		return t
	}
	file, err := document.Parse("inputSchema.json", definition.Tool().InputSchema)
	if err != nil {
		t.refusal = err.Error()
		return t
	}
	t.schema = file.Roots[0]
	spellOutDefaults(t.schema, host)
	if err := host.Refusal(t.schema); err != nil {
		t.refusal = err.Error()
	}
	return t
}

// spellOutDefaults adds the keywords that a provider insists on and that change no tool call's validity.
func spellOutDefaults(root *document.Node, host *hosts.Host) {
	if root.Get("type") == nil || schema.HasType(root, "object") {
		root.Set("type", document.NewString("object"))
	}
	if host.Limit(hosts.RootWithoutProperties) != nil && root.Get("properties") == nil {
		root.Set("properties", document.NewObject())
	}
	if host.Limit(hosts.ArrayWithoutItems) != nil {
		for _, site := range schema.Sites(root) {
			if schema.HasType(site.Node, "array") && site.Node.Get("items") == nil {
				site.Node.Set("items", document.NewObject())
			}
		}
	}
}
