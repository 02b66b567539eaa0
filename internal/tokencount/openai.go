package tokencount

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// OpenAI shows its models the tools as a TypeScript namespace. The layout and the overhead are
// those that github.com/hmarr/openai-chat-tokens worked out from the API's counts.
//
// The tokenizer joins the break between two functions to the "//" that follows it. So each function
// is rendered with the break before it, and the counts of the parts add up to that of the whole.
// The first break is really " {\n\n", which costs the same.
const (
	namespaceOpening = "namespace functions"
	functionBreak    = ";\n\n"
	namespaceClosing = functionBreak + "} // namespace functions"
	openAIOverhead   = 9
)

// References are written out in place. Where they multiply, they stop at this many times the schema's own size.
const mostExpansion = 16

type typeScriptWriter struct {
	text     []byte
	resolver *schema.Resolver
	// open holds the targets of the references being written, to stop at recursion.
	open map[*document.Node]bool
	// expanded is roughly the bytes that references have added so far.
	expanded    int
	schemaBytes func() int
}

func newTypeScriptWriter(root *document.Node) *typeScriptWriter {
	return &typeScriptWriter{
		resolver: schema.NewResolver(root), open: map[*document.Node]bool{root: true},
		schemaBytes: sync.OnceValue(func() int { return len(root.AppendJSON(nil)) }),
	}
}

func (d Definition) appendTypeScript(dst []byte) []byte {
	w := newTypeScriptWriter(d.InputSchema)
	w.text = dst
	w.write(functionBreak)
	w.comment(d.Description)
	w.write("type ", d.Name.Str(), " = (")
	root := w.resolver.Follow(d.InputSchema)
	if len(root.Get("properties").Members()) > 0 {
		w.write("_: ")
		w.object(root, 0)
	} else if members, _ := combined(root); len(members) > 0 {
		w.write("_: ")
		w.typeOf(root, 0)
	}
	w.write(") => any")
	return w.text
}

func (w *typeScriptWriter) write(parts ...string) {
	for _, part := range parts {
		w.text = append(w.text, part...)
		if len(w.open) > 1 {
			w.expanded += len(part)
		}
	}
}

func (w *typeScriptWriter) comment(description *document.Node) {
	text := description.Str()
	if text != "" {
		w.write("// ", text, "\n")
	}
}

func (w *typeScriptWriter) object(node *document.Node, depth int) {
	required := map[string]bool{}
	for _, name := range node.Get("required").Elements() {
		required[name.Text] = true
	}
	w.write("{\n")
	for _, property := range node.Get("properties").Members() {
		w.property(property, required[property.Key], depth)
	}
	w.write("}")
}

func (w *typeScriptWriter) property(node *document.Node, required bool, depth int) {
	if depth == 0 {
		w.comment(node.Get("description"))
	}
	separator := "?: "
	if required {
		separator = ": "
	}
	w.write(strings.Repeat("  ", depth), node.Key, separator)
	w.typeOf(node, depth+1)
	w.write(",\n")
}

func (w *typeScriptWriter) typeOf(node *document.Node, depth int) {
	types := schema.Types(node)
	members, separator := combined(node)
	values := node.Get("enum").Elements()
	switch {
	case len(values) > 0:
		w.join(len(values), " | ", func(i int) { w.write(values[i].String()) })
	case node.Get("properties") != nil && len(types) <= 1:
		w.object(node, depth)
	case len(members) > 0:
		w.join(len(members), separator, func(i int) { w.typeOf(members[i], depth) })
	case node.Get("$ref") != nil:
		w.reference(node.Get("$ref").Str(), depth)
	case len(types) > 0:
		// A broken list that names "object" twice would double the text at every level.
		slices.Sort(types)
		types = slices.Compact(types)
		w.join(len(types), " | ", func(i int) { w.named(types[i], node, depth) })
	default:
		w.write("any")
	}
}

func (w *typeScriptWriter) named(typeName string, node *document.Node, depth int) {
	switch typeName {
	case "integer":
		w.write("number")
	case "array":
		w.typeOf(node.Get("items"), depth)
		w.write("[]")
	case "object":
		if node.Get("properties") != nil {
			w.object(node, depth)
			return
		}
		fallthrough
	default:
		w.write(typeName)
	}
}

func (w *typeScriptWriter) reference(ref string, depth int) {
	target := w.resolver.Resolve(ref)
	if target == nil || w.open[target] || w.expanded > mostExpansion*w.schemaBytes() ||
		len(w.open) > document.MaxDepth {
		w.write("any")
		return
	}
	w.open[target] = true
	w.expanded += len(target.Members()) + len(target.Get("required").Elements())
	w.typeOf(target, depth)
	delete(w.open, target)
}

func (w *typeScriptWriter) join(count int, separator string, write func(i int)) {
	for i := range count {
		if i > 0 {
			w.write(separator)
		}
		write(i)
	}
}

// combined returns the members of a union or an intersection, and the operator between them.
func combined(node *document.Node) (members []*document.Node, separator string) {
	for _, keyword := range [...]string{"anyOf", "oneOf"} {
		members = node.Get(keyword).Elements()
		if len(members) > 0 {
			return members, " | "
		}
	}
	return node.Get("allOf").Elements(), " & "
}
