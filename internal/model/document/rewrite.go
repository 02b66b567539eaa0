package document

import (
	"regexp"
	"sort"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/splice"
)

// Edit is a change to the text of a file.
type Edit struct {
	File *File
	splice.Edit
}

// An objectChange is everything that some changes do to one object.
type objectChange struct {
	object *Node
	// set holds the members to write, and renamed the new key of each member that gets one.
	set     *Node
	renamed [][2]string
	deleted []string
}

// Edits returns the edits to the file and its parts that make the changes to a tree which stands in it. It reports
// false if a change has no place of its own in the text, as in what a YAML alias copies.
func (f *File) Edits(root *Node, changes []Change) (edits []Edit, ok bool) {
	var objects []*objectChange
	byObject := map[*Node]*objectChange{}
	for _, change := range changes {
		object, rest := root.Reach(change.Path)
		if len(rest) == 0 {
			object, rest = object.parent, []string{object.Key}
		}
		if byObject[object] == nil {
			byObject[object] = &objectChange{object: object, set: NewObject()}
			objects = append(objects, byObject[object])
		}
		switch c := byObject[object]; change.Op {
		case Set:
			c.set.setAt(rest, change.Value)
		case Delete:
			c.deleted = append(c.deleted, rest[0])
		case Rename:
			c.renamed = append(c.renamed, [2]string{rest[0], change.Value.Text})
		}
	}
	for _, c := range objects {
		if !c.object.Is(Object) || c.object.at == 0 {
			return nil, false
		}
		holder := f.partAt(int(c.object.at) - 1)
		at := int(c.object.at) - 1 - holder.start
		l := holder.layoutAt(at)
		if l == nil || holder.copied[at] {
			return nil, false
		}
		made, ok := l.edits(c)
		if !ok {
			return nil, false
		}
		for _, edit := range made {
			edits = append(edits, Edit{holder.File, edit})
		}
	}
	return edits, true
}

// Original returns the member of the file or its parts that a node was copied from, and the root that it is under.
// It returns nil if there is none with the node's key.
func (f *File) Original(copied *Node) (member, root *Node) {
	for _, root := range f.partAt(copied.offset(true)).Roots {
		for member = root; member != nil && copied.keyAt > 0; {
			if member.keyAt == copied.keyAt && member.Key == copied.Key {
				return member, root
			}
			// Children are in the order of the text, apart from those that an alias copies.
			children := member.Children()
			member = nil
			i := sort.Search(len(children), func(i int) bool { return children[i].offset(true) >= int(copied.keyAt) })
			if i > 0 {
				member = children[i-1]
			}
		}
	}
	return nil, nil
}

func (l *layout) edits(c *objectChange) (edits []splice.Edit, ok bool) {
	remove := map[int]bool{}
	for _, key := range c.deleted {
		i, count := l.find(key)
		if count != 1 || l.holdsAnchor(l.members[i].value) {
			return nil, false
		}
		remove[i] = true
	}
	for _, keys := range c.renamed {
		i, count := l.find(keys[0])
		if count != 1 {
			return nil, false
		}
		key := l.members[i].key
		edits = append(edits, splice.Replace(key.Start, key.End, l.spellString(keys[1], l.Text[key.Start])))
	}
	var add []string
	for _, value := range c.set.items() {
		i, count := l.find(value.Key)
		if count == 0 && c.object.Get(value.Key) == nil {
			add = append(add, l.spellMember(value, l.style()))
			continue
		}
		if count != 1 || len(c.object.Get(value.Key).Children()) > 0 {
			return nil, false
		}
		old, ok := l.scalarValue(l.members[i])
		if !ok {
			return nil, false
		}
		edits = append(edits, l.replaceValue(old, value))
	}
	switch {
	case len(remove)+len(add) == 0:
		return edits, true
	case l.block && l.endsTouchily():
		return nil, false
	case l.block:
		return append(edits, l.changeBlock(remove, add)...), true
	}
	list := splice.List{
		Text: l.Text, Open: l.open, Close: l.close, LineComment: l.lineComment(), Tight: l.style().colon == ":",
	}
	for _, member := range l.members {
		list.Items = append(list.Items, splice.Span{Start: member.key.Start, End: member.value.End})
	}
	return append(edits, list.Change(remove, add)...), true
}

// endsTouchily reports whether a line more or less in a block mapping could change the line breaks that end a text in
// it.
func (l *layout) endsTouchily() bool {
	end := l.members[len(l.members)-1].value.End
	text := l.Text[l.open:end]
	return keepsBreaks().MatchString(text) ||
		splice.LineEnd(l.Text, end) == len(l.Text) && opensText().MatchString(text)
}

var (
	opensText   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)\s[|>]\d?\s*(#.*)?$`) })
	keepsBreaks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s[|>]\d?\+`) })
)

// holdsAnchor reports whether an alias copies something in a span.
func (l *layout) holdsAnchor(span splice.Span) bool {
	for at := span.Start; at < span.End && len(l.copied) > 0; at++ {
		if l.Text[at] == '&' && l.copied[at] {
			return true
		}
	}
	return false
}

func (l *layout) replaceValue(old splice.Span, value *Node) splice.Edit {
	inline := l.style()
	inline.newline, inline.block = "", false
	text := l.spellValue(value, inline)
	if value.Is(String) && old.End > old.Start {
		text = l.spellString(value.Text, l.Text[old.Start])
	}
	if old.End == old.Start {
		text = " " + text
	}
	return splice.Replace(old.Start, old.End, text)
}

func (l *layout) changeBlock(remove map[int]bool, add []string) (edits []splice.Edit) {
	edit := func(start, end int, text string) {
		edits = append(edits, splice.Edit{Span: splice.Span{Start: start, End: end}, Text: text, List: l.open + 1})
	}
	newline, last := l.style().newline, len(l.members)-1
	if len(remove) == len(l.members) && len(add) == 0 {
		add = []string{"{}"}
	}
	for i, member := range l.members {
		start, end := member.key.Start, member.value.End
		if value, ok := l.scalarValue(member); ok {
			end = value.End
		}
		lineEnd := splice.LineEnd(l.Text, end)
		comment := strings.TrimLeft(l.Text[end:lineEnd], " \t")
		spacing, startsLine := splice.Indentation(l.Text, start)
		switch {
		case i == last && len(add) > 0 && remove[i]:
			edit(start, end, strings.Join(add, newline))
		case i == last && len(add) > 0:
			lineEnd = splice.LineEnd(l.Text, member.value.End)
			edit(lineEnd, lineEnd, newline+strings.Join(add, newline))
		case !remove[i]:
		case comment != "":
			edit(start, lineEnd-len(comment), "")
		case startsLine:
			edit(start-len(spacing), splice.NextLine(l.Text, end), "")
		case !remove[i+1] && strings.TrimSpace(l.Text[end:l.members[i+1].key.Start]) == "":
			// The next member moves up beside the dash.
			edit(start, l.members[i+1].key.Start, "")
		default:
			edit(start-len(spacing), lineEnd, "")
		}
	}
	return edits
}
