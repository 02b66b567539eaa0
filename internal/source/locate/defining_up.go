package locate

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Calls further than this from a registration belong to the server's start-up, whose conditions are about transports
// and flags. Up to nearCalls a condition counts with all that it uses, and up to farCalls by its own text.
const (
	nearCalls = 1
	farCalls  = 3
)

// A climb is a step on the way up from a declaration or a registration.
type climb struct {
	node *syntax.Node
	// isValue says that the node's value holds tools, so that it matters where that goes.
	isValue bool
	// calls counts the functions that the climb has left since the tools were registered.
	calls int
}

// climbFrom adds what decides whether a node runs, and where its value goes.
func (d *defining) climbFrom(at climb) {
	for at.node.Parent != nil && at.calls <= farCalls && !d.climbed[at] {
		d.climbed[at] = true
		child, parent := at.node, at.node.Parent
		switch {
		case slices.Contains(parent.Decorators, child):
			d.pending = append(d.pending, parent)
			at.isValue = false
		case parent.Parent == nil && at.isValue && child.Is(syntax.Binding):
			// Importing the module does nothing with the value.
			d.climbOutOfStatement(at)
			return
		case isBody(parent):
			d.climbOutOfStatement(at)
			at.isValue = at.isValue &&
				(isReturn(child) || child == parent.Value || parent.Is(syntax.Class) || holdsBlock(child))
			if name := functionName(parent); name != nil {
				d.climbToCallers(parent, name, at)
				return
			}
		case parent.Is(syntax.Binding):
			if at.isValue {
				d.pending = append(d.pending, parent)
				d.climbToUses(parent)
			}
		case at.isValue && !child.Is(syntax.Block, syntax.Function) && !holdsBlock(parent):
			d.pending = append(d.pending, parent)
			d.climbToCollection(parent, child)
		default:
			d.addSurroundings(parent, at)
			if name := methodName(parent); name != nil && child.Is(syntax.Block) {
				d.climbToCallers(parent, name, at)
				return
			}
		}
		at.node = parent
	}
	if at.node.Parent == nil && !at.isValue {
		d.climbToImporters(at)
	}
}

func isReturn(n *syntax.Node) bool {
	return n.Is(syntax.Other) && strings.HasPrefix(n.Source(), "return")
}

// holdsBlock reports whether a node is a statement such as an if or a loop, in TypeScript or Go.
func holdsBlock(n *syntax.Node) bool {
	return n.Is(syntax.Other) &&
		slices.ContainsFunc(n.Items, func(item *syntax.Node) bool { return item.Is(syntax.Block) })
}

// addCondition adds code that decides whether a climb's node runs.
func (d *defining) addCondition(condition *syntax.Node, at climb) {
	if at.calls <= nearCalls {
		d.pending = append(d.pending, condition)
		return
	}
	path := condition.File.Path
	d.triggers[path] = append(d.triggers[path], formatting.ReplaceAllString(condition.Source(), ""))
}

var formatting = regexp.MustCompile(`[\s"'(),;]+`)

// addSurroundings adds the parts of a statement or an expression that come before a climb's node, blocks and callbacks
// aside: the condition of an if, the header of a loop, the list that forEach is called on.
func (d *defining) addSurroundings(parent *syntax.Node, at climb) {
	isNear := at.calls <= nearCalls
	if isNear && parent.Is(syntax.Other) {
		d.markOwn(parent)
	}
	if isNear && at.node.Is(syntax.Block) {
		// The braces show which statements the condition governs.
		d.mark(parent, at.node.Start, at.node.Start+1)
		d.mark(parent, at.node.End-1, at.node.End)
	}
	if parent.Is(syntax.Object, syntax.List) || methodName(parent) != nil {
		return
	}
	for _, sibling := range parent.Children() {
		isCallee := sibling == parent.Head && !isNear
		if sibling.Start < at.node.Start && !sibling.Is(syntax.Block, syntax.Function) && !isCallee {
			d.addCondition(sibling, at)
		}
	}
}

// climbOutOfStatement adds the Python headers above a statement, and the earlier statements that may skip it.
func (d *defining) climbOutOfStatement(at climb) {
	statement := at.node
	for _, header := range d.pythonHeaders(statement) {
		d.addCondition(header, at)
	}
	if at.calls > 0 || statement.Parent.Parent == nil {
		return
	}
	for _, earlier := range d.exitsIn(statement.Parent) {
		if earlier.Start < statement.Start {
			d.addExit(earlier, statement.Parent)
		}
	}
}

// statementIn returns the child of body that holds a node.
func statementIn(body, n *syntax.Node) *syntax.Node {
	for n.Parent != body {
		n = n.Parent
	}
	return n
}

// exitsIn returns the return, continue and break statements under a body, outside its inner functions.
func (d *defining) exitsIn(body *syntax.Node) (exits []*syntax.Node) {
	if known, found := d.exits[body]; found {
		return known
	}
	for queue := slices.Clone(body.Body); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if n == nil || n.Is(syntax.Function, syntax.Class) || methodName(n) != nil {
			continue
		}
		isJump := n.Source() == "continue" || n.Source() == "break"
		if isJump || isReturn(n) || n.Is(syntax.Other) && !holdsBlock(n) && hasOwnReturn(n) {
			exits = append(exits, n)
		} else if n.Is(syntax.Other, syntax.Block) {
			queue = append(queue, n.Children()...)
		}
	}
	d.exits[body] = exits
	return exits
}

// hasOwnReturn recognises a condition and its return on one line, which are read as one expression.
func hasOwnReturn(n *syntax.Node) bool {
	at := n.Start
	for _, item := range n.Items {
		if at < item.Start && strings.Contains(n.File.Text[at:item.Start], "return") {
			return true
		}
		at = item.End
	}
	return at < n.End && strings.Contains(n.File.Text[at:n.End], "return")
}

// addExit adds the conditions under which a body is left early. Go's checks of an error are not among them.
func (d *defining) addExit(exit, body *syntax.Node) {
	if strings.Contains(statementIn(body, exit).Source(), "err != nil") {
		return
	}
	if !isReturn(exit) {
		d.pending = append(d.pending, exit)
	}
	for n := exit; n != body; n = n.Parent {
		d.pending = append(d.pending, d.pythonHeaders(n)...)
		if n.Parent != body && !isBody(n.Parent) {
			d.addSurroundings(n.Parent, climb{node: n})
		}
	}
}

// indentationOf returns the width of the space before a node's line.
func indentationOf(n *syntax.Node) int {
	line := n.File.Text[strings.LastIndexByte(n.File.Text[:n.Start], '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// pythonHeaders returns the lines such as "if x:" that govern a statement. The tree keeps them in the statement's own
// list.
func (d *defining) pythonHeaders(statement *syntax.Node) (headers []*syntax.Node) {
	if statement.File.Language != syntax.Python || !isBody(statement.Parent) {
		return nil
	}
	body, width := statement.Parent.Body, indentationOf(statement)
	if len(body) == 0 || body[0] == nil || width <= indentationOf(body[0]) {
		return nil
	}
	// needsMore says that the last header was an else, or the rest of a line that was split at a comma.
	needsMore := false
	for _, earlier := range slices.Backward(body[:max(slices.Index(body, statement), 0)]) {
		if earlier == nil {
			continue
		}
		own := indentationOf(earlier)
		if own < width || own == width && needsMore {
			headers = append(headers, earlier)
			width = own
			startsLine := earlier.Start == strings.LastIndexByte(earlier.File.Text[:earlier.Start], '\n')+1+own
			needsMore = !startsLine || strings.HasPrefix(earlier.Source(), "el")
		}
	}
	return headers
}

// functionName returns the node that names a function, itself or as a variable's value, or nil.
func functionName(n *syntax.Node) *syntax.Node {
	switch {
	case !n.Is(syntax.Function):
		return nil
	case n.Head != nil:
		return n.Head
	case outermost(n).Parent.Is(syntax.Binding):
		return outermost(n).Parent.Head
	}
	return nil
}

// methodName returns the name of a method of a TypeScript class, which the tree has as a call and a block, or nil.
func methodName(n *syntax.Node) *syntax.Node {
	if !holdsBlock(n) || n.File.Language != syntax.TypeScript {
		return nil
	}
	for _, item := range n.Items {
		if item.Is(syntax.Call) && item.Head.Is(syntax.Name) {
			if slices.Contains([]string{"if", "for", "while", "switch", "catch", "with"}, item.Word()) {
				return nil
			}
			return item.Head
		}
	}
	return nil
}

// isMethod reports whether a function is called through an object, so that its calls are known only by name.
func isMethod(n *syntax.Node) bool {
	return n.Is(syntax.Function) && (n.Text == syntax.Method || n.Parent.Is(syntax.Class)) || methodName(n) != nil
}

// climbToCallers goes on from each use of a function that declares or registers tools.
func (d *defining) climbToCallers(function, name *syntax.Node, at climb) {
	if _, known := d.makers[function]; !known {
		d.makers[function] = nil
	}
	if !at.isValue {
		at.calls++
	}
	if d.isHandler(function) || at.calls > farCalls {
		return
	}
	var uses []*syntax.Node
	if isMethod(function) {
		uses = slices.DeleteFunc(d.spelled(name.Text), func(use *syntax.Node) bool { return !use.Is(syntax.Member) })
	} else {
		uses = d.usesOf(name.Parent)
	}
	for _, use := range uses {
		if use.Is(syntax.String) || at.isValue && d.isInHandler(use) {
			continue
		}
		if at.calls > nearCalls {
			d.triggers[use.File.Path] = append(d.triggers[use.File.Path], use.Text+" from "+enclosingName(use))
		} else {
			d.mark(use, use.End-len(use.Text), use.End)
		}
		at.node = use
		if use.Parent.Is(syntax.Call) && use.Parent.Head == use {
			at.node = use.Parent
			if !slices.Contains(d.makers[function], use.Parent) {
				d.makers[function] = append(d.makers[function], use.Parent)
			}
		}
		d.climbFrom(at)
	}
}

// enclosingName returns the name of the innermost named function round a node, or "".
func enclosingName(n *syntax.Node) string {
	for ; n != nil; n = n.Parent {
		if name := cmp.Or(functionName(n), methodName(n)); name != nil {
			return name.Text
		}
	}
	return ""
}

// climbToUses goes on from each place that passes on a variable that holds tools.
func (d *defining) climbToUses(variable *syntax.Node) {
	for _, use := range d.usesOf(variable) {
		taker := outermost(use).Parent
		isPassedOn := taker.Is(syntax.List, syntax.Spread, syntax.Pair, syntax.Binding, syntax.Call) || isReturn(taker)
		if isPassedOn && !use.Is(syntax.String) && !isLogging(taker) && !d.isInHandler(use) {
			d.startAt(use, true)
		}
	}
}

// climbToCollection goes on from the list that a call such as tools.push(tool) adds a value to.
func (d *defining) climbToCollection(call, value *syntax.Node) {
	if call.Is(syntax.Call) && call.Head != value && call.Head.Is(syntax.Member) && isMutator(call.Word()) {
		variable := d.definer(call.Head.Head)
		if variable.Is(syntax.Binding) {
			d.climbToUses(variable)
		}
	}
}

// climbToImporters adds the imports that are there only to run a module that registers tools.
func (d *defining) climbToImporters(at climb) {
	at = climb{node: at.node}
	if d.climbed[at] || at.node.File.Language == syntax.Go {
		return
	}
	d.climbed[at] = true
	for _, importing := range d.importsOf(at.node) {
		isUse := func(use *syntax.Node) bool { return !use.Parent.Is(syntax.Import) }
		if importing.Head != nil && slices.ContainsFunc(d.words[importing.File.Path][importing.Head.Text], isUse) {
			continue
		}
		path := importing.File.Path
		d.triggers[path] = append(d.triggers[path], importing.Text+" "+filepath.Base(at.node.File.Path))
		d.climbFrom(climb{node: importing})
	}
}
