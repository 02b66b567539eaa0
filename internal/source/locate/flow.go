package locate

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// A flow follows a tool's definition from where it is written to everywhere that it goes. The definition may be edited
// only if each of those is understood, and none copies it or takes a part of it to make another tool.
type flow struct {
	*Code
	seen map[flowStep]bool
}

type flowStep struct {
	node *syntax.Node
	path string
}

// A wrapping lists the containers round the definition in a value, the outermost last. Each is the key of an object,
// inList or inResult.
type wrapping []string

const (
	inList   = "[]"
	inResult = "()"
	// maxWrapping stops a recursive function from wrapping the definition for ever.
	maxWrapping = 8
)

func (w wrapping) in(container string) wrapping { return append(slices.Clip(w), container) }

func (w wrapping) opened() wrapping { return w[:len(w)-1] }

func (w wrapping) is(container string) bool { return len(w) > 0 && w[len(w)-1] == container }

// isOnlyListed reports whether all the uses of the definition are known to do no more than list or register it.
func (d *Declaration) isOnlyListed() bool {
	if !d.site.Is(syntax.Object) && d.idiom != listed && d.idiom != goOptions {
		return true
	}
	d.parseAll()
	f := flow{Code: d.Code, seen: map[flowStep]bool{}}
	return f.isKnown(d.site, nil)
}

// isKnown reports whether all that becomes of a node's value is known and harmless.
func (f flow) isKnown(n *syntax.Node, path wrapping) bool {
	n = outermost(n)
	step := flowStep{n, strings.Join(path, "\x00")}
	if f.seen[step] {
		return true
	}
	f.seen[step] = true
	parent := n.Parent
	switch {
	case len(path) > maxWrapping || n.Is(syntax.String):
		return false
	case parent.Is(syntax.Function) && parent.Value == n:
		return f.isKnownResult(parent, path)
	case isBody(parent), path.is(inResult) && isWrappedListHandler(n):
		return true
	case parent.Is(syntax.Binding):
		return parent.Type == n || f.isKnownVariable(parent, path)
	case parent.Is(syntax.List):
		return f.isKnown(parent, path.in(inList))
	case parent.Is(syntax.Pair) && parent.Parent.Is(syntax.Call):
		return f.isKnownArgument(parent.Parent, parent, path)
	case parent.Is(syntax.Pair):
		return parent.Head == n || f.isKnown(parent.Parent, path.in(f.keyOf(parent)))
	case parent.Is(syntax.Spread) && parent.Parent.Is(syntax.Call):
		return path.is(inList) && f.isKnownArgument(parent.Parent, parent, path.opened())
	case parent.Is(syntax.Spread):
		return len(path) > 0 && f.isKnown(parent.Parent, path)
	case parent.Is(syntax.Member):
		return f.isKnownPart(parent, parent.Text, path)
	case parent.Is(syntax.Index) && parent.Head == n:
		if key, isConstant := f.text(parent.Item(0)); isConstant {
			return f.isKnownPart(parent, key, path)
		}
		return len(path) > 0 && f.isKnown(parent, path.opened())
	case parent.Is(syntax.Call) && parent.Head == n:
		return path.is(inResult) && f.isKnown(parent, path.opened())
	}
	if variable := loopVariable(n); variable != nil {
		return len(path) > 0 && f.isKnownByName(variable, path.opened())
	}
	if parent.Is(syntax.Call) {
		return f.isKnownArgument(parent, n, path)
	}
	return parent.Is(syntax.Other) && f.isKnownOperand(n, path)
}

// isWrappedListHandler reports whether a function is given to answer tools/list through wrappers such as
// withTracing(f).
func isWrappedListHandler(n *syntax.Node) bool {
	for call := n.Parent; call.Is(syntax.Call); call = call.Parent {
		if isListHandler(call) {
			return true
		}
	}
	return false
}

func (f flow) areKnown(uses []*syntax.Node, path wrapping) bool {
	return !slices.ContainsFunc(uses, func(use *syntax.Node) bool { return !f.isKnown(use, path) })
}

// isKnownVariable follows a variable or a named function, also into the modules that import its whole module.
func (f flow) isKnownVariable(variable *syntax.Node, path wrapping) bool {
	if !isTopLevel(variable) {
		return f.areKnown(f.usesOf(variable), path)
	}
	for _, opaque := range f.opaqueFiles(Trust{Listed: true}) {
		if syntax.LanguageOf(opaque) == variable.File.Language && strings.Contains(f.rawText(opaque), variable.Word()) {
			return false
		}
	}
	for _, importing := range f.importsOf(variable.File.Root) {
		if importing.Head != nil && slices.Contains(f.moduleOf(importing), variable.File.Root) {
			isResolved := func(use *syntax.Node) bool { return use.Parent.Is(syntax.Member) }
			if !f.areKnown(slices.DeleteFunc(slices.Clone(f.usesOf(importing)), isResolved), path.in(variable.Word())) {
				return false
			}
		}
	}
	return f.areKnown(slices.DeleteFunc(slices.Clone(f.usesOf(variable)), isInPythonAll), path)
}

// isInPythonAll reports whether a node is one of the names in a module's __all__.
func isInPythonAll(n *syntax.Node) bool {
	return n.Is(syntax.String) && statementOf(n).Word() == "__all__"
}

// isKnownByName follows a loop's variable or a callback's parameter, taking each spelling of it nearby for a use.
func (f flow) isKnownByName(name *syntax.Node, path wrapping) bool {
	scope := statementOf(name)
	if name.File.Language == syntax.Python && isBody(scope.Parent) {
		scope = scope.Parent
	}
	uses := slices.DeleteFunc(slices.Clone(f.wordsOf(name.File)[name.Text]), func(use *syntax.Node) bool {
		isKey := use.Parent.Is(syntax.Pair, syntax.Binding) && use.Parent.Head == use
		isTarget := use == name || strings.HasSuffix(strings.TrimSpace(use.File.Text[:use.Start]), "for")
		return !use.Is(syntax.Name) || !isWithin(use, scope) || isKey || isTarget
	})
	return f.areKnown(uses, path)
}

// loopVariable returns the x of "for x in n", "for (const x of n)" or "for _, x := range n", or nil.
func loopVariable(n *syntax.Node) *syntax.Node {
	i := slices.Index(n.Parent.Items, n)
	before := n.Parent.Item(i - 1)
	switch {
	case before == nil:
		return nil
	case n.File.Language == syntax.Go && strings.Contains(n.File.Text[before.End:n.Start], "range"):
		return before
	case before.Is(syntax.Name) && (before.Text == "of" || before.Text == "in") && n.Parent.Item(i-2).Is(syntax.Name):
		return n.Parent.Item(i - 2)
	}
	return nil
}

// isKnownPart follows a member of a value. Of the definition itself, only reading the name or description is harmless.
func (f flow) isKnownPart(part *syntax.Node, key string, path wrapping) bool {
	switch {
	case len(path) == 0:
		return (loosely(key, "name") || loosely(key, "description")) && !isAssigned(part)
	case path.is(key):
		return f.isKnown(part, path.opened())
	case !part.Parent.Is(syntax.Call) || part.Parent.Head != part:
		return true
	}
	call := part.Parent
	switch key {
	case "push", "append", "extend", "includes", "keys", "has":
		return true
	case "values":
		return f.isKnown(call, path.opened().in(inList))
	case "get":
		return f.isKnown(call, path.opened())
	case "slice", "concat", "copy":
		return f.isKnown(call, path)
	case "filter", "sort", "toSorted":
		return f.isKnownCallback(call.Item(0), path.opened()) && f.isKnown(call, path)
	case "find":
		return f.isKnownCallback(call.Item(0), path.opened()) && f.isKnown(call, path.opened())
	case "map", "flatMap", "forEach", "some", "every":
		return f.isKnownCallback(call.Item(0), path.opened())
	}
	return false
}

func (f flow) isKnownCallback(callback *syntax.Node, path wrapping) bool {
	if callback == nil {
		return true
	}
	function := f.resolve(callback)
	return function.Is(syntax.Function) && f.isKnownParameter(function, 0, path)
}

func (f flow) isKnownParameter(function *syntax.Node, position int, path wrapping) bool {
	parameter := function.Item(position)
	if !parameter.Is(syntax.Binding) || parameter.Head == nil {
		return len(function.Items) == 0
	}
	// The tree does not tell a destructured parameter from a plain one.
	isDestructured := function.File.Language == syntax.TypeScript &&
		strings.ContainsAny(function.File.Text[function.Start:parameter.Start], "{[")
	if isDestructured {
		takesMore := func(item *syntax.Node) bool { return item.Word() != "name" && item.Word() != "description" }
		return len(path) == 0 && !slices.ContainsFunc(function.Items, takesMore)
	}
	return f.areKnown(f.usesOf(parameter), path)
}

// isKnownArgument follows a value into a call. Of the code outside the project, only a few functions are known.
func (f flow) isKnownArgument(call, argument *syntax.Node, path wrapping) bool {
	position := slices.Index(call.Items, argument)
	if callee := f.calleeOf(call); callee != nil {
		if callee.Item(0).Word() == "self" {
			position++
		}
		return !argument.Is(syntax.Pair, syntax.Spread) && f.isKnownParameter(callee, position, path)
	}
	word := call.Word()
	switch {
	case isRegistration(call), isListHandler(call), isServer(call), isLogging(call), word == "len", word == "keys":
		return true
	case word == "ListToolsResult" || word == "ServerResult":
		return true
	case word == "list" || word == "tuple" || word == "sorted" || word == "freeze":
		return f.isKnown(call, path)
	case word == "values" && len(path) > 0:
		return f.isKnown(call, path.opened().in(inList))
	case word == "concat" || word == "Concat":
		return path.is(inList) && f.isKnown(call, path)
	case word == "append" && call.File.Language == syntax.Go:
		if position > 0 {
			path = path.in(inList)
		}
		return f.isKnown(call, path)
	case word == "push" || word == "append":
		return f.isKnownTarget(call.Head.Head, path.in(inList))
	case word == "extend":
		return f.isKnownTarget(call.Head.Head, path)
	}
	return false
}

// calleeOf returns the project's function that a call runs, if there is just one that it can be.
func (f flow) calleeOf(call *syntax.Node) *syntax.Node {
	callee := f.resolve(call.Head)
	if callee.Is(syntax.Function) {
		return callee
	}
	if !call.Head.Is(syntax.Member) || isRegistration(call) || isCommonMethod(call.Word()) {
		return nil
	}
	var methods []*syntax.Node
	for _, name := range f.spelled(call.Word()) {
		method := methodNamedBy(name)
		if method.Is(syntax.Function) {
			methods = append(methods, method)
		}
	}
	return only(methods)
}

// isKnownTarget follows the variable that a value is stored in. target may be nil.
func (f flow) isKnownTarget(target *syntax.Node, path wrapping) bool {
	variable := f.definer(target)
	return variable.Is(syntax.Binding) && !isParameter(variable) && f.isKnownVariable(variable, path)
}

// isKnownOperand follows a value through a return, an assignment or an operator.
func (f flow) isKnownOperand(n *syntax.Node, path wrapping) bool {
	whole := n.Parent
	i := slices.Index(whole.Items, n)
	before := whole.Item(i - 1)
	switch {
	case isAssigned(n) || before.Word() == "typeof":
		return true
	case isReturn(whole) || hasOwnReturn(whole):
		function := whole
		for function != nil && !function.Is(syntax.Function) && methodName(function) == nil {
			function = function.Parent
		}
		return function != nil && f.isKnownResult(function, path)
	case before != nil && isAssigned(before):
		return before.Is(syntax.Name) && f.isKnownTarget(before, path)
	case len(path) == 0 && strings.Contains(whole.Source(), " | "):
		// Python merges dictionaries with this.
		return false
	case whole.Parent.Is(syntax.List) && whole.Item(1).Word() == "for":
		// The element of a comprehension.
		return i > 0 || f.isKnown(whole.Parent, path.in(inList))
	}
	return f.isKnown(whole, path)
}

// isKnownResult follows what a function returns to its callers. A handler's result goes to the SDK.
func (f flow) isKnownResult(function *syntax.Node, path wrapping) bool {
	switch {
	case isListHandler(function):
		return true
	case isMethod(function):
		name := function.Head
		if !function.Is(syntax.Function) {
			name = methodName(function)
		}
		isNoUse := func(use *syntax.Node) bool { return !use.Is(syntax.Member) }
		return f.areKnown(slices.DeleteFunc(f.spelled(name.Text), isNoUse), path.in(inResult))
	case function.Head != nil:
		return f.isKnownVariable(function, path.in(inResult))
	}
	call := outermost(function).Parent
	switch {
	case !call.Is(syntax.Call):
	case call.Word() == "map":
		return f.isKnown(call, path.in(inList))
	case slices.Contains([]string{"filter", "find", "some", "every", "forEach"}, call.Word()):
		return true
	}
	return f.isKnown(function, path.in(inResult))
}
