package document

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unique"
	"weak"
)

// An unloaded file has let go of its text, and remembers only where the nodes of a small tree are.
type unloaded struct {
	// spans is sorted by offset.
	spans []span
	read  func() (*File, error)
	// lastRead saves reading the file once for each excerpt. The collector may take it at any time.
	lastRead weak.Pointer[File]
	lock     sync.Mutex
}

// A span is the Range of the key or value that starts at an offset.
type span struct{ offset, line, column, endLine, endColumn int32 }

// Unloaded returns a stand-in for the file that has no Text, and whose only root is a part of the file's tree. It takes
// over that root. It gives the positions of the root's nodes from memory, and calls readText for an Excerpt.
func (f *File) Unloaded(root *Node, readText func() (string, error)) *File {
	name := f.Name
	u := &unloaded{read: func() (*File, error) {
		text, err := readText()
		return &File{Name: name, Text: text}, err
	}}
	var remember func(n *Node)
	remember = func(n *Node) {
		// Both are parts of the text, and would keep all of it in memory.
		n.Key = unique.Make(n.Key).Value()
		n.Text = strings.Clone(n.Text)
		if n.keyAt > 0 {
			u.spans = append(u.spans, spanOf(f.Range(n, true), n.offset(true)))
		}
		u.spans = append(u.spans, spanOf(f.Range(n, false), n.offset(false)))
		for _, child := range n.items() {
			remember(child)
		}
	}
	remember(root)
	slices.SortStableFunc(u.spans, func(a, b span) int { return cmp.Compare(a.offset, b.offset) })
	u.spans = slices.Clone(u.spans)
	return &File{Name: name, Roots: []*Node{root}, unloaded: u}
}

func spanOf(r Range, offset int) span {
	return span{int32(offset), int32(r.Line), int32(r.Column), int32(r.EndLine), int32(r.EndColumn)}
}

func (u *unloaded) rangeAt(name string, offset int) Range {
	byOffset := func(s span, offset int) int { return cmp.Compare(int(s.offset), offset) }
	i, found := slices.BinarySearchFunc(u.spans, offset, byOffset)
	if !found {
		return Range{Position: Position{File: name}}
	}
	s := u.spans[i]
	return Range{Position{name, int(s.line), int(s.column)}, int(s.endLine), int(s.endColumn)}
}

// excerpt returns nothing if the file can no longer be read as it was.
func (u *unloaded) excerpt(p Position, limit int) (before, after string) {
	u.lock.Lock()
	defer u.lock.Unlock()
	file := u.lastRead.Value()
	if file == nil {
		var err error
		file, err = u.read()
		if err != nil {
			return "", ""
		}
		u.lastRead = weak.Make(file)
	}
	return file.Excerpt(p, limit)
}
