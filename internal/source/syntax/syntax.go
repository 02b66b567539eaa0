// Package syntax reads Python, TypeScript and Go into one small tree: the calls, literals, definitions and imports with
// which a program declares its tools. Control flow is not modelled, but the expressions inside it are kept.
package syntax

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// Language is one that Parse reads.
type Language uint8

// The languages. TypeScript includes JavaScript.
const (
	Unknown Language = iota
	Python
	TypeScript
	Go
)

// LanguageOf goes by a file's extension.
func LanguageOf(path string) Language {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py":
		return Python
	case ".ts", ".mts", ".cts", ".tsx", ".js", ".mjs", ".cjs", ".jsx":
		return TypeScript
	case ".go":
		return Go
	}
	return Unknown
}

// Kind says what a node is, and so which of its fields are set.
type Kind uint8

// The kinds.
const (
	// Other is any other expression or statement. Text is its operator if it has only one kind, and Items its operands.
	Other Kind = iota
	Name
	Number
	// String has its value in Text. Template is a string with holes, and has the text before the first.
	String
	Template
	// Member is Head.Text.
	Member
	// Call is Head(Items), and Index is Head[Items].
	Call
	Index
	// Object and List hold Items. In Go, Head is their type.
	Object
	List
	// Pair is Head: Value, or a keyword argument.
	Pair
	// Spread unpacks Value.
	Spread
	// Binding is a variable, parameter or field: Head: Type = Value. The Value of a Go field is its tag.
	Binding
	// Function has the name Head, the parameters Items, the result Type, and a Body or, as an arrow, a Value.
	Function
	// Class is also an enum or a struct. It has the name Head, the bases Items and a Body.
	Class
	// Import binds Head to the module Text or, if Value is set, to that name in it. Without Head it brings in every
	// name.
	Import
	// Block has a Body.
	Block
)

// Node is one piece of a file. Start and End are byte offsets.
type Node struct {
	Kind       Kind
	Text       string
	Start, End int
	// Open is the offset of the bracket before the Items of a Call, Object or List, whose last byte closes it.
	Open int

	Head, Type, Value       *Node
	Items, Decorators, Body []*Node

	Parent *Node
	File   *File
}

// File is a parsed file.
type File struct {
	Path, Text string
	Language   Language
	// Root is a Block.
	Root *Node
}

const (
	// MaxBytes is the size of the largest file that Parse reads.
	MaxBytes = 4 << 20
	// maxDepth limits nesting, and the length of a chain of calls.
	maxDepth = 1000
)

var errTooDeep = errors.New("nested too deeply")

// Parse reads a file in the language that its extension gives. Go must be valid. In the others, strings and comments
// must end and brackets must match.
func Parse(path, text string) (file *File, err error) {
	file = &File{Path: path, Text: text, Language: LanguageOf(path)}
	switch {
	case len(text) > MaxBytes:
		return nil, errors.New("too large")
	case file.Language == Unknown:
		return nil, errors.New("not Python, TypeScript or Go")
	case file.Language == Go:
		file.Root, err = parseGo(text)
	default:
		file.Root, err = parseScript(text, file.Language)
	}
	if err != nil {
		return nil, err
	}
	file.Root.File = file
	file.Root.Walk(func(n *Node) {
		n.eachChild(func(child *Node) { child.Parent, child.File = n, file })
	})
	return file, nil
}

// Is reports whether the node, which may be nil, is of one of the kinds.
func (n *Node) Is(kinds ...Kind) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Source returns the node as it is written.
func (n *Node) Source() string { return n.File.Text[n.Start:n.End] }

// Item returns one of Items, or nil.
func (n *Node) Item(i int) *Node {
	if n == nil || i < 0 || i >= len(n.Items) {
		return nil
	}
	return n.Items[i]
}

// Word returns the last name in a node such as a.b, a.b(c) or a.b[c], or the name that a node defines.
func (n *Node) Word() string {
	switch {
	case n.Is(Name, Member):
		return n.Text
	case n.Is(Pair) && n.Head.Is(String):
		return n.Head.Text
	case n == nil:
		return ""
	}
	return n.Head.Word()
}

// Walk visits the node and all below it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	n.eachChild(func(child *Node) { child.Walk(visit) })
}

// Children returns the nodes directly below this one.
func (n *Node) Children() (children []*Node) {
	n.eachChild(func(child *Node) { children = append(children, child) })
	return children
}

func (n *Node) eachChild(visit func(*Node)) {
	for _, group := range [...][]*Node{n.Decorators, {n.Head}, n.Items, {n.Type, n.Value}, n.Body} {
		for _, child := range group {
			if child != nil {
				visit(child)
			}
		}
	}
}

// Docstring returns the string with which a Python function or class starts, or nil.
func (n *Node) Docstring() *Node {
	if n != nil && n.File.Language == Python && len(n.Body) > 0 && n.Body[0].Is(String) {
		return n.Body[0]
	}
	return nil
}

// Tokens calls visit with the offset and text of each token. Comments and spacing are left out.
func (f *File) Tokens(visit func(start int, text string)) {
	if f.Language == Go {
		goTokens(f.Text, visit)
		return
	}
	// The file has been parsed, so this cannot fail.
	tokens, _ := lex(f.Text, f.Language)
	for _, t := range tokens {
		visit(t.start, f.Text[t.start:t.end])
	}
}
