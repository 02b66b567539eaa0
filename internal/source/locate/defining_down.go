package locate

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// take adds a node, which may be nil, and all that it uses.
func (d *defining) take(n *syntax.Node) {
	if n == nil || d.taken[n] {
		return
	}
	d.taken[n] = true
	switch {
	case d.isHandler(n):
		d.takeHandler(n)
	case n.Is(syntax.Call) && isLogging(n) && isBody(n.Parent), n.Is(syntax.Import):
	case n.Is(syntax.Name, syntax.Member):
		d.takeReference(n)
	case n.Is(syntax.String, syntax.Template):
		d.takeText(n)
	case n.Is(syntax.Call):
		d.takeCall(n)
	case n.Is(syntax.Class) && n.File.Language == syntax.Python:
		d.takePythonClass(n)
	case n.Is(syntax.Block) && slices.ContainsFunc(n.Body, isHandlerMethod):
		d.takeAll(slices.DeleteFunc(slices.Clone(n.Body), isHandlerMethod))
	default:
		d.markOwn(n)
		for _, child := range n.Children() {
			if child == n.Head && n.Is(syntax.Pair, syntax.Binding, syntax.Function) && child.Is(syntax.Name) &&
				!d.isKeyConstant(n) {
				d.mark(child, child.Start, child.End)
			} else {
				d.take(child)
			}
		}
	}
}

// isKeyConstant reports whether the key of a pair is a name that stands for a value, as in a Go map.
func (d *defining) isKeyConstant(pair *syntax.Node) bool {
	return pair.Is(syntax.Pair) && pair.File.Language == syntax.Go && pair.Parent.Head.Is(syntax.Other)
}

func (d *defining) takeAll(nodes []*syntax.Node) {
	for _, n := range nodes {
		d.take(n)
	}
}

// isHandlerMethod recognises the method that runs a tool which is written as a TypeScript class.
func isHandlerMethod(n *syntax.Node) bool {
	return slices.Contains([]string{"execute", "run", "handle", "handler", "call", "invoke"}, methodName(n).Word())
}

// takeHandler adds what an SDK reads from a handler. In TypeScript that is nothing.
func (d *defining) takeHandler(n *syntax.Node) {
	switch {
	case n.File.Language == syntax.TypeScript:
	case n.Is(syntax.Function):
		if n.File.Language == syntax.Python {
			d.mark(n, n.Head.Start, n.Head.End)
		}
		d.takeAll(slices.Concat(n.Decorators, n.Items, some(n.Type), some(n.Docstring())))
	case n.Is(syntax.Call):
		// A wrapper round the handler, or a function that makes it.
		for _, part := range n.Children() {
			d.takeHandlerBehind(part)
		}
	default:
		d.takeHandlerBehind(n)
	}
}

func (d *defining) takeHandlerBehind(n *syntax.Node) {
	function := d.resolve(n)
	if function.Is(syntax.Function) && !d.followed[function] {
		d.followed[function] = true
		d.takeHandler(function)
	}
}

// takePythonClass leaves out the methods, but for those that make an instance or a schema. One that is used is found
// by its name.
func (d *defining) takePythonClass(class *syntax.Node) {
	d.mark(class, class.Head.Start, class.Head.End)
	for _, member := range slices.Concat(class.Decorators, class.Items, class.Body) {
		if !member.Is(syntax.Function) || member.Word() == "__init__" || strings.Contains(member.Word(), "schema") {
			d.take(member)
		}
	}
}

func (d *defining) takeCall(call *syntax.Node) {
	callee := d.resolve(call.Head)
	_, isMaker := d.makers[callee]
	addsToServer := isRegistration(call) || isListHandler(call) || d.isOffer(call) || isOfferListHandler(call)
	switch {
	case isMaker:
		// Its arguments count only as far as the tools use them: see followParameter.
		d.mark(call, call.Head.Start, call.Head.End)
		if !isBody(outermost(call).Parent) || call.Parent.Value == call {
			d.followFunction(callee)
		}
		return
	case isServer(call) && !callee.Is(syntax.Function):
		return
	case addsToServer && call.Head.Is(syntax.Member) && !callee.Is(syntax.Function):
		// The server that it is called on is not a part of the tool.
		d.mark(call, call.Head.Start, call.Head.End)
		d.taken[call.Head] = true
		d.followByName(call.Head)
	}
	d.markOwn(call)
	d.takeAll(call.Children())
	d.followFlag(call)
}

// followFlag adds the definition, with its default, of the command-line flag that a Go call reads.
func (d *defining) followFlag(call *syntax.Node) {
	isOnFlag := func(n *syntax.Node) bool {
		return n.Is(syntax.Call) && n.Head.Is(syntax.Member) && strings.HasSuffix(n.Head.Head.Word(), "Flags")
	}
	if !isOnFlag(call) || !call.Item(0).Is(syntax.String) {
		return
	}
	for _, name := range d.spelled(call.Item(0).Text) {
		const definitionArguments = 3
		definition := name.Parent
		if isOnFlag(definition) && len(definition.Items) >= definitionArguments {
			// The last argument is the help.
			d.takeAll(definition.Items[:len(definition.Items)-1])
		}
	}
}

func (d *defining) takeText(n *syntax.Node) {
	d.mark(n, n.Start, n.End)
	if n.Is(syntax.Template) {
		d.takeAll(n.HoleNames())
		return
	}
	d.follow(d.definer(n))
	if isDataFile.MatchString(n.Text) && !n.Parent.Is(syntax.Pair, syntax.List) {
		d.addDataFile(n.File, n.Text)
	}
}

var (
	isDataFile = regexp.MustCompile(`^[\w./-]+\.(?:md|txt|json|ya?ml|toml)$`)
	goEmbed    = regexp.MustCompile(`//go:embed (.+)\s+var\s+$`)
)

// addDataFile looks for the files of a name or pattern beside the code that reads them, and from the project's root.
func (d *defining) addDataFile(from *syntax.File, pattern string) {
	if filepath.Base(pattern) == "package.json" || filepath.Base(pattern) == "pyproject.toml" {
		// Code reads these for the project's version.
		return
	}
	for _, dir := range []string{filepath.Dir(from.Path), d.root} {
		// A bad pattern matches nothing.
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, path := range paths {
			if IsOwn(d.root, path) {
				d.dataFiles = append(d.dataFiles, d.name(path))
			}
		}
	}
}

func (d *defining) takeReference(n *syntax.Node) {
	if isLogging(n) && n.Parent.Is(syntax.Call) {
		d.mark(n, n.Start, n.End)
		return
	}
	d.markOwn(n)
	definer := d.definer(n)
	switch {
	case definer.Is(syntax.Import):
		d.followImported(definer, n)
	case definer != nil:
		d.follow(definer)
		if n.Is(syntax.Member) {
			d.mark(n, n.Start, n.End)
			d.followChanges(d.definer(n.Head))
		}
	case n.Is(syntax.Member):
		d.take(n.Head)
		d.followByName(n)
	default:
		d.followByName(n)
	}
}

// followImported handles a name whose import leads to a whole module, or to nothing that could be resolved.
func (d *defining) followImported(importing, use *syntax.Node) {
	isScript := importing.File.Language == syntax.TypeScript
	if isDataFile.MatchString(importing.Text) {
		d.addDataFile(importing.File, importing.Text)
	}
	if !use.Parent.Is(syntax.Member) {
		// The module is used as a value, as in Object.values(tools).
		for _, root := range d.moduleOf(importing) {
			d.takeAll(root.Body)
		}
	}
	if importing.Value != nil && (isScript || d.module(importing, importing.Text) != nil) {
		// The path may be an alias, or the module may give the name several values.
		d.followDefinitions(importing.Value.Text, importing.File.Language, nil)
	}
}

// follow adds what gives a name its meaning. definer may be nil.
func (d *defining) follow(definer *syntax.Node) {
	switch {
	case definer == nil:
	case definer.Is(syntax.Function):
		d.followFunction(definer)
	case definer.Is(syntax.Binding) && isParameter(definer):
		d.followParameter(definer)
	case definer.Is(syntax.Binding) && unwrap(definer.Value).Is(syntax.Function):
		d.followFunction(unwrap(definer.Value))
	case definer.Is(syntax.Binding) && isServer(unwrap(definer.Value)):
	case definer.Is(syntax.Binding) && unwrap(definer.Value).Word() == "Command":
		// Of a command line, only the flags that are read count: see followFlag.
	case definer.Is(syntax.Binding):
		d.takeStatement(definer)
		d.followChanges(definer)
		const longestDirective = 200
		before := definer.File.Text[max(definer.Start-longestDirective, 0):definer.Start]
		if embed := goEmbed.FindStringSubmatch(before); embed != nil {
			for _, pattern := range strings.Fields(embed[1]) {
				d.addDataFile(definer.File, pattern)
			}
		}
	default:
		d.take(definer)
	}
}

// followFunction adds a helper whole. Of a function that makes tools, the first pass has the rest but for the results.
func (d *defining) followFunction(function *syntax.Node) {
	_, isMaker := d.makers[function]
	if !isMaker || d.isHandler(function) {
		d.take(function)
		return
	}
	if d.followed[function] {
		return
	}
	d.followed[function] = true
	d.take(function.Value)
	body := function
	if methodName(function) != nil {
		body = function.Items[len(function.Items)-1]
	}
	for _, exit := range d.exitsIn(body) {
		d.takeStatement(exit)
	}
}

// followParameter adds what the calls of a function that makes tools pass for a parameter. For any other function the
// call has been taken with all its arguments.
func (d *defining) followParameter(parameter *syntax.Node) {
	function := parameter.Parent
	d.take(parameter.Value)
	if d.followed[parameter] || isServerParameter(parameter) {
		return
	}
	d.followed[parameter] = true
	d.followChanges(parameter)
	position := slices.Index(function.Items, parameter)
	if function.Item(0).Word() == "self" {
		position--
	}
	for _, call := range d.makers[function] {
		// Keywords, defaults and destructuring can move an argument from its parameter's position.
		isPositional := len(call.Items) == len(function.Items) &&
			!slices.ContainsFunc(call.Items, func(item *syntax.Node) bool {
				return item.Is(syntax.Pair, syntax.Spread)
			})
		if isPositional {
			d.take(call.Item(position))
		} else {
			d.takeAll(call.Items)
		}
	}
}

func isServerParameter(parameter *syntax.Node) bool {
	return strings.HasSuffix(unwrap(parameter.Type).Word(), "Server") || parameter.Word() == "server" ||
		parameter.Word() == "mcp"
}

// takeStatement adds the statement that holds a node, with the conditions round it in its function.
func (d *defining) takeStatement(n *syntax.Node) {
	for n.Parent != nil && !isBody(n.Parent) && !holdsBlock(n.Parent) && !n.Is(syntax.Binding) {
		n = n.Parent
	}
	d.take(n)
	for ; n.Parent != nil && methodName(n) == nil; n = n.Parent {
		d.takeAll(d.pythonHeaders(n))
		if n.Parent.Is(syntax.Function) {
			return
		}
		if holdsBlock(n.Parent) && methodName(n.Parent) == nil {
			d.markOwn(n.Parent)
			for _, item := range n.Parent.Items {
				if item.Start < n.Start && !item.Is(syntax.Block) {
					d.take(item)
				}
			}
		}
	}
}
