package locate

import (
	"reflect"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

func (c *Code) goDeclaration(n *syntax.Node) *Declaration {
	switch {
	case n.Is(syntax.Object):
		return c.goLiteral(n)
	case !n.Is(syntax.Call) || len(n.Items) == 0:
		return nil
	case !c.isOfGoSDK(n.Head):
		return c.helperCall(n)
	case n.Word() == "NewTool":
		return c.goOptionsCall(n)
	case n.Word() == "NewToolWithRawSchema":
		return c.helperCall(n)
	}
	return nil
}

// isOfGoSDK reports whether a name such as mcp.Tool comes from a package called mcp outside the project.
func (c *Code) isOfGoSDK(name *syntax.Node) bool {
	if !name.Is(syntax.Member) || !name.Head.Is(syntax.Name) {
		return false
	}
	from := only(c.scope(name.File.Root)[name.Head.Text])
	return from.Is(syntax.Import) && strings.HasSuffix(from.Text, "/mcp") && c.module(from, from.Text) == nil
}

// literalType returns the type of a composite literal, which in a slice may be left out.
func literalType(n *syntax.Node) *syntax.Node {
	if n.Head == nil && n.Parent.Is(syntax.List) {
		return unwrap(n.Parent.Head.Item(0))
	}
	return n.Head
}

func (c *Code) goLiteral(n *syntax.Node) *Declaration {
	kind := literalType(n)
	if kind.Word() != "Tool" || !c.isOfGoSDK(kind) {
		d := c.literal(n)
		if d != nil {
			d.idiom = wrapped
		}
		return d
	}
	d := c.declare(goStruct, n, n)
	if call := c.addingCall(n); call != nil {
		// The SDK makes the schemas from the types of func(ctx, request, In) (result, Out, error).
		d.handler = c.goHandler(call.Items[2])
		if call.Head.Is(syntax.Index) {
			d.offer("inputSchema", call.Head.Item(0))
			d.offer("outputSchema", call.Head.Item(1))
		} else if d.handler != nil {
			d.offer("inputSchema", goType(d.handler.Item(2)))
			d.offer("outputSchema", goType(d.handler.Type.Item(1)))
		}
	}
	return d
}

func goType(field *syntax.Node) *syntax.Node {
	if field == nil {
		return nil
	}
	return field.Type
}

// addingCall returns the AddTool(server, tool, handler) that is given a literal, in place, by name or as what
// a function returns.
func (c *Code) addingCall(literal *syntax.Node) *syntax.Node {
	uses := []*syntax.Node{literal}
	binding := outermost(literal).Parent
	if binding.Is(syntax.Binding) {
		uses = slices.DeleteFunc(
			c.spelled(binding.Word()),
			func(use *syntax.Node) bool { return c.definer(use) != binding },
		)
	}
	maker := literal.Parent
	for maker != nil && !maker.Is(syntax.Function) {
		maker = maker.Parent
	}
	if maker != nil && maker.Head != nil && c.resolve(only(results(maker))) == literal {
		uses = append(uses, c.callsByName(maker)...)
	}
	var calls []*syntax.Node
	for _, use := range uses {
		call := outermost(use).Parent
		if call.Is(syntax.Call) && len(call.Items) == 3 && call.Items[1] == outermost(use) {
			calls = append(calls, call)
		}
	}
	return only(calls)
}

// callsByName returns the calls of a named function, from its own package or another.
func (c *Code) callsByName(function *syntax.Node) (calls []*syntax.Node) {
	for _, use := range c.spelled(function.Word()) {
		if use.Parent.Is(syntax.Call) && use.Parent.Head == use && c.resolve(use) == function {
			calls = append(calls, use.Parent)
		}
	}
	return calls
}

// goHandler finds a function, the one method of that name in the package, or the function that another returns.
func (c *Code) goHandler(n *syntax.Node) *syntax.Node {
	n = c.resolve(n)
	made := n.Is(syntax.Call)
	if made {
		n = c.resolve(n.Head)
	}
	if n.Is(syntax.Member) {
		var methods []*syntax.Node
		for _, root := range c.goPackage(n.File.Path) {
			for _, method := range root.Body {
				if method.Is(syntax.Function) && method.Text == syntax.Method && method.Word() == n.Text {
					methods = append(methods, method)
				}
			}
		}
		n = only(methods)
	}
	if made && n.Is(syntax.Function) {
		n = only(results(n))
	}
	if !n.Is(syntax.Function) {
		return nil
	}
	return n
}

func (c *Code) goOptionsCall(call *syntax.Node) *Declaration {
	d := c.declare(goOptions, call, nil)
	d.fields["name"] = call.Items[0]
	for _, option := range slices.Backward(c.goOptionsOf(call)) {
		switch option.Word() {
		case "WithDescription":
			d.offer("description", option.Item(0))
		case "WithToolAnnotation":
			d.offer("annotations", option.Item(0))
		case "WithInputSchema":
			d.offer("inputSchema", option.Head.Item(0))
		case "WithOutputSchema":
			d.offer("outputSchema", option.Head.Item(0))
		}
	}
	d.offer("inputSchema", call)
	return d
}

// goOptionsOf returns the calls among a call's arguments, those behind a name or a function of the project's too.
func (c *Code) goOptionsOf(call *syntax.Node) (options []*syntax.Node) {
	var items []*syntax.Node
	for _, item := range call.Items {
		if !item.Is(syntax.Spread) {
			items = append(items, item)
		} else if list := c.resolve(item.Value); list.Is(syntax.List) {
			items = append(items, list.Items...)
		}
	}
	for _, item := range items {
		option := c.resolve(item)
		if !option.Is(syntax.Call) {
			continue
		}
		helper := c.resolve(option.Head)
		if helper.Is(syntax.Function) && only(results(helper)).Is(syntax.Call) {
			option = only(results(helper))
		}
		options = append(options, option)
	}
	return options
}

// lastOption returns the last option of one of those names, or nil.
func (c *Code) lastOption(call *syntax.Node, names ...string) *syntax.Node {
	for _, option := range slices.Backward(c.goOptionsOf(call)) {
		if slices.Contains(names, option.Word()) {
			return option
		}
	}
	return nil
}

// hintOption names mcp-go's option for an annotation.
func hintOption(key string) string { return "With" + exportedName(key) + "Annotation" }

func exportedName(key string) string { return strings.ToUpper(key[:1]) + key[1:] }

// goProperty returns the fields of that name in a type, or mcp-go's options for that parameter.
func (s *search) goProperty(n *syntax.Node) (found []*syntax.Node) {
	switch n.Kind {
	case syntax.Class:
		var embedded []*syntax.Node
		for _, field := range n.Body {
			if name := jsonName(field); name == s.name {
				found = append(found, field)
			} else if name == "" {
				embedded = append(embedded, field.Type)
			}
		}
		if found == nil {
			return s.inEach(embedded)
		}
	case syntax.Other:
		return s.inEach(n.Items)
	case syntax.Index:
		return s.inEach(append([]*syntax.Node{n.Head}, n.Items...))
	case syntax.Call:
		for _, option := range s.goOptionsOf(n) {
			kind := strings.TrimPrefix(option.Word(), "With")
			isParameter := slices.Contains(
				[]string{"String", "Number", "Integer", "Boolean", "Object", "Array", "Any"},
				kind,
			)
			switch name, _ := s.text(option.Item(0)); {
			case isParameter && name == s.name:
				found = append(found, option)
			case kind == "Properties":
				found = append(found, some(s.entry(s.resolve(option.Item(0)), s.name, exactly))...)
			case kind == "Items":
				found = append(found, s.in(option.Item(0))...)
			}
		}
	}
	return found
}

func tagOf(field *syntax.Node) reflect.StructTag {
	if !field.Value.Is(syntax.String) {
		return ""
	}
	return reflect.StructTag(field.Value.Text)
}

// jsonName is empty for an embedded struct whose fields count as the outer one's.
func jsonName(field *syntax.Node) string {
	name, _, _ := strings.Cut(tagOf(field).Get("json"), ",")
	if name != "" {
		return name
	}
	return field.Head.Word()
}

// goKeyword returns the struct tag or the argument of the option that gives a property a keyword, or nil.
func (c *Code) goKeyword(field *syntax.Node, keyword string) *syntax.Node {
	if !field.Is(syntax.Call) {
		if keyword == "description" && strings.Contains(string(tagOf(field)), "jsonschema") {
			return field.Value
		}
		return nil
	}
	names := map[string][]string{
		"minimum": {"Min"}, "maximum": {"Max"},
		"default": {"DefaultString", "DefaultNumber", "DefaultBool", "DefaultArray"},
	}[keyword]
	if keyword == "" {
		return nil
	}
	return c.lastOption(field, append(names, exportedName(keyword))...).Item(0)
}
