package document

import (
	"fmt"
	"sort"
)

// A part is a file whose nodes count their offsets from start, as if its text followed that of another.
type part struct {
	*File
	start int
}

// Include makes another file a part of this one, so that this one can place the nodes of both. The other no longer can.
func (f *File) Include(other *File) error {
	start := len(f.Text) + 1
	n := len(f.parts)
	if n > 0 {
		start = f.parts[n-1].start + len(f.parts[n-1].Text) + 1
	}
	if start+len(other.Text) > MaxFileBytes {
		return fmt.Errorf("with %s, the files are larger than the limit of %d MiB", other.Name, MaxFileBytes>>20)
	}
	for _, root := range other.Roots {
		root.shift(int32(start))
	}
	f.parts = append(f.parts, part{other, start})
	return nil
}

func (n *Node) shift(by int32) {
	for _, offset := range []*int32{&n.at, &n.keyAt} {
		if *offset > 0 {
			*offset += by
		}
	}
	for _, child := range n.items() {
		child.shift(by)
	}
}

// Holder returns the file whose text a node stands in: this one, or one of its parts.
func (f *File) Holder(n *Node) *File { return f.partAt(n.offset(false)).File }

// Parts returns the files that Include has added.
func (f *File) Parts() (files []*File) {
	for _, p := range f.parts {
		files = append(files, p.File)
	}
	return files
}

func (f *File) partAt(offset int) part {
	i := sort.Search(len(f.parts), func(i int) bool { return f.parts[i].start > offset })
	if i > 0 {
		return f.parts[i-1]
	}
	return part{File: f}
}
