package locate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// An editor turns changes to one tool's definition into edits. Its methods report false if no edit is certain.
type editor struct {
	*Declaration
	tool  *catalog.Tool
	edits []document.Edit
	lists []*listChange
	// unsure says that an edit would need an import that has no safe place.
	unsure bool
}

type listChange struct {
	list   *syntax.Node
	remove map[int]bool
	add    []string
}

// Edits returns the edits to the source that make the changes to the tool, and nothing else. It reports false if that
// is not certain, and returns no edits if the source already says what the changes do.
func (s *Source) Edits(changes []document.Change) (edits []document.Edit, ok bool) {
	if s.declaration == nil || !s.declaration.isEditable() || !s.declaration.isOnlyListed() {
		return nil, false
	}
	e := &editor{Declaration: s.declaration, tool: s.tool}
	hints := document.NewObject()
	for _, change := range changes {
		key := change.Path[0]
		switch {
		case key == "annotations" && len(change.Path) == 2, key == "title" && e.titlesInHints():
			hints.Set(change.Path[len(change.Path)-1], change.Value.Clone())
			ok = e.takes("annotations")
		case key == "title":
			ok = e.takes(key) && e.setField(change.Value.Clone().Named(key))
		case key == "name":
			ok = e.rename(change.Value)
		case change.Pointer() == "/inputSchema/properties" && e.takesNoInput():
			ok = e.addField("inputSchema", e.speller().value(e.tool.Definition.Changed(changes).Get("inputSchema")))
		default:
			ok = e.changeSchema(change)
		}
		if !ok {
			return nil, false
		}
	}
	if len(hints.Members()) > 0 && !e.setHints(hints.Members()) || e.unsure {
		return nil, false
	}
	for _, c := range e.lists {
		for _, edit := range listOf(c.list).Change(c.remove, c.add) {
			e.edits = append(e.edits, document.Edit{File: e.textOf(c.list), Edit: edit})
		}
	}
	isInGenerated := func(edit document.Edit) bool { return IsGenerated(edit.File.Text) }
	return e.edits, !slices.ContainsFunc(e.edits, isInGenerated)
}

// titlesInHints reports whether the idiom has a place for a title only among the annotations.
func (d *Declaration) titlesInHints() bool {
	return d.idiom == positional || d.idiom == goOptions || d.idiom == added
}

// isEditable leaves out a project's own helpers, which may not pass on what is added to them.
func (d *Declaration) isEditable() bool {
	switch d.idiom {
	case wrapped:
		return false
	case listed:
		return !d.site.Is(syntax.Object) || !slices.ContainsFunc(d.unnamed, d.mayBeRowOf)
	case added:
		return !d.definesFunction("addTool")
	case decorated, registered, positional:
		return !d.definesFunction(d.site.Word()) && (d.idiom != registered || d.isSole(d.site.Item(1)))
	}
	return true
}

// mayBeRowOf reports whether an object may be mere data, from which other code picks the fields of a tool.
func (d *Declaration) mayBeRowOf(maker *Declaration) bool {
	name := d.resolve(maker.fields["name"])
	return maker.idiom != wrapped && name.File.Language == d.site.File.Language &&
		name.Is(syntax.Name, syntax.Member, syntax.Index)
}

// definesFunction reports whether the code has a function or a method of that name.
func (c *Code) definesFunction(name string) bool {
	if _, known := c.functions[name]; !known {
		c.functions[name] = slices.ContainsFunc(c.spelled(name), func(use *syntax.Node) bool {
			if use.Parent.Is(syntax.Function) {
				return use.Parent.Head == use
			}
			// A method of a TypeScript class, which reads as a call with no receiver.
			return use.Is(syntax.Name) && use.Parent.Is(syntax.Call) && use.Parent.Head == use &&
				use.File.Language == syntax.TypeScript &&
				c.definer(use) == nil
		})
	}
	return c.functions[name]
}

func listOf(n *syntax.Node) splice.List {
	list := splice.List{Text: n.File.Text, Open: n.Open, Close: n.End - 1, LineComment: "//"}
	if n.File.Language == syntax.Python {
		list.LineComment = "#"
	}
	for _, item := range n.Items {
		list.Items = append(list.Items, splice.Span{Start: item.Start, End: item.End})
	}
	return list
}

func (e *editor) changeOf(list *syntax.Node) *listChange {
	i := slices.IndexFunc(e.lists, func(c *listChange) bool { return c.list == list })
	if i < 0 {
		i, e.lists = len(e.lists), append(e.lists, &listChange{list: list, remove: map[int]bool{}})
	}
	return e.lists[i]
}

func (e *editor) add(list *syntax.Node, entry string) {
	change := e.changeOf(list)
	change.add = append(change.add, entry)
}

func (e *editor) edit(in *syntax.Node, edit splice.Edit) {
	e.edits = append(e.edits, document.Edit{File: e.textOf(in), Edit: edit})
}

func (e *editor) replace(n *syntax.Node, text string) {
	if n.Source() != text {
		e.edit(n, splice.Replace(n.Start, n.End, text))
	}
}

// addField gives the declaration a field that it lacks.
func (e *editor) addField(key, value string) bool {
	hides := func(item *syntax.Node) bool { return item.Is(syntax.Spread) && e.spread(item) == nil }
	isBareDecorator := e.idiom == decorated && !e.site.Is(syntax.Call)
	switch {
	case isBareDecorator:
		e.edit(
			e.site,
			splice.Edit{
				Span: splice.Span{Start: e.site.End, End: e.site.End},
				Text: "(" + key + "=" + value + ")",
				List: e.site.End + 1,
			},
		)
	case e.idiom == positional:
		e.edit(e.site, listOf(e.site).InsertBefore(len(e.site.Items)-1, value))
	case !e.holder.Is(syntax.Object) && e.site != e.holder, slices.ContainsFunc(e.holder.Items, hides):
		return false
	default:
		e.add(e.holder, spellEntry(e.holder, key, value))
	}
	return true
}

// setField sets a field to a string.
func (e *editor) setField(value *document.Node) bool {
	old := e.fields[value.Key]
	switch {
	case old == nil:
		return e.addField(value.Key, e.speller().value(value))
	case !old.Is(syntax.String) || old.Parent.Parent != e.holder:
		return false
	case old.Text != value.Text:
		e.replace(old, e.speller().value(value))
	}
	return true
}

// rename leaves alone a name that other code spells too, since that may be how a call finds its handler.
func (e *editor) rename(name *document.Node) bool {
	old := e.resolve(e.fields["name"])
	isElsewhere := func(n *syntax.Node) bool { return n.Is(syntax.String) && n != old }
	switch {
	case e.idiom == listed || e.name != e.tool.Name || slices.ContainsFunc(e.spelled(e.name), isElsewhere):
		return false
	case e.idiom == decorated && e.fields["name"] == e.handler.Head:
		return e.addField("name", e.speller().value(name))
	case old.Is(syntax.String):
		e.replace(old, e.speller().value(name))
		return true
	}
	return false
}

// takesNoInput reports whether the official Go SDK makes the schema from struct{} or any, which will never gain a
// field.
func (d *Declaration) takesNoInput() bool {
	input := d.fields["inputSchema"]
	if d.idiom != goStruct || input == nil || d.option(d.holder, "inputSchema") != nil {
		return false
	}
	return (input.Source() == "struct{}" || input.Source() == "any") && d.takes("inputSchema")
}

// changeSchema edits a schema that is written out as data, for this tool alone.
func (e *editor) changeSchema(change document.Change) bool {
	at, node := e.fields[change.Path[0]], e.tool.Definition.Get(change.Path[0])
	if len(change.Path) < 2 || at == nil || at.Parent.Parent != e.holder || !e.isJSONSchema(e.resolve(at)) ||
		!e.spells(at, node) {
		return false
	}
	for _, key := range change.Path[1 : len(change.Path)-1] {
		literal := e.resolve(at)
		entry := e.entryAt(literal, key)
		if !e.isSole(at) || !literal.Is(syntax.Object, syntax.List) || entry == nil || entry.Parent != literal {
			return false
		}
		at = spotAt(entry).shape
	}
	literal, key := e.resolve(at), change.Path[len(change.Path)-1]
	if !e.isSole(at) || !literal.Is(syntax.Object) || isGoStruct(literal) {
		return false
	}
	switch entry := e.entry(literal, key, exactly); {
	case change.Op == document.Set && entry == nil:
		e.add(literal, spellEntry(literal, key, e.speller().value(change.Value)))
	case change.Op == document.Set, entry == nil, entry.Parent != literal, entry.Head.Start == entry.Value.Start:
		return false
	case change.Op == document.Delete:
		e.changeOf(literal).remove[slices.Index(literal.Items, entry)] = true
	default:
		e.replace(entry.Head, spellKey(entry.Head, change.Value.Text))
	}
	return true
}

// spells reports whether what is written out of a schema is still what the definition has. A snapshot may be older.
func (c *Code) spells(source *syntax.Node, node *document.Node) bool {
	source = c.resolve(source)
	switch {
	case source.Is(syntax.String):
		return node.Is(document.String) && (node.Key != "$ref" || node.Text == source.Text)
	case source.Is(syntax.Number):
		return node.Is(document.Number)
	case isBoolean(source):
		return node.Is(document.Bool) && strings.EqualFold(source.Text, node.Text)
	case !source.Is(syntax.Object, syntax.List):
		return true
	}
	for i, item := range source.Items {
		key, value := strconv.Itoa(i), item
		if item.Is(syntax.Spread) {
			return true
		} else if item.Is(syntax.Pair) {
			key, value = c.keyOf(item), item.Value
		}
		child := node.Child(key)
		if child == nil || !c.spells(value, child) {
			return false
		}
	}
	return true
}

func isBoolean(n *syntax.Node) bool {
	return n.Is(syntax.Name) && (strings.EqualFold(n.Text, "true") || strings.EqualFold(n.Text, "false"))
}
