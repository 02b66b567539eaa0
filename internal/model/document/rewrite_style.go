package document

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolcrib/toolcrib/internal/base/splice"
)

// A style is how the members of an object are written, so that new ones look like them.
type style struct {
	// newline holds the indentation of a member too, and is empty if the members share a line. step indents once more.
	newline, step string
	colon         string
	// quote is the first byte of a key.
	quote        byte
	block, snake bool
}

func (l *layout) style() style {
	s := style{step: "  ", colon: ": ", block: l.block}
	if len(l.members) == 0 {
		return s
	}
	last := l.members[len(l.members)-1]
	s.quote = l.Text[last.key.Start]
	s.snake = slices.ContainsFunc(l.members, func(m writtenMember) bool {
		return m.name == "input_schema" || strings.HasSuffix(m.name, "_hint")
	})
	if l.isJSON() && last.value.Start == last.key.End+1 {
		s.colon = ":"
	}
	spacing, startsLine := splice.Indentation(l.Text, last.key.Start)
	if l.block {
		s.newline = splice.Newline(l.Text) + strings.Repeat(" ", columnOf(l.Text, last.key.Start))
	} else if outer, closesAlone := splice.Indentation(l.Text, l.close); startsLine && closesAlone {
		s.newline = splice.Newline(l.Text) + spacing
		s.step = strings.TrimPrefix(spacing, outer)
	}
	return s
}

func (l *layout) spellMember(member *Node, s style) string {
	key := member.Key
	if s.snake {
		key = snakeCase(key)
	}
	value := l.spellValue(member, s)
	if s.block && len(member.items()) > 0 {
		return l.spellString(key, s.quote) + ":" + value
	}
	return l.spellString(key, s.quote) + s.colon + value
}

func (l *layout) spellValue(value *Node, s style) string {
	switch {
	case value.Is(String):
		return l.spellString(value.Text, s.quote)
	case len(value.Members()) == 0:
		return value.String()
	}
	inner := s
	if s.newline != "" {
		inner.newline += s.step
	}
	var members []string
	for _, member := range value.items() {
		members = append(members, l.spellMember(member, inner))
	}
	switch {
	case s.block:
		return inner.newline + strings.Join(members, inner.newline)
	case s.newline != "":
		return "{" + inner.newline + strings.Join(members, ","+inner.newline) + s.newline + "}"
	}
	return "{" + strings.Join(members, ","+s.colon[1:]) + "}"
}

// spellString quotes a text as the one that starts with first is quoted, if that keeps its meaning.
func (l *layout) spellString(text string, first byte) string {
	if l.isJSON() || first == '"' {
		return string(AppendQuoted(nil, text))
	}
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	isSimple := text != "" && strings.Trim(text, letters+"0123456789_-$ ") == "" &&
		strings.Contains(letters+"$_", text[:1]) &&
		!strings.HasSuffix(text, " ")
	isLiteral := slices.Contains([]string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"},
		strings.ToLower(text))
	switch {
	case !isSimple || isLiteral:
		return string(AppendQuoted(nil, text))
	case first == '\'':
		return "'" + text + "'"
	}
	return text
}

// Encoded returns a new text for the file at path, in that file's encoding and with its byte order mark.
// It fails unless the file still holds the old text.
func Encoded(path, old, text string) ([]byte, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	for _, candidate := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if encoded, err := candidate.NewEncoder().Bytes([]byte(old)); err == nil && bytes.Equal(encoded, saved) {
			return candidate.NewEncoder().Bytes([]byte(text))
		}
	}
	return nil, fmt.Errorf("%s has changed since it was read, or its encoding would not survive an edit", path)
}
