package locate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

func (c *Code) pythonDeclaration(n *syntax.Node) *Declaration {
	if n.Parent.Is(syntax.Function) && slices.Contains(n.Parent.Decorators, n) {
		return c.pythonFunction(n, n.Parent, argument(n, 0))
	}
	if n.Is(syntax.Object) {
		return c.literal(n)
	}
	if !n.Is(syntax.Call) {
		return nil
	}
	if slices.Contains([]string{"tool", "add_tool", "from_function"}, n.Word()) {
		function := c.option(n, "fn")
		if function == nil {
			function = argument(n, 0)
		}
		switch given, function := function, c.resolve(function); {
		case !function.Is(syntax.Function) || c.varies(given) ||
			slices.ContainsFunc(function.Decorators, isToolDecorator):
		case n.Head.Is(syntax.Call):
			return c.pythonFunction(n.Head, function, argument(n.Head, 0))
		default:
			return c.pythonFunction(n, function, argument(n, 1))
		}
	}
	d := c.literal(n)
	if d != nil && (n.Word() != "Tool" || c.resolve(n.Head).Is(syntax.Class)) {
		d.idiom = wrapped
	}
	return d
}

func isToolDecorator(n *syntax.Node) bool { return speaksOfTools(n.Word()) }

// pythonFunction reads a function that site makes a tool of. name is the argument that may name it.
func (c *Code) pythonFunction(site, function, name *syntax.Node) *Declaration {
	if !isToolDecorator(site) && site.Word() != "from_function" {
		return nil
	}
	d := c.declare(decorated, site, site)
	if !c.isOfPythonSDK(site) {
		d.idiom, name = wrapped, nil
	}
	d.handler = function
	d.offer("name", name)
	d.offer("name", function.Head)
	d.offer("description", function.Docstring())
	d.offer("inputSchema", function)
	d.offer("outputSchema", function.Type)
	return d
}

// isOfPythonSDK reports whether a decorator or a call is an SDK's own, and so takes its keywords.
func (c *Code) isOfPythonSDK(site *syntax.Node) bool {
	callee := site
	if site.Is(syntax.Call) {
		callee = site.Head
	}
	definer := c.definer(callee)
	if callee.Is(syntax.Name) {
		return definer.Is(syntax.Import) && strings.HasPrefix(definer.Text, "fastmcp") && callee.Text == "tool"
	}
	return slices.Contains([]string{"tool", "add_tool", "from_function"}, callee.Word())
}

// pythonProperty returns the fields of that name in a function's parameters or in a type.
func (s *search) pythonProperty(n *syntax.Node) (found []*syntax.Node) {
	switch n.Kind {
	case syntax.Function:
		return s.pythonField(n.Items)
	case syntax.Class:
		found = s.pythonField(n.Body)
		if found == nil {
			found = s.inEach(n.Items)
		}
	case syntax.Index:
		found = s.inEach(append(typeArguments(n), n.Head))
	case syntax.Other:
		found = s.inEach(n.Items)
	case syntax.Call:
		if n.Head.Is(syntax.Member) && strings.HasSuffix(n.Word(), "schema") {
			return s.in(n.Head.Head)
		}
		if n.Word() == "TypeAdapter" {
			return s.in(n.Item(0))
		}
	}
	return found
}

// typeArguments leaves out what Annotated adds to a type.
func typeArguments(index *syntax.Node) []*syntax.Node {
	if index.Word() == "Annotated" {
		return []*syntax.Node{index.Item(0)}
	}
	return slices.Clone(index.Items)
}

// pythonField goes by alias, then by name, and then by a name that an alias generator may have cased otherwise.
func (s *search) pythonField(members []*syntax.Node) []*syntax.Node {
	var aliased, named, similar []*syntax.Node
	for _, member := range members {
		if !member.Is(syntax.Binding) || member.Type == nil && !isParameter(member) {
			continue
		}
		alias, _ := s.text(s.fieldOption(member, "alias", "validation_alias", "serialization_alias"))
		switch {
		case alias == s.name:
			aliased = append(aliased, member)
		case member.Word() == s.name:
			named = append(named, member)
		case loosely(member.Word(), s.name):
			similar = append(similar, member)
		}
	}
	for _, found := range [][]*syntax.Node{aliased, named} {
		if found != nil {
			return found
		}
	}
	return similar
}

// metadata returns a field's default, and what Annotated adds to its type.
func (c *Code) metadata(field *syntax.Node) []*syntax.Node {
	nodes := []*syntax.Node{field.Value}
	annotation := c.resolve(field.Type)
	if annotation.Is(syntax.Index) && annotation.Word() == "Annotated" && len(annotation.Items) > 0 {
		nodes = append(nodes, annotation.Items[1:]...)
	}
	return nodes
}

func (c *Code) fieldOption(field *syntax.Node, keys ...string) *syntax.Node {
	for _, n := range c.metadata(field) {
		call := c.resolve(n)
		if call.Is(syntax.Call) && call.Word() == "Field" {
			if value := c.option(call, keys...); value != nil {
				return value
			}
		}
	}
	return nil
}

// pythonKeyword returns the expression that gives a field a keyword of its schema, or nil.
func (c *Code) pythonKeyword(field *syntax.Node, keyword string) *syntax.Node {
	if field.Is(syntax.Class) && keyword == "description" {
		return field.Docstring()
	}
	keys := map[string][]string{
		"minimum": {"ge"}, "maximum": {"le"}, "exclusiveMinimum": {"gt"}, "exclusiveMaximum": {"lt"},
		"minItems": {"min_length"}, "maxItems": {"max_length"},
	}[keyword]
	if value := c.fieldOption(field, append(keys, keyword)...); value != nil {
		return value
	}
	if value := c.option(c.resolve(c.fieldOption(field, "json_schema_extra")), keyword); value != nil {
		return value
	}
	call := c.resolve(field.Value)
	switch {
	case keyword == "default" && call.Is(syntax.Call) && call.Word() == "Field":
		return argument(call, 0)
	case keyword == "default":
		return field.Value
	case keyword == "description":
		texts := slices.DeleteFunc(c.metadata(field)[1:], func(n *syntax.Node) bool { return !isText(c.resolve(n)) })
		return cmp.Or(only(texts), documented(field))
	}
	return nil
}

// documented returns the line of a function's docstring that describes a parameter, in Google's, Sphinx's or NumPy's
// style.
func documented(parameter *syntax.Node) *syntax.Node {
	if !isParameter(parameter) || parameter.Parent.Docstring() == nil {
		return nil
	}
	var found []*syntax.Node
	docstring := parameter.Parent.Docstring()
	at := docstring.Start
	for line := range strings.Lines(docstring.Source()) {
		entry := strings.TrimSpace(line)
		rest, is := strings.CutPrefix(strings.TrimPrefix(entry, ":param "), parameter.Word())
		if is && strings.IndexAny(strings.TrimLeft(rest, " "), ":(") == 0 {
			start := at + strings.Index(line, entry)
			found = append(
				found,
				&syntax.Node{
					Kind:   syntax.String,
					Start:  start,
					End:    start + len(entry),
					File:   docstring.File,
					Parent: docstring,
				},
			)
		}
		at += len(line)
	}
	return only(found)
}
