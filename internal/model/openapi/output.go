package openapi

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// output returns the schema of an operation's successful responses, or nil unless each of them is JSON with a schema.
// A tool's result must be an object, so any other response is wrapped as {"result": ...}.
func (d *description) output(o operation) (schema *document.Node, isWrapped bool, err error) {
	out := d.newSchemas(writeOnly)
	var alternatives []*document.Node
	for _, written := range o.node.Get("responses").Members() {
		if !strings.HasPrefix(written.Key, "2") {
			continue
		}
		found, err := d.jsonSchemaOf(written)
		if found == nil || err != nil {
			return nil, false, err
		}
		converted, err := out.inline(found)
		if err != nil {
			return nil, false, err
		}
		if !slices.ContainsFunc(alternatives, func(other *document.Node) bool {
			return document.Equal(other, converted)
		}) {
			alternatives = append(alternatives, converted)
		}
	}
	if len(alternatives) == 0 {
		return nil, false, nil
	}
	schema = alternatives[0]
	if len(alternatives) > 1 {
		schema = document.NewObject(document.NewArray(alternatives...).Named("anyOf")).At(alternatives[0])
	}
	isWrapped = schema.Get("type").Str() != "object"
	if isWrapped {
		schema = document.NewObject(
			textMember("type", "object"),
			document.NewObject(schema.Named("result")).Named("properties"),
			stringList([]string{"result"}).Named("required"),
		).At(alternatives[0])
	}
	return schema, isWrapped, out.addDefinitions(schema)
}

// jsonSchemaOf returns the schema of a response, or nil if it has none or is not JSON.
func (d *description) jsonSchemaOf(written *document.Node) (*document.Node, error) {
	response, err := d.object(written, "a response")
	if err != nil {
		return nil, err
	}
	swaggers := response.Get("schema")
	if swaggers != nil && swaggers.Get("type").Str() != "file" {
		return swaggers, nil
	}
	contentType, content, err := d.preferredContent(response)
	if !strings.HasSuffix(strings.ToLower(strings.Split(contentType, ";")[0]), "json") {
		return nil, err
	}
	return content.Get("schema"), err
}
