package document

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"sort"
	"strings"
	"unicode/utf8"
)

// Position is a place in a file. Lines and columns count from 1, columns in characters. Line 0 means the whole file.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// String gives file:line:column.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Error is a fault at a place in a file.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return e.String() + ": " + e.Message }

// Errorf returns an error at the node's value.
func (f *File) Errorf(n *Node, format string, args ...any) error {
	return &Error{f.Position(n), fmt.Sprintf(format, args...)}
}

// KeyErrorf returns an error at the node's key.
func (f *File) KeyErrorf(n *Node, format string, args ...any) error {
	return &Error{f.KeyPosition(n), fmt.Sprintf(format, args...)}
}

func (f *File) errorAt(offset int, format string, args ...any) error {
	return &Error{f.positionAt(offset), fmt.Sprintf(format, args...)}
}

// Position returns where the node's value starts.
func (f *File) Position(n *Node) Position { return f.positionAt(n.offset(false)) }

// KeyPosition returns where the node's key starts, or its value if it has no key.
func (f *File) KeyPosition(n *Node) Position { return f.positionAt(n.offset(true)) }

// offset is that of the nearest ancestor for a node made in memory, and -1 if there is none.
func (n *Node) offset(ofKey bool) int {
	for ; n != nil; n = n.parent {
		if ofKey && n.keyAt > 0 {
			return int(n.keyAt) - 1
		}
		if n.at > 0 {
			return int(n.at) - 1
		}
	}
	return -1
}

// A mark records a line and column every markSpacing bytes, so a lookup is as cheap in one huge line as in many.
type mark struct{ offset, line, column int }

const markSpacing = 512

func (f *File) advance(m mark, offset int) mark {
	span := f.Text[m.offset:offset]
	last := strings.LastIndexByte(span, '\n')
	if last >= 0 {
		m.line = m.line + strings.Count(span, "\n")
		m.column = 1
		span = span[last+1:]
	}
	for ; len(span) >= 8; span = span[8:] {
		// A byte that continues a character starts with the bits 10.
		eight := binary.LittleEndian.Uint64([]byte(span[:8]))
		m.column += 8 - bits.OnesCount64(eight&^(eight<<1)&0x8080808080808080)
	}
	for i := range len(span) {
		if utf8.RuneStart(span[i]) {
			m.column++
		}
	}
	m.offset = offset
	return m
}

func (f *File) allMarks() []mark {
	f.markOnce.Do(func() {
		f.marks = append(make([]mark, 0, len(f.Text)/markSpacing+1), mark{0, 1, 1})
		for offset := markSpacing; offset <= len(f.Text); offset += markSpacing {
			f.marks = append(f.marks, f.advance(f.marks[len(f.marks)-1], offset))
		}
	})
	return f.marks
}

func (f *File) positionAt(offset int) Position {
	if offset < 0 {
		return Position{File: f.Name}
	}
	if f.unloaded != nil {
		return f.unloaded.rangeAt(f.Name, offset).Position
	}
	p := f.partAt(offset)
	if p.File != f {
		return p.positionAt(offset - p.start)
	}
	offset = min(offset, len(f.Text))
	m := f.advance(f.allMarks()[offset/markSpacing], offset)
	return Position{f.Name, m.line, m.column}
}

// offsetOf returns the byte offset of a line and column.
func (f *File) offsetOf(line, column int) int {
	marks := f.allMarks()
	reached := func(m mark) bool { return m.line > line || m.line == line && m.column >= column }
	m := marks[max(sort.Search(len(marks), func(i int) bool { return reached(marks[i]) })-1, 0)]
	for ; m.offset < len(f.Text); m.offset++ {
		b := f.Text[m.offset]
		switch {
		case !utf8.RuneStart(b):
		case reached(m):
			return m.offset
		case b == '\n':
			m.line, m.column = m.line+1, 1
		default:
			m.column++
		}
	}
	return m.offset
}

// Excerpt returns the text of p's line on either side of p, each cut to at most limit characters.
func (f *File) Excerpt(p Position, limit int) (before, after string) {
	if f.unloaded != nil {
		return f.unloaded.excerpt(p, limit)
	}
	for _, other := range f.parts {
		if other.Name == p.File {
			return other.Excerpt(p, limit)
		}
	}
	offset := f.offsetOf(p.Line, p.Column)
	before = f.Text[max(offset-utf8.UTFMax*(limit+1), 0):offset]
	after = f.Text[offset:]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	runes := []rune(before)
	if len(runes) > limit {
		before = "…" + string(runes[len(runes)-limit:])
	}
	count := 0
	for i, r := range after {
		if r == '\n' || r == '\r' {
			return before, after[:i]
		}
		count++
		if count > limit {
			return before, after[:i] + "…"
		}
	}
	return before, after
}
