package document

import (
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/base/splice"
)

// A layout is how one object is written. Nodes keep only where they start, so it is read from the text when needed.
type layout struct {
	*File
	members []writtenMember
	// block says that the object is YAML without braces. Otherwise open and close are their offsets.
	block       bool
	open, close int
}

type writtenMember struct {
	name       string
	key, value splice.Span
}

func (f *File) lineComment() string {
	if f.isJSON() {
		return "//"
	}
	return "#"
}

func (f *File) skipSpace(at int) int { return splice.SkipSpace(f.Text, at, f.lineComment()) }

// byteAt returns 0 past the end.
func (f *File) byteAt(at int) byte {
	if at >= len(f.Text) {
		return 0
	}
	return f.Text[at]
}

// layoutAt returns nil for an object that is written in a way that it does not know, as with YAML's complex keys.
func (f *File) layoutAt(at int) *layout {
	// An anchor or a tag.
	for f.byteAt(at) == '&' || f.byteAt(at) == '!' {
		length := strings.IndexFunc(f.Text[at:], unicode.IsSpace)
		if length < 0 || strings.Contains(f.Text[at:at+length], ":") {
			return nil
		}
		at = f.skipSpace(at + length)
	}
	if f.byteAt(at) == '{' {
		return f.flowLayout(at)
	}
	return f.blockLayout(at)
}

// keyAt reads a key and its colon. The member's value is empty, and just after the colon.
func (f *File) keyAt(at int) (member writtenMember, ok bool) {
	end := f.flowScalarEnd(at)
	colon := f.skipSpace(end)
	if end == at || f.byteAt(colon) != ':' || strings.ContainsRune("?*&!", rune(f.Text[at])) {
		return member, false
	}
	member = writtenMember{
		f.Text[at:end], splice.Span{Start: at, End: end}, splice.Span{Start: colon + 1, End: colon + 1},
	}
	if isQuote(f.Text[at]) && end-at >= 2 {
		member.name = f.Text[at+1 : end-1]
	}
	return member, true
}

func (f *File) flowLayout(open int) *layout {
	l := &layout{File: f, open: open}
	for l.close = f.skipSpace(open + 1); f.byteAt(l.close) != '}'; {
		member, ok := f.keyAt(l.close)
		if !ok {
			return nil
		}
		member.value.Start = f.skipSpace(member.value.Start)
		member.value.End = f.flowValueEnd(member.value.Start)
		if member.value.End < 0 {
			return nil
		}
		l.members = append(l.members, member)
		l.close = f.skipSpace(member.value.End)
		if f.byteAt(l.close) == ',' {
			l.close = f.skipSpace(l.close + 1)
		} else if f.byteAt(l.close) != '}' {
			return nil
		}
	}
	return l
}

// flowValueEnd returns -1 if no value starts there.
func (f *File) flowValueEnd(at int) int {
	for depth := 0; ; at = f.skipSpace(at) {
		c := f.byteAt(at)
		switch {
		case c == '{' || c == '[':
			depth, at = depth+1, at+1
		case depth > 0 && (c == '}' || c == ']'):
			depth, at = depth-1, at+1
		case depth > 0 && (c == ',' || c == ':'):
			at++
		default:
			end := f.flowScalarEnd(at)
			if end == at {
				return -1
			}
			at = end
		}
		if depth == 0 {
			return at
		}
	}
}

func (f *File) blockLayout(at int) *layout {
	l := &layout{File: f, block: true, open: at}
	column := columnOf(f.Text, at)
	if f.isJSON() || strings.Trim(f.Text[at-column:at], " -") != "" {
		return nil
	}
	for at >= 0 {
		member, ok := f.keyAt(at)
		if !ok {
			return nil
		}
		var end int
		end, at = blockMemberEnd(f.Text, at, column)
		start := f.skipSpace(member.value.Start)
		if start < end {
			member.value = splice.Span{Start: start, End: end}
		}
		l.members = append(l.members, member)
	}
	return l
}

// find returns the index of the one member with that key, as MCP or Python's SDKs spell it, or -1, and how many there
// are.
func (l *layout) find(key string) (index, count int) {
	for _, spelling := range []string{key, snakeCase(key)} {
		for i, member := range l.members {
			if member.name == spelling {
				index, count = i, count+1
			}
		}
		if count > 0 {
			return index, count
		}
	}
	return -1, 0
}

func snakeCase(key string) string {
	var snake strings.Builder
	for _, r := range key {
		if unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// scalarValue returns the span of a member's value without any comment, if it is a scalar with no anchor, alias or tag.
func (l *layout) scalarValue(member writtenMember) (value splice.Span, ok bool) {
	value = member.value
	written := l.Text[value.Start:value.End]
	switch {
	case written == "":
		return value, true
	case strings.ContainsRune("&*!|>{[", rune(written[0])):
		return value, false
	case isQuote(written[0]):
		value.End = quotedEnd(l.Text, value.Start)
	case l.block:
		line := l.Text[value.Start:splice.LineEnd(l.Text, value.Start)]
		line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t", " "), " #")
		value.End = value.Start + len(strings.TrimRight(line, " "))
	}
	return value, l.skipSpace(value.End) >= member.value.End
}
