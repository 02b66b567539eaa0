package openapi

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// modernize respells, in the copy of a schema, what OpenAPI says in its own way. older is for the versions before 3.1.
func modernize(copied, written *document.Node, older bool) {
	if example := copied.Get("example"); example != nil {
		copied.Delete("example")
		if copied.Get("examples") == nil {
			copied.Append(document.NewArray(example).At(example).Named("examples"))
		}
	}
	if kind := copied.Get("type"); kind.Str() == "file" {
		kind.Text = "string"
		copied.Set("format", document.NewString("binary"))
	}
	for _, bounds := range [][2]string{{"minimum", "exclusiveMinimum"}, {"maximum", "exclusiveMaximum"}} {
		if exclusive := copied.Get(bounds[1]); exclusive.Is(document.Bool) && older {
			copied.Delete(bounds[1])
			if exclusive.IsTrue() && copied.Get(bounds[0]) != nil {
				copied.Get(bounds[0]).Key = bounds[1]
			}
		}
	}
	if older && (written.Get("nullable").IsTrue() || written.Get("x-nullable").IsTrue()) {
		allowNull(copied)
	}
}

func allowNull(schema *document.Node) {
	isNull := func(value *document.Node) bool { return value.Is(document.Null) }
	onlyNull := document.NewObject(document.NewString("null").Named("type"))
	if values := schema.Get("enum"); values.Is(document.Array) && !slices.ContainsFunc(values.Elements(), isNull) {
		values.Append(document.NewNull())
	}
	if kind := schema.Get("type"); kind.Is(document.String) && kind.Text != "null" {
		schema.Set("type", document.NewArray(kind.Clone(), document.NewString("null")).At(kind))
	}
	if schema.HasAny("$ref", "allOf", "oneOf") {
		rest := document.NewObject()
		for _, key := range []string{"$ref", "allOf", "oneOf", "anyOf"} {
			if member := schema.Get(key); member != nil {
				schema.Delete(key)
				rest.Append(member)
			}
		}
		schema.Append(document.NewArray(rest, onlyNull).Named("anyOf"))
	} else if branches := schema.Get("anyOf"); branches.Is(document.Array) {
		branches.Append(onlyNull)
	}
}
