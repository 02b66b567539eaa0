package locate

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

func (c *Code) scriptDeclaration(n *syntax.Node) *Declaration {
	if n.Is(syntax.Object) {
		d := c.literal(n)
		switch {
		case d == nil:
		case n.Parent.Is(syntax.Call) && n.Parent.Word() == "addTool" && strings.Contains(n.File.Text, "fastmcp"):
			d.idiom, d.handler = added, c.resolve(c.option(n, "execute"))
		case !goesToClients(n):
			d.idiom = wrapped
		}
		return d
	}
	if n.Is(syntax.Block) && n.Parent != nil {
		return c.toolClass(n)
	}
	isMethod := n.Is(syntax.Call) && n.Head.Is(syntax.Member) && len(n.Items) >= 2
	var d *Declaration
	switch {
	case isMethod && n.Word() == "registerTool":
		d = c.declare(registered, n, c.resolve(n.Items[1]))
	case isMethod && n.Word() == "tool":
		d = c.positionalTool(n)
	default:
		return c.helperCall(n)
	}
	d.fields["name"], d.handler = n.Items[0], c.resolve(n.Items[len(n.Items)-1])
	return d
}

// toolClass reads the body of a class whose fields give a tool its name and description.
func (c *Code) toolClass(body *syntax.Node) *Declaration {
	keyOf := func(field string) string {
		switch field {
		case "name", "title", "description", "annotations", "inputSchema", "outputSchema":
			return field
		case "schema", "parameters", "argsShape":
			return "inputSchema"
		}
		return ""
	}
	d := c.declare(wrapped, body, nil)
	for _, field := range body.Body {
		last := len(field.Items) - 1
		if !field.Is(syntax.Other) || last < 1 || !field.Items[0].Is(syntax.Name) || keyOf(field.Items[0].Text) == "" {
			continue
		}
		between := field.File.Text[field.Items[last-1].End:field.Items[last].Start]
		if strings.TrimSpace(between) == "=" {
			d.offer(keyOf(field.Items[0].Text), field.Items[last])
		}
	}
	if d.fields["description"] == nil {
		return nil
	}
	return d
}

// goesToClients reports whether an object seems to be sent as it is: it is of no type of the project's own, and is not
// handed to one of its functions.
func goesToClients(object *syntax.Node) bool {
	n := object
	for n.Parent.Is(syntax.List) || n.Parent.Is(syntax.Other) && n.Parent.Text == syntax.Wrapped {
		n = n.Parent
	}
	parent := n.Parent
	switch {
	case parent.Is(syntax.Call):
		return parent.Word() == "push"
	case parent.Is(syntax.Binding) && parent.Type != nil:
		return slices.Contains([]string{"Tool", "Tool[]", "readonly Tool[]", "Array<Tool>"}, parent.Type.Source())
	}
	return true
}

// positionalTool reads tool(name, description?, shape?, annotations?, handler).
func (c *Code) positionalTool(call *syntax.Node) *Declaration {
	d := c.declare(positional, call, nil)
	for i, item := range call.Items[1 : len(call.Items)-1] {
		value := c.resolve(item)
		switch {
		case c.isHints(value):
			d.offer("annotations", item)
		case i == 0 && !value.Is(syntax.Object) && value.Word() != "shape":
			d.offer("description", item)
		case d.fields["inputSchema"] == nil:
			d.offer("inputSchema", item)
		default:
			d.offer("annotations", item)
		}
	}
	return d
}

func (c *Code) isHints(n *syntax.Node) bool {
	return n.Is(syntax.Object) && (isText(c.resolve(c.option(n, "title"))) ||
		c.option(n, "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint") != nil)
}

func isZodObject(method string) bool {
	return method == "object" || method == "strictObject" || method == "looseObject"
}

// receiver returns the schema that a method is called on, and nil for a function such as z.array.
func (c *Code) receiver(call *syntax.Node) *syntax.Node {
	if !call.Head.Is(syntax.Member) {
		return nil
	}
	on := c.resolve(call.Head.Head)
	if on.Is(syntax.Call) {
		return on
	}
	return nil
}

// scriptProperty returns the entries of that name in a zod schema or shape.
func (s *search) scriptProperty(n *syntax.Node) []*syntax.Node {
	switch {
	case n.Is(syntax.Object):
		return some(s.entry(n, s.name, exactly))
	case n.Is(syntax.List):
		return s.inEach(n.Items)
	case n.Is(syntax.Member) && (n.Text == "shape" || n.Text == "properties"):
		return s.in(n.Head)
	case n.Is(syntax.Function):
		return s.inEach(results(n))
	case !n.Is(syntax.Call):
		return nil
	}
	on := s.receiver(n)
	method := n.Word()
	switch {
	case isZodObject(method):
		if shape := s.resolve(n.Item(0)); shape.Is(syntax.Object) {
			return some(s.entry(shape, s.name, exactly))
		}
		return s.in(n.Item(0))
	case on == nil:
		// An object after the first argument holds options.
		schemas := slices.DeleteFunc(
			slices.Clone(n.Items),
			func(item *syntax.Node) bool { return item != n.Items[0] && item.Is(syntax.Object) },
		)
		return s.inEach(append(schemas, n.Head))
	case method == "or" || method == "and":
		return append(s.in(on), s.in(n.Item(0))...)
	case method == "merge" || strings.HasSuffix(strings.ToLower(method), "extend"):
		// What is added may replace the property, so it must be readable before the rest is trusted.
		added := s.in(n.Item(0))
		if added != nil || !s.resolve(n.Item(0)).Is(syntax.Object, syntax.Call) {
			return added
		}
	}
	return s.in(on)
}

func some(n *syntax.Node) []*syntax.Node {
	if n == nil {
		return nil
	}
	return []*syntax.Node{n}
}

// results returns what a function returns at its top level.
func results(function *syntax.Node) []*syntax.Node {
	values := some(function.Value)
	for _, statement := range function.Body {
		if statement.Is(syntax.Other) && statement.Text == "return" && len(statement.Items) == 1 {
			values = append(values, statement.Items[0])
		}
	}
	return values
}

// scriptKeyword returns the argument of the zod method that gives a property a keyword, or nil.
func (c *Code) scriptKeyword(field *syntax.Node, keyword string) *syntax.Node {
	methods := map[string][]string{
		"description": {"describe"}, "default": {"default", "prefault"}, "pattern": {"regex"},
		"enum": {"enum"}, "const": {"literal"},
		"minimum": {"min", "gte"}, "maximum": {"max", "lte"}, "exclusiveMinimum": {"gt"}, "exclusiveMaximum": {"lt"},
		"minLength": {"min"}, "maxLength": {"max"}, "minItems": {"min"}, "maxItems": {"max"},
	}[keyword]
	call := c.resolve(field.Value)
	for hops := 0; call.Is(syntax.Call) && hops < mostHops; hops, call = hops+1, c.receiver(call) {
		if slices.Contains(methods, call.Word()) {
			return call.Item(0)
		}
		options := c.resolve(call.Item(0))
		if options.Is(syntax.Object) && (call.Word() == "meta" || call.Word() == "string") {
			if value := c.option(options, keyword); value != nil {
				return value
			}
		}
	}
	return nil
}
