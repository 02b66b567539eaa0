package locate

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// An idiom is a way to declare a tool.
type idiom uint8

const (
	// wrapped is a project's own helper or type, which shows where things are but not how to change them.
	wrapped idiom = iota
	// decorated is a Python function under @mcp.tool, or handed to add_tool.
	decorated
	// listed is a definition written out for tools/list, in Python or TypeScript. Its handler is found by name.
	listed
	// registered is TypeScript's registerTool(name, config, handler), and positional the older tool(name, ...,
	// handler).
	registered
	positional
	// added is an object for addTool, in FastMCP for TypeScript.
	added
	// goStruct is an mcp.Tool literal, and goOptions is mcp-go's NewTool(name, options...).
	goStruct
	goOptions
)

// A Declaration is the code that makes one tool.
type Declaration struct {
	*Code
	idiom idiom
	name  string
	// site is the decorator, call or literal. holder is the call or object whose entries are the tool's fields, if
	// there is one.
	site, holder *syntax.Node
	// handler is the function that runs the tool, if that is known.
	handler *syntax.Node
	// fields holds the expression for each field of the definition, by MCP's key. That for "name" is always there.
	fields map[string]*syntax.Node
}

func (c *Code) declarationsIn(file *syntax.File) (found []*Declaration) {
	recognise := map[syntax.Language]func(*syntax.Node) *Declaration{
		syntax.Python: c.pythonDeclaration, syntax.TypeScript: c.scriptDeclaration, syntax.Go: c.goDeclaration,
	}[file.Language]
	file.Root.Walk(func(n *syntax.Node) {
		d := recognise(n)
		if d == nil || d.fields["name"] == nil {
			return
		}
		if name := d.fields["name"]; name.Parent.Is(syntax.Function) && name.Parent.Head == name {
			d.name = name.Text
		} else if text, whole := c.text(name); whole && !c.varies(name) {
			d.name = text
		}
		if d.name != "" {
			found = append(found, d)
		} else if !isTest(file.Path) {
			c.unnamed = append(c.unnamed, d)
		}
	})
	return found
}

// declare reads the fields that a call or an object gives by key.
func (c *Code) declare(how idiom, site, holder *syntax.Node) *Declaration {
	d := &Declaration{Code: c, idiom: how, site: site, holder: holder, fields: map[string]*syntax.Node{}}
	keys := []string{"name", "title", "description", "inputSchema", "outputSchema", "annotations", "icons", "_meta"}
	for _, key := range keys {
		d.offer(key, c.option(holder, key))
	}
	return d
}

// offer sets a field that is not yet known.
func (d *Declaration) offer(key string, value *syntax.Node) {
	if d.fields[key] == nil && value != nil {
		d.fields[key] = value
	}
}

func speaksOfTools(word string) bool {
	word = strings.ToLower(word)
	uses := func(verb string) bool { return strings.HasPrefix(word, verb) }
	usesTools := slices.ContainsFunc([]string{"call", "get", "list", "remove", "delete", "run", "exec"}, uses)
	return strings.Contains(word, "tool") && !usesTools &&
		!strings.Contains(word, "result") &&
		!strings.Contains(word, "error")
}

// argument returns a call's argument if it is given by position.
func argument(call *syntax.Node, i int) *syntax.Node {
	n := call.Item(i)
	if call.Is(syntax.Call) && !n.Is(syntax.Pair, syntax.Spread) {
		return n
	}
	return nil
}

// helperCall reads a call such as defineTool("name", "description", schema).
func (c *Code) helperCall(call *syntax.Node) *Declaration {
	if !call.Is(syntax.Call) || len(call.Items) < 2 || !speaksOfTools(call.Word()) {
		return nil
	}
	d := c.declare(wrapped, call, call)
	for _, item := range call.Items {
		value := c.resolve(item)
		switch {
		case value.Is(syntax.String) && d.fields["name"] == nil:
			d.offer("name", item)
		case isText(value) && d.fields["name"] != item:
			d.offer("description", item)
		case value.Is(syntax.Function):
			d.handler = value
		case value.Is(syntax.Object):
			d.offer("description", c.option(value, "description"))
			d.offer("inputSchema", c.option(value, "inputSchema", "parameters", "schema"))
		}
	}
	if call.File.Language == syntax.Go && d.handler != nil {
		d.offer("inputSchema", goType(d.handler.Item(len(d.handler.Items)-1)))
	}
	if d.fields["description"] == nil {
		return nil
	}
	return d
}

func isText(n *syntax.Node) bool {
	return n.Is(syntax.String, syntax.Template) || n.Is(syntax.Other) && n.Text == "+"
}

// literal reads an object, or a call with keywords, that has a name and a schema.
func (c *Code) literal(n *syntax.Node) *Declaration {
	if c.option(n, "name") == nil {
		return nil
	}
	d := c.declare(listed, n, n)
	if d.fields["inputSchema"] == nil {
		d.idiom = wrapped
		if d.fields["description"] == nil {
			return nil
		}
		d.offer("inputSchema", c.option(n, "parameters", "schema", "args_schema"))
	}
	if d.fields["inputSchema"] == nil {
		return nil
	}
	return d
}
