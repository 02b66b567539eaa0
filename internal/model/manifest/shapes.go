package manifest

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A shape is one way in which a top-level value holds tools.
type shape struct {
	// find returns the array of tools, the map of tools by name or the lone tool, and nil if root has another shape.
	find func(root *document.Node) *document.Node
	// lone says that find returns one tool.
	lone bool
	// noSchemas says that the format has no place for schemas.
	noSchemas bool
}

// shapes is tried in order.
var shapes = []shape{
	{find: bundleStaticResponse},
	{find: bundleManifestTools, noSchemas: true},
	{find: listAt("tools")},
	{find: listAt("result", "tools")},
	{find: listAt("toolConfig", "tools")},
	{find: listAt("functionDeclarations")},
	{find: listAt("function_declarations")},
	{find: legacyFunctions},
	{find: loneTool, lone: true},
	{find: bareList},
}

// listAt finds tools under a key. Other files use such keys too, so it wants a sign that these are tools.
func listAt(path ...string) func(*document.Node) *document.Node {
	return func(root *document.Node) *document.Node {
		list := root.Get(path...)
		switch {
		case list == nil:
			return nil
		case len(list.Parent().Members()) == 1 && !list.Is(document.Object) &&
			!slices.ContainsFunc(list.Elements(), isObject),
			list.Is(document.Array) && len(list.Elements()) == 0,
			slices.ContainsFunc(list.Children(), func(n *document.Node) bool { return isTool(n) || isDescribed(n) }):
			return list
		}
		return nil
	}
}

// legacyFunctions wants schemas, since a plug-in manifest lists bare names under the same key and the schemas
// elsewhere.
func legacyFunctions(root *document.Node) *document.Node {
	functions := root.Get("functions")
	if slices.ContainsFunc(functions.Elements(), isTool) {
		return functions
	}
	return nil
}

// bareList finds an array of tools or a map of them by name.
func bareList(root *document.Node) *document.Node {
	if slices.ContainsFunc(root.Children(), isTool) {
		return root
	}
	unlikeTool := func(n *document.Node) bool { return n.Get("name") == nil || n.Get("description") == nil }
	if root.Is(document.Array) && !slices.ContainsFunc(root.Elements(), unlikeTool) {
		return root
	}
	return nil
}

func loneTool(root *document.Node) *document.Node {
	if isTool(root) {
		return root
	}
	return nil
}

func bundleManifestTools(root *document.Node) *document.Node {
	if root.Get("server") == nil || root.Get("manifest_version") == nil && root.Get("dxt_version") == nil {
		return nil
	}
	return root.Get("tools")
}

func bundleStaticResponse(root *document.Node) *document.Node {
	for _, extension := range root.Get("_meta").Members() {
		list := extension.Get("static_responses", "tools/list", "tools")
		if list != nil {
			return list
		}
	}
	return nil
}

// isTool reports whether node is a tool beyond doubt: it has an input schema, or a provider's wrapping.
func isTool(node *document.Node) bool {
	if node.Get("inputSchema") != nil || node.Get("input_schema") != nil || unwrap(node) != nil {
		return true
	}
	hasSchema := isSchema(node.Get("parameters")) || node.Get("parametersJsonSchema") != nil
	isFunction := hasSchema || node.Get("type").Str() == "function"
	return isFunction && node.HasAny("name", "description")
}

func isObject(node *document.Node) bool { return node.Is(document.Object) }

func isDescribed(node *document.Node) bool {
	return node.Get("name") != nil || node.Parent().Is(document.Object) && node.Get("description") != nil
}

// isSchema tells a JSON Schema from a map of parameters by name, one of which may be called "type".
func isSchema(node *document.Node) bool {
	if node.Get("type").Is(document.String) || node.Get("$ref").Is(document.String) ||
		node.Get("$schema").Is(document.String) {
		return true
	}
	hasProperties := node.Get("properties").Is(document.Object) && !node.Get("properties", "type").Is(document.String)
	isList := func(key string) bool { return node.Get(key).Is(document.Array) }
	return hasProperties || isList("anyOf") || isList("oneOf") || isList("allOf")
}
