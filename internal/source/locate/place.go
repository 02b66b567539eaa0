package locate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// A search looks for one property in the expressions that make up a schema.
type search struct {
	*Code
	name string
	seen map[*syntax.Node]bool
}

// in returns each definition of the property that an expression may mean. More than one is a doubt.
func (s *search) in(n *syntax.Node) []*syntax.Node {
	n = s.resolve(n)
	if n == nil || s.seen[n] {
		return nil
	}
	s.seen[n] = true
	switch {
	case s.isJSONSchema(n):
		if properties := s.option(n, "properties"); properties != nil {
			return some(s.entry(s.resolve(properties), s.name, exactly))
		}
		return s.in(s.option(n, "items"))
	case n.File.Language == syntax.Python:
		return s.pythonProperty(n)
	case n.File.Language == syntax.Go:
		return s.goProperty(n)
	}
	return s.scriptProperty(n)
}

func (s *search) inEach(nodes []*syntax.Node) (found []*syntax.Node) {
	for _, n := range nodes {
		found = append(found, s.in(n)...)
	}
	return found
}

// isJSONSchema tells a schema that is written out from a zod shape, which is an object too.
func (c *Code) isJSONSchema(n *syntax.Node) bool {
	return n.Is(syntax.Object) && (n.File.Language != syntax.TypeScript ||
		c.resolve(c.option(n, "type")).Is(syntax.String, syntax.List) ||
		c.resolve(c.option(n, "properties")).Is(syntax.Object))
}

// A spot is how far a walk along a route has come in the source.
type spot struct {
	// field is the parameter, entry or class that was reached, and is nil at the start. shape is the expression for its
	// schema.
	field, shape *syntax.Node
	// written says that shape is a part of a schema that is written out as data.
	written bool
}

func spotAt(field *syntax.Node) spot {
	switch {
	case field.Is(syntax.Binding):
		return spot{field: field, shape: field.Type}
	case field.Is(syntax.Pair):
		return spot{field: field, shape: field.Value}
	}
	return spot{field: field, shape: field}
}

// entryAt returns the member or element that a step names in a literal.
func (c *Code) entryAt(literal *syntax.Node, key string) *syntax.Node {
	if literal.Is(syntax.List) {
		i, err := strconv.Atoi(key)
		if err != nil ||
			slices.ContainsFunc(literal.Items, func(item *syntax.Node) bool { return item.Is(syntax.Spread) }) {
			return nil
		}
		return literal.Item(i)
	}
	found := c.entry(literal, key, exactly)
	if found != nil || literal.File.Language != syntax.Go {
		return found
	}
	return c.entry(literal, key, loosely)
}

// follow returns the node to point at for a route, or nil if that is in doubt, and whether all of the route is written
// out.
func (d *Declaration) follow(start *syntax.Node, route schema.Route, atKey bool) (target *syntax.Node, written bool) {
	at := spot{shape: start}
	// named is the last property that was reached, and is what a finding inside it falls back to.
	var named *syntax.Node
	for i, step := range route {
		shape := d.resolve(at.shape)
		if shape.Is(syntax.Object, syntax.List) && (at.written || d.isJSONSchema(shape)) {
			entry := d.entryAt(shape, step.Key)
			if entry == nil {
				return unlessDeeper(named, route[i:]), false
			}
			at = spotAt(entry)
			if step.Kind == schema.ToProperty {
				named = labelOf(entry)
			}
			at.written = true
			continue
		}
		at.written = false
		switch {
		case step.Kind == schema.ToProperty:
			field := d.property(at, step, i == 1)
			if field == nil {
				return nil, false
			}
			at, named = spotAt(field), labelOf(field)
		case step.Kind == schema.ToEntry:
			at.shape = d.branch(at.shape, step)
		case step.Kind == schema.ToDefinition:
			at = d.definition(at, step.Key)
		case schema.Subschemas(step.Key) == schema.NoSchemas:
			return cmp.Or(d.keyword(at, route[:i+1]), named), false
		}
	}
	switch {
	case !at.written:
		return named, false
	case at.field.Is(syntax.Pair) && !atKey:
		return cmp.Or(at.field.Value, at.field), true
	}
	return labelOf(at.field), true
}

// unlessDeeper returns nil if the rest of a route leads to another property.
func unlessDeeper(named *syntax.Node, rest schema.Route) *syntax.Node {
	if slices.ContainsFunc(rest, func(step schema.Step) bool { return step.Kind == schema.ToProperty }) {
		return nil
	}
	return named
}

// labelOf returns the part of a field that names it.
func labelOf(field *syntax.Node) *syntax.Node {
	switch {
	case field.Is(syntax.Pair, syntax.Binding):
		return cmp.Or(field.Head, field)
	case field.Is(syntax.Call) && field.File.Language == syntax.Go:
		return cmp.Or(field.Item(0), field)
	}
	return field
}

func (d *Declaration) property(at spot, step schema.Step, atRoot bool) *syntax.Node {
	// Python's SDKs wrap a result that is no object in a property of their own.
	returned := d.handler != nil && at.shape == d.handler.Type
	if atRoot && returned && step.Key == "result" {
		if d.idiom != goStruct && len(step.Node.Parent().Members()) == 1 && !d.resolve(at.shape).Is(syntax.Class) {
			return at.shape
		}
	}
	s := &search{d.Code, step.Key, map[*syntax.Node]bool{}}
	return only(slices.Compact(s.in(at.shape)))
}

// branch narrows a union to the member that a step of anyOf or oneOf means, if they can be told apart by their order.
func (c *Code) branch(shape *syntax.Node, step schema.Step) *syntax.Node {
	var members []*syntax.Node
	union := c.resolve(shape)
	for hops := 0; union.Is(syntax.Call) && c.receiver(union) != nil &&
		union.Word() != "or" && hops < mostHops; hops++ {
		union = c.receiver(union)
	}
	switch {
	case union.Is(syntax.Call) && (union.Word() == "union" || union.Word() == "discriminatedUnion"):
		list := c.resolve(union.Item(len(union.Items) - 1))
		if list.Is(syntax.List) {
			members = list.Items
		}
	case union.Is(syntax.Other) && union.Text == "|", union.Is(syntax.Index) && union.Word() == "Union":
		members = slices.DeleteFunc(slices.Clone(union.Items), func(n *syntax.Node) bool { return n.Word() == "None" })
	}
	branches := slices.DeleteFunc(slices.Clone(step.Node.Parent().Elements()), func(n *document.Node) bool {
		return union != nil && union.File.Language == syntax.Python && schema.HasType(n, "null")
	})
	i := slices.Index(branches, step.Node)
	if i >= 0 && len(members) == len(branches) {
		return members[i]
	}
	return shape
}

// definition narrows a Python type to the class that a definition is named after.
func (c *Code) definition(at spot, name string) spot {
	seen := map[*syntax.Node]bool{}
	for queue := []*syntax.Node{at.shape}; len(queue) > 0; queue = queue[1:] {
		n := c.resolve(queue[0])
		if n.Is(syntax.Class) && n.Word() == name {
			return spotAt(n)
		}
		if n.Is(syntax.Index, syntax.Other) && !seen[n] {
			queue, seen[n] = append(queue, n.Items...), true
		}
	}
	return spot{shape: at.shape}
}

// keyword returns the expression for the keyword with which a route ends, if the field itself gives it.
func (d *Declaration) keyword(at spot, route schema.Route) *syntax.Node {
	keyword := route[len(route)-1].Key
	for _, step := range slices.Backward(route[:len(route)-1]) {
		if step.Kind == schema.ToProperty || step.Kind == schema.ToDefinition {
			break
		}
		if step.Kind == schema.ToKeyword && step.Key != "anyOf" {
			// It belongs to an item of the field.
			return nil
		}
	}
	var value *syntax.Node
	switch {
	case at.field == nil:
	case at.field.File.Language == syntax.Python:
		value = d.pythonKeyword(at.field, keyword)
	case at.field.File.Language == syntax.Go:
		value = d.goKeyword(at.field, keyword)
	default:
		value = d.scriptKeyword(at.field, keyword)
	}
	if keyword == "description" {
		return d.wording(value)
	}
	return value
}

// wording follows a name to the text that it stands for, which is what there is to edit.
func (c *Code) wording(n *syntax.Node) *syntax.Node {
	text := c.resolve(n)
	if isText(text) {
		return text
	}
	return n
}

// nodeFor returns the source of a node of the tool's definition, or nil if it has none or that is in doubt.
func (d *Declaration) nodeFor(
	definition, node *document.Node,
	atKey bool,
	router func(root *document.Node) *schema.Router,
) *syntax.Node {
	path := node.PathFrom(definition)
	if len(path) == 0 || path[0] == "name" {
		return nil
	}
	field, root := d.fields[path[0]], definition.Get(path[0])
	if d.idiom == goOptions && len(path) == 2 && path[0] == "annotations" && path[1] != "" {
		option := d.lastOption(d.site, hintOption(path[1]), "WithToolAnnotation")
		if option.Word() != "WithToolAnnotation" {
			return option.Item(0)
		}
	}
	switch {
	case field == nil:
		return nil
	case len(path) == 1 && root.Is(document.String):
		return d.wording(field)
	case len(path) == 1 && field.Parent.Is(syntax.Pair):
		return field.Parent.Head
	case len(path) == 1:
		return nil
	case path[0] != "inputSchema" && path[0] != "outputSchema":
		for _, key := range path[1:] {
			field = d.option(d.resolve(field), key)
		}
		return field
	}
	if target, written := d.follow(field, schema.DirectRoute(root, node), atKey); written {
		return target
	}
	target, _ := d.follow(field, router(root).To(node), atKey)
	return target
}
