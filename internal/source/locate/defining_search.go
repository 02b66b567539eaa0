package locate

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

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
