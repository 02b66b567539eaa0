package locate

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// mostHops bounds a chain of names, which may be a circle.
const mostHops = 32

func unwrap(n *syntax.Node) *syntax.Node {
	for n.Is(syntax.Other) && n.Text == syntax.Wrapped && len(n.Items) == 1 {
		n = n.Items[0]
	}
	return n
}

// resolve returns what an expression stands for, following names through scopes and imports.
// Where that is not certain it returns the last name that it came to.
func (c *Code) resolve(n *syntax.Node) *syntax.Node {
	for range mostHops {
		n = unwrap(n)
		definer := c.definer(n)
		switch {
		case definer.Is(syntax.Function, syntax.Class):
			return definer
		case definer.Is(syntax.Binding, syntax.Pair) && definer.Value != nil && !isParameter(definer):
			n = definer.Value
		default:
			return n
		}
	}
	return n
}

func isParameter(n *syntax.Node) bool {
	return n.Parent.Is(syntax.Function) && slices.Contains(n.Parent.Items, n)
}

// text returns the value of a constant string, and whether that is all of it and not only how it starts.
func (c *Code) text(n *syntax.Node) (value string, whole bool) {
	c.lookups++
	if c.lookups > mostHops {
		n = nil
	}
	defer func() { c.lookups-- }()
	const longest = 1000
	n = c.resolve(n)
	switch {
	case n.Is(syntax.String, syntax.Template):
		return n.Text, n.Is(syntax.String)
	case n.Is(syntax.Other) && n.Text == "+":
		// Only strings written in place are added, as following names here could take exponential time.
		value, whole = c.text(n.Item(0))
		for _, part := range n.Items[min(1, len(n.Items)):] {
			if !whole || !part.Is(syntax.String) || len(value) > longest {
				return value, false
			}
			value += part.Text
		}
	case n.Is(syntax.Call) && n.Word() == "string" && len(n.Items) == 1:
		return c.text(n.Items[0])
	}
	return value, whole
}

// definer returns the one Binding, Pair, Function, Class or Import that gives a name or a member its meaning, or nil.
func (c *Code) definer(n *syntax.Node) *syntax.Node {
	c.lookups++
	if c.lookups > mostHops {
		n = nil
	}
	defer func() { c.lookups-- }()
	switch {
	case n.Is(syntax.Name), n.Is(syntax.String) && isForwardReference(n):
		return c.lookUp(n)
	case !n.Is(syntax.Member):
		return nil
	}
	outer := c.definer(unwrap(n.Head))
	owner := outer
	switch {
	case outer.Is(syntax.Binding) && outer.Word() == "self" && isParameter(outer):
		owner = outer.Parent.Parent
	case outer.Is(syntax.Import):
		return c.exported(c.moduleOf(outer), n.Text)
	case outer.Is(syntax.Binding, syntax.Pair) && !isParameter(outer):
		owner = c.resolve(outer.Value)
	}
	switch {
	case owner.Is(syntax.Class):
		return only(c.scope(owner)[n.Text])
	case owner.Is(syntax.Object):
		return c.entry(owner, n.Text, exactly)
	case owner.Is(syntax.String) && n.Text == "value":
		// A member of a Python enum.
		return outer
	}
	return nil
}

// isForwardReference reports whether a string is a type in a Python annotation, as in list["Node"].
func isForwardReference(n *syntax.Node) bool {
	for n.Parent.Is(syntax.Other) || n.Parent.Is(syntax.Index) && n.Parent.Word() != "Literal" {
		if n.Parent.Word() == "Annotated" && n.Parent.Item(0) != n {
			return false
		}
		n = n.Parent
	}
	return n.File.Language == syntax.Python && n.Parent.Type == n
}

func only(nodes []*syntax.Node) *syntax.Node {
	if len(nodes) != 1 {
		return nil
	}
	return nodes[0]
}

func (c *Code) lookUp(name *syntax.Node) *syntax.Node {
	inFunction := false
	for from, scope := name, name.Parent; scope != nil; from, scope = scope, scope.Parent {
		// Decorators and annotations are outside a function, and a class's names are not seen from its methods.
		isOutside := scope.Is(syntax.Function) &&
			(from == scope.Type || slices.Contains(scope.Decorators, from) || isParameter(from))
		if isOutside || !scope.Is(syntax.Block, syntax.Function, syntax.Class) {
			continue
		}
		hidden := scope.Is(syntax.Class) &&
			(inFunction || name.File.Language != syntax.Python || from.Word() == name.Text)
		inFunction = inFunction || scope.Is(syntax.Function)
		if hidden {
			continue
		}
		found := c.scope(scope)[name.Text]
		if len(found) > 0 {
			return c.followImport(only(found))
		}
	}
	if name.File.Language == syntax.Go {
		return c.exported(c.goPackage(name.File.Path), name.Text)
	}
	return c.exported([]*syntax.Node{name.File.Root}, name.Text)
}

// scope returns what each name is given by in a block, function or class. Imports of everything are under "".
func (c *Code) scope(n *syntax.Node) map[string][]*syntax.Node {
	if c.scopes[n] == nil {
		names := map[string][]*syntax.Node{}
		for _, member := range slices.Concat(n.Items, n.Body) {
			isMethod := member.Is(syntax.Function) && member.Text == syntax.Method
			if !member.Is(syntax.Binding, syntax.Function, syntax.Class, syntax.Import) || isMethod ||
				member.Head == nil && !member.Is(syntax.Import) {
				continue
			}
			word := member.Head.Word()
			// A name may be imported one way in a try, and another in its except.
			if isRepeat := word != "" && member.Is(syntax.Import) && only(names[word]).Is(syntax.Import); !isRepeat {
				names[word] = append(names[word], member)
			}
		}
		c.scopes[n] = names
	}
	return c.scopes[n]
}

// followImport returns what an import of a name leads to or, if that is a module or not in the project, the import.
func (c *Code) followImport(n *syntax.Node) *syntax.Node {
	if n.Is(syntax.Import) && n.Value != nil {
		if found := c.exported(c.module(n, n.Text), n.Value.Text); found != nil {
			return found
		}
	}
	return n
}

// moduleOf returns the module that an import binds.
func (c *Code) moduleOf(n *syntax.Node) []*syntax.Node {
	switch {
	case n.Value == nil:
		return c.module(n, n.Text)
	case n.File.Language == syntax.Python:
		return c.module(n, strings.TrimSuffix(n.Text, ".")+"."+n.Value.Text)
	}
	return nil
}

// exported looks a name up at the top of some files, and then in those that they import everything from.
func (c *Code) exported(roots []*syntax.Node, name string) *syntax.Node {
	c.lookups++
	if c.lookups > mostHops {
		roots = nil
	}
	defer func() { c.lookups-- }()
	var found []*syntax.Node
	seen := map[*syntax.Node]bool{}
	for queue := slices.Clone(roots); len(queue) > 0 && name != ""; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		scope := c.scope(queue[0])
		found = append(found, scope[name]...)
		if len(found) == 0 {
			for _, everything := range scope[""] {
				queue = append(queue, c.module(everything, everything.Text)...)
			}
		}
	}
	return c.followImport(only(found))
}

func exactly(a, b string) bool { return a == b }

// loosely takes readOnlyHint, read_only_hint and ReadOnlyHint for one.
func loosely(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

// entry returns the Pair of an object or a call that has a key, looking into what it spreads. The last one counts.
func (c *Code) entry(holder *syntax.Node, key string, same func(a, b string) bool) *syntax.Node {
	seen := map[*syntax.Node]bool{}
	var search func(holder *syntax.Node) *syntax.Node
	search = func(holder *syntax.Node) *syntax.Node {
		if !holder.Is(syntax.Object, syntax.Call) || seen[holder] {
			return nil
		}
		seen[holder] = true
		for _, item := range slices.Backward(holder.Items) {
			if item.Is(syntax.Pair) && same(c.keyOf(item), key) {
				return item
			}
			if item.Is(syntax.Spread) {
				if found := search(c.spread(item)); found != nil {
					return found
				}
			}
		}
		return nil
	}
	return search(holder)
}

// spread returns the object that a Spread unpacks, or nil.
func (c *Code) spread(n *syntax.Node) *syntax.Node {
	value := c.resolve(n.Value)
	if value.Is(syntax.Member) && value.Text == "shape" {
		value = c.resolve(value.Head)
		if value.Is(syntax.Call) && isZodObject(value.Word()) {
			value = c.resolve(value.Item(0))
		}
	}
	if !value.Is(syntax.Object) {
		return nil
	}
	return value
}

func (c *Code) keyOf(pair *syntax.Node) string {
	key := pair.Head
	inGoMap := key.File.Language == syntax.Go && pair.Parent.Head.Is(syntax.Other)
	switch {
	case key.Is(syntax.List):
		key = key.Item(0)
	case !inGoMap:
		return pair.Word()
	}
	text, _ := c.text(key)
	return text
}

// option returns the value of an entry, however its key is cased, or nil.
func (c *Code) option(holder *syntax.Node, keys ...string) *syntax.Node {
	for _, key := range keys {
		if pair := c.entry(holder, key, loosely); pair != nil {
			return pair.Value
		}
	}
	return nil
}
