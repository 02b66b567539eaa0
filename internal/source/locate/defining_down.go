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

// A nameSearch is a search of all files for what a word may mean.
type nameSearch struct {
	word            string
	from            *syntax.File
	isMember, isOwn bool
}

func (d *defining) isNewSearch(search nameSearch) bool {
	isNew := !d.searched[search]
	d.searched[search] = true
	return isNew
}

// followByName follows a name or member that could not be resolved to whatever it may stand for.
func (d *defining) followByName(n *syntax.Node) {
	if n.Is(syntax.Name) {
		d.followDefinitions(n.Text, n.File.Language, n)
		return
	}
	owner := d.definer(rootOf(n))
	if owner.Is(syntax.Import) && d.module(owner, owner.Text) == nil {
		return
	}
	isCalled := n.Parent.Is(syntax.Call) && n.Parent.Head == n
	isOwn := n.Head.Word() == "self" || n.Head.Word() == "this" ||
		n.File.Language == syntax.Go && d.definer(n.Head) == nil
	if !isCalled && !isOwn || isLogging(n) {
		return
	}
	if !d.isNewSearch(nameSearch{word: n.Text, from: n.File, isMember: true, isOwn: isOwn}) {
		return
	}
	for _, other := range d.spelled(n.Text) {
		isNear := filepath.Dir(other.File.Path) == filepath.Dir(n.File.Path)
		if n.File.Language != syntax.Go {
			isNear = other.File == n.File
		}
		method := methodNamedBy(other)
		switch {
		case other.File.Language != n.File.Language || other.Is(syntax.String):
		case method != nil && (isNear || !isCommonMethod(n.Text)):
			d.followFunction(method)
		case !isOwn || !isNear || d.isInHandler(other):
		case isAssigned(other):
			d.takeStatement(other)
		case other.Parent.Is(syntax.Pair) && other.Parent.Head == other && n.File.Language == syntax.Go:
			d.take(other.Parent)
		}
	}
}

// isCommonMethod reports whether a method is more likely one of the language's own types than of the project's.
func isCommonMethod(name string) bool {
	common := []string{"get", "has", "map", "filter", "find", "join", "split", "keys", "values", "items", "format",
		"String", "Error", "Get", "Close", "toString"}
	return isMutator(name) || slices.Contains(common, name)
}

// methodNamedBy returns the method that a node is the name of, or nil.
func methodNamedBy(name *syntax.Node) *syntax.Node {
	switch {
	case name.Parent.Head != name:
		return nil
	case isMethod(name.Parent):
		return name.Parent
	case methodName(name.Parent.Parent) == name:
		return name.Parent.Parent
	}
	return nil
}

// followDefinitions follows the definitions of a word: those in the scopes round a use if it has any there, else those
// at the top of any file. use may be nil.
func (d *defining) followDefinitions(word string, language syntax.Language, use *syntax.Node) {
	for scope := use; scope != nil; scope = scope.Parent {
		if isBody(scope) && len(d.scope(scope)[word]) > 0 {
			for _, definition := range d.scope(scope)[word] {
				d.follow(definition)
			}
			return
		}
	}
	if language == syntax.Go {
		return
	}
	search := nameSearch{word: word}
	if use != nil {
		search.from = use.File
		for _, name := range d.unpackedNames(search) {
			if isWithin(use, statementOf(name).Parent) {
				d.takeStatement(name)
			}
		}
	}
	if !d.isNewSearch(search) {
		return
	}
	for _, name := range d.spelled(word) {
		switch {
		case name.File.Language != language || !name.Is(syntax.Name):
		case statementOf(name).Parent.Parent != nil:
		case name.Parent.Head == name && name.Parent.Is(syntax.Binding, syntax.Function, syntax.Class):
			// A Python name that is not found is a built-in or a loop's variable.
			if use == nil || language == syntax.TypeScript && strings.Contains(use.File.Text, "require(") {
				d.follow(name.Parent)
			}
		case name.Parent.Item(0).Word() == "class" && name.Parent.Item(1) == name:
			d.takeClassFields(name.Parent)
		}
	}
}

// takeClassFields adds the fields and the constructor of a TypeScript class. Its other methods are found by name.
func (d *defining) takeClassFields(class *syntax.Node) {
	for _, member := range class.Items[len(class.Items)-1].Body {
		name := methodName(member)
		if name == nil || name.Text == "constructor" {
			d.take(member)
		}
	}
}

// unpackedNames returns where a file gives a word its value by destructuring.
func (d *defining) unpackedNames(search nameSearch) []*syntax.Node {
	names, known := d.unpacked[search]
	if !known {
		for _, name := range d.wordsOf(search.from)[search.word] {
			if name.Is(syntax.Name) && isUnpacked(name) {
				names = append(names, name)
			}
		}
		d.unpacked[search] = names
	}
	return names
}

// isUnpacked reports whether a name gets its value by destructuring, as in const {a, b} = c.
func isUnpacked(name *syntax.Node) bool {
	statement := statementOf(name)
	if !statement.Is(syntax.Other) || holdsBlock(statement) {
		return false
	}
	return name.End <= statement.Start+strings.Index(statement.Source(), "=")
}

func isWithin(n, outer *syntax.Node) bool { return outer.Start <= n.Start && n.End <= outer.End }

// rootOf returns the a of a.b(c)[d].
func rootOf(n *syntax.Node) *syntax.Node {
	for n.Is(syntax.Member, syntax.Call, syntax.Index) {
		n = n.Head
	}
	return n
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

// followChanges adds the statements that change a variable after it is defined. variable may be nil.
func (d *defining) followChanges(variable *syntax.Node) {
	if !variable.Is(syntax.Binding) || variable.Head == nil || variable.Parent.Is(syntax.Class) || d.changed[variable] {
		return
	}
	d.changed[variable] = true
	for _, use := range d.usesOf(variable) {
		switch {
		case use.Is(syntax.String) || d.isInHandler(use):
		case isAssigned(use) || d.isChangedByCall(use, variable):
			d.takeStatement(use)
		case statementOf(use).Parent == variable.Parent:
			d.takeAll(changesInLoop(statementOf(use), use))
		}
	}
}

var assigning = regexp.MustCompile(`^\s*(?:[-+|]|\|\||\?\?)?=[^=>]`)

// isAssigned reports whether a name, or a part of what it names, is given a value or deleted.
func isAssigned(use *syntax.Node) bool {
	for use.Parent.Is(syntax.Member, syntax.Index) && use.Parent.Head == use {
		use = use.Parent
	}
	if use.Parent.Is(syntax.Pair, syntax.Binding) {
		return false
	}
	first := use.Parent.Item(0).Word()
	return assigning.MatchString(use.File.Text[use.End:min(use.End+40, len(use.File.Text))]) || first == "delete" ||
		first == "del"
}

func isMutator(method string) bool {
	return slices.Contains([]string{"push", "append", "extend", "insert", "unshift", "splice", "add", "set", "update",
		"setdefault", "pop", "shift", "remove", "discard", "delete", "clear", "forEach"}, method)
}

// isChangedByCall reports whether a call may change a variable: a method such as push, or a statement that hands it to
// a function where it is defined.
func (d *defining) isChangedByCall(use, variable *syntax.Node) bool {
	reached := use
	for reached.Parent.Is(syntax.Member, syntax.Index) && reached.Parent.Head == reached {
		reached = reached.Parent
	}
	call := outermost(reached).Parent
	switch {
	case !call.Is(syntax.Call) || isLogging(call):
		return false
	case call.Head == reached:
		return reached != use && isMutator(reached.Word())
	}
	isStatement := isBody(call.Parent) && call.Parent.Value != call
	isContainer := unwrap(variable.Value).Is(syntax.Object, syntax.List) ||
		strings.Contains(variable.Value.Word(), "Tool")
	return isStatement && isContainer && call.Parent == variable.Parent
}

// changesInLoop returns a loop over a variable and its body, if the body assigns to something.
func changesInLoop(statement, use *syntax.Node) []*syntax.Node {
	line := use.File.Text[strings.LastIndexByte(use.File.Text[:use.Start], '\n')+1 : use.Start]
	if !strings.HasPrefix(strings.TrimSpace(line), "for") {
		return nil
	}
	loop := []*syntax.Node{statement}
	if use.File.Language == syntax.Python {
		body := statement.Parent.Body
		for _, next := range body[slices.Index(body, statement)+1:] {
			if next == nil || indentationOf(next) <= indentationOf(statement) {
				break
			}
			loop = append(loop, next)
		}
	}
	assigns := false
	for _, part := range loop {
		part.Walk(func(n *syntax.Node) { assigns = assigns || n.Is(syntax.Member, syntax.Index) && isAssigned(n) })
	}
	if !assigns {
		return nil
	}
	return loop
}
