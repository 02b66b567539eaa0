package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// unwrap returns the tools inside a model API's wrapper, and nil if entry is not one.
func unwrap(entry *document.Node) []*document.Node {
	for _, member := range entry.Members() {
		switch member.Key {
		case "function", "toolSpec":
			holdsName := member.Get("name") != nil && entry.Get("name") == nil
			isBareWrapper := entry.Get("type").Str() == "function" && entry.Get("parameters") == nil
			if holdsName || member.Is(document.Object) && isBareWrapper {
				return []*document.Node{member}
			}
		case "functionDeclarations", "function_declarations":
			if member.Is(document.Array) {
				return member.Elements()
			}
		case "tools":
			if entry.Get("type").Str() == "namespace" {
				return member.Elements()
			}
		}
	}
	return nil
}

// isBuiltIn reports whether an entry of an API request switches on something that the provider defines.
func isBuiltIn(entry *document.Node) bool {
	if isTool(entry) ||
		cmp.Or(entry.Get("description"), entry.Get("parameters"), entry.Get("arguments"), entry.Get("args")) != nil {
		return false
	}
	// Gemini's SDK dumps the kinds that are not in use as null.
	members := slices.DeleteFunc(slices.Clone(entry.Members()), isNull)
	return entry.Get("type").Is(document.String) ||
		len(members) == 1 && members[0].Is(document.Object) && members[0].Key != "annotations"
}

func isNull(node *document.Node) bool { return node.Is(document.Null) }

// mcpKey gives MCP's spelling of the keys that SDK dumps and model APIs spell otherwise.
func mcpKey(key string) string {
	switch key {
	case "input_schema", "parametersJsonSchema", "parameters_json_schema":
		return "inputSchema"
	case "output_schema", "responseJsonSchema", "response_json_schema":
		return "outputSchema"
	case "meta":
		return "_meta"
	}
	return key
}

// camelKey undoes the snake_case in which Python's SDKs dump the keys of annotations, icons and schemas.
func camelKey(key string) string {
	switch key {
	case "read_only_hint", "destructive_hint", "idempotent_hint", "open_world_hint", "task_support", "mime_type",
		"any_of", "additional_properties", "min_items", "max_items", "min_length", "max_length", "min_properties",
		"max_properties":
		words := strings.Split(key, "_")
		for i := 1; i < len(words); i++ {
			words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
		}
		return strings.Join(words, "")
	}
	return key
}

// respell gives an object's keys another spelling, unless it has both.
func respell(object *document.Node, spell func(string) string) {
	for _, member := range object.Members() {
		key := spell(member.Key)
		if key != member.Key && object.Get(key) == nil {
			member.Key = key
		}
	}
}

// toMCP rewrites a stored tool in MCP's shape, in place. It returns the member that holds parameters
// in some form other than JSON Schema, if there is one.
func toMCP(entry *document.Node, wrapped bool) (unreadable *document.Node) {
	if entry.Get("parameters") != nil {
		// A dump has a null for each way of giving parameters that the tool does not use.
		entry.DeleteFunc(func(member *document.Node) bool {
			return isNull(member) && mcpKey(member.Key) == "inputSchema"
		})
	}
	respell(entry, mcpKey)
	for _, part := range append([]*document.Node{entry.Get("annotations"), entry.Get("execution")},
		entry.Get("icons").Elements()...) {
		respell(part, camelKey)
	}
	inner := entry.Get("inputSchema", "json")
	if inner != nil && len(inner.Parent().Members()) == 1 {
		entry.Set("inputSchema", inner)
	}
	isFunction := wrapped || entry.Get("type").Str() == "function"
	if isFunction {
		entry.Delete("type")
	}
	if entry.Get("inputSchema") != nil {
		return nil
	}
	parameters := entry.Get("parameters")
	if isSchema(parameters) {
		parameters.Key = "inputSchema"
		fromGemini(parameters)
		return nil
	}
	for _, member := range entry.Members() {
		if mayHoldParameters(member) {
			return member
		}
	}
	if isFunction || entry.Get("parameters") != nil {
		// Model APIs let a function without parameters leave the schema out.
		entry.Delete("parameters")
		entry.Set("inputSchema", document.NewObject(
			document.NewString("object").Named("type"), document.NewObject().Named("properties")))
	}
	return nil
}

func mayHoldParameters(member *document.Node) bool {
	if len(member.Children()) == 0 && member.Str() == "" || member.Key == "outputSchema" {
		return false
	}
	if member.Key != "_meta" && isTool(member) {
		return true
	}
	key := strings.ToLower(member.Key)
	for _, sign := range []string{"param", "args", "argument", "input", "schema", "properties", "fields"} {
		if strings.Contains(key, sign) {
			return true
		}
	}
	return false
}

// fromGemini turns Gemini's "OBJECT" and "STRING" into JSON Schema's names, and undoes the nulls and snake_case of its
// SDK's dumps.
func fromGemini(root *document.Node) {
	isGemini := root.Get("type").Str() == "OBJECT"
	schema.Walk(root, func(site *schema.Site) bool {
		if isGemini && site.Node.Is(document.Object) {
			site.Node.DeleteFunc(isNull)
			respell(site.Node, camelKey)
		}
		name := site.Node.Get("type")
		if name.Is(document.String) && name.Text == strings.ToUpper(name.Text) {
			name.Text = strings.ToLower(name.Text)
		}
		return true
	})
}
