package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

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
