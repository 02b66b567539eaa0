package locate

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// parseAll parses every source file, and notes their imports.
func (c *Code) parseAll() {
	if c.importers != nil {
		return
	}
	c.importers, c.aliases = map[*syntax.Node][]*syntax.Node{}, map[*syntax.Node][]string{}
	parallel.For(len(c.paths), func(i int) { c.file(c.paths[i]).parse() })
	for _, file := range c.trees() {
		c.wordsOf(file)
		if file.Language == syntax.Go {
			continue
		}
		file.Root.Walk(func(n *syntax.Node) {
			if n.Is(syntax.Import) {
				c.noteImport(n)
			}
		})
	}
}

func (c *Code) noteImport(n *syntax.Node) {
	for _, root := range slices.Compact(slices.Concat(c.module(n, n.Text), c.moduleOf(n))) {
		c.importers[root] = append(c.importers[root], n)
	}
	definition := c.followImport(n)
	if definition != n && n.Head.Word() != definition.Word() {
		c.aliases[definition] = append(c.aliases[definition], n.Head.Word())
	}
}

// importsOf returns the imports of the module that has this root.
func (c *Code) importsOf(root *syntax.Node) []*syntax.Node {
	c.parseAll()
	return c.importers[root]
}

// trees returns the source files that have been parsed, tests aside.
func (c *Code) trees() (files []*syntax.File) {
	for _, path := range c.paths {
		tree := c.file(path).tree
		if tree != nil && !isTest(path) {
			files = append(files, tree)
		}
	}
	return files
}

// wordsOf returns the names, members and strings of a file, by their text.
func (c *Code) wordsOf(file *syntax.File) map[string][]*syntax.Node {
	if c.words[file.Path] == nil {
		words := map[string][]*syntax.Node{}
		file.Root.Walk(func(n *syntax.Node) {
			if n.Is(syntax.Name, syntax.Member, syntax.String) {
				words[n.Text] = append(words[n.Text], n)
			}
		})
		c.words[file.Path] = words
	}
	return c.words[file.Path]
}

// spelled returns the names and strings in the sources, tests aside, that are exactly this word.
func (c *Code) spelled(word string) (nodes []*syntax.Node) {
	if known, found := c.spellingsOf[word]; found {
		return slices.Clone(known)
	}
	for _, path := range c.paths {
		file := c.file(path)
		if file.text == nil || isTest(path) {
			continue
		}
		if (file.parsed || strings.Contains(file.text.Text, word)) && file.parse() != nil {
			nodes = append(nodes, c.wordsOf(file.tree)[word]...)
		}
	}
	c.spellingsOf[word] = nodes
	return slices.Clone(nodes)
}

// usesOf returns what reads a variable or a function, under any name that an import gives it. Since other files can
// also reach it by require, destructuring or getattr, it includes their spellings of the name that mean nothing else.
func (c *Code) usesOf(variable *syntax.Node) []*syntax.Node {
	if known, found := c.uses[variable]; found {
		return known
	}
	uses := slices.DeleteFunc(c.spellingsOfVariable(variable), func(use *syntax.Node) bool {
		isDefinition := use.Parent.Head == use && use.Parent.Is(syntax.Binding, syntax.Pair, syntax.Function)
		if isDefinition || use.Parent.Is(syntax.Import) {
			return true
		}
		definer := c.definer(use)
		isUnresolved := definer == nil || isUnresolvedImport(definer)
		return definer != variable && (!isUnresolved || !c.mayReach(use, variable))
	})
	if c.importers != nil {
		c.uses[variable] = uses
	}
	return uses
}

// mayReach reports whether a name that could not be resolved may stand for a variable of another file.
func (c *Code) mayReach(use, variable *syntax.Node) bool {
	if !isTopLevel(variable) || use.File == variable.File || use.File.Language != variable.File.Language {
		return false
	}
	// Go reaches into another package only through an import.
	return use.File.Language != syntax.Go || use.Is(syntax.Name) || c.definer(use.Head).Is(syntax.Import)
}

// isUnresolvedImport reports whether a definer is a TypeScript import of a name, whose path may be an alias.
func isUnresolvedImport(definer *syntax.Node) bool {
	return definer.Is(syntax.Import) && definer.File.Language == syntax.TypeScript && definer.Value != nil
}

// spellingsOfVariable returns the nodes that have one of a variable's names, within its reach.
func (c *Code) spellingsOfVariable(variable *syntax.Node) []*syntax.Node {
	if !isTopLevel(variable) && !variable.Parent.Is(syntax.Class) {
		isOutside := func(n *syntax.Node) bool { return !isWithin(n, variable.Parent) }
		return slices.DeleteFunc(slices.Clone(c.wordsOf(variable.File)[variable.Word()]), isOutside)
	}
	nodes := c.spelled(variable.Word())
	for _, name := range c.spelled(variable.Word()) {
		importing := name.Parent
		if importing.Value != name || !isUnresolvedImport(c.followImport(importing)) || importing.Word() == name.Text {
			continue
		}
		// Every module has a default, so that name alone says nothing.
		if name.Text != "default" || stemOf(importing.Text) == stemOf(variable.File.Path) {
			nodes = append(nodes, c.wordsOf(name.File)[importing.Word()]...)
		}
	}
	for _, alias := range slices.Compact(slices.Sorted(slices.Values(c.aliases[variable]))) {
		isOther := func(use *syntax.Node) bool { return c.definer(use) != variable }
		nodes = append(nodes, slices.DeleteFunc(c.spelled(alias), isOther)...)
	}
	return nodes
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// outermost returns an expression with the parentheses, casts and pointers round it.
func outermost(n *syntax.Node) *syntax.Node {
	for n.Parent.Is(syntax.Other) && n.Parent.Text == syntax.Wrapped {
		n = n.Parent
	}
	return n
}
