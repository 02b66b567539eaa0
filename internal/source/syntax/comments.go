package syntax

import (
	"go/scanner"
	gotoken "go/token"
	"slices"
)

// LiteralTest returns a function that reports whether the byte at an offset is in a name or a literal, such as a
// string.
func (f *File) LiteralTest() func(at int) bool {
	var starts, ends []int
	add := func(start int, text string) {
		starts = append(starts, start)
		ends = append(ends, start+len(text))
	}
	if f.Language == Go {
		var s scanner.Scanner
		s.Init(gotoken.NewFileSet().AddFile("", 1, len(f.Text)), []byte(f.Text), nil, 0)
		for at, kind, literal := s.Scan(); kind != gotoken.EOF; at, kind, literal = s.Scan() {
			if kind.IsLiteral() {
				add(offset(at), literal)
			}
		}
	} else {
		f.Tokens(add)
	}
	return func(at int) bool {
		next, _ := slices.BinarySearch(starts, at+1)
		return next > 0 && at < ends[next-1]
	}
}
