package document

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
)

// Range is a part of a file. It ends just before EndLine and EndColumn.
type Range struct {
	Position
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

// Between returns the range from one byte offset of the file's text to another.
func (f *File) Between(start, end int) Range {
	last := f.positionAt(end)
	return Range{f.positionAt(start), last.Line, last.Column}
}

// Range returns where a scalar or, with ofKey, a node's key is written. Of a container it gives only the first token.
func (f *File) Range(n *Node, ofKey bool) Range {
	offset := n.offset(ofKey)
	if offset < 0 {
		return Range{Position: Position{File: f.Name}}
	}
	if f.unloaded != nil {
		return f.unloaded.rangeAt(f.Name, offset)
	}
	holder := f.partAt(offset)
	start := min(offset-holder.start, len(holder.Text))
	written := holder.spelling(n)
	if ofKey && n.keyAt > 0 {
		written = n.Key
	}
	text := holder.Text
	rest := text[start:]
	switch {
	case rest == "":
		return holder.Between(start, start)
	case isQuote(rest[0]):
		return holder.Between(start, quotedEnd(text, start))
	case written != "" && strings.HasPrefix(rest, written):
		return holder.Between(start, start+len(written))
	case n.kind == String && !ofKey && int(n.keyAt) > holder.start && n.keyAt < n.at && !holder.isJSON():
		end, _ := blockMemberEnd(text, start, columnOf(text, int(n.keyAt)-1-holder.start))
		return holder.Between(start, end)
	}
	return holder.Between(start, max(holder.flowScalarEnd(start), start+1))
}

func (f *File) isJSON() bool { return f.spellings == nil }

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// quotedEnd returns the offset after the string of JSON or YAML that opens at start.
func quotedEnd(text string, start int) int {
	quote := text[start]
	for from := start + 1; ; {
		length := strings.IndexByte(text[from:], quote)
		if length < 0 {
			return len(text)
		}
		inside, end := text[from:from+length], from+length+1
		switch {
		case quote == '"' && (len(inside)-len(strings.TrimRight(inside, `\`)))%2 == 1:
			from = end
		case quote == '\'' && strings.HasPrefix(text[end:], "'"):
			from = end + 1
		default:
			return end
		}
	}
}

// columnOf counts from 0, in bytes.
func columnOf(text string, at int) int { return at - strings.LastIndexByte(text[:at], '\n') - 1 }

// flowScalarEnd returns the offset after a scalar that stands between brackets.
func (f *File) flowScalarEnd(start int) int {
	text := f.Text
	if start < len(text) && isQuote(text[start]) {
		return quotedEnd(text, start)
	}
	end := start
	for i := start; i < len(text) && !strings.ContainsRune(",[]{}\r\n", rune(text[i])); i++ {
		endsKey := text[i] == ':' && (i+1 == len(text) || strings.ContainsRune(" \t\r\n", rune(text[i+1])))
		if endsKey || text[i] == '#' && end < i || text[i] == '/' && f.isJSON() {
			break
		}
		if text[i] != ' ' && text[i] != '\t' {
			end = i + 1
		}
	}
	return end
}

// blockMemberEnd returns where the last line of a member of a YAML block mapping ends, and where the next member
// starts, or -1. from is on the member's first line, and column is that of its key.
func blockMemberEnd(text string, from, column int) (end, next int) {
	end = splice.LineEnd(text, from)
	for start := splice.NextLine(text, end); start < len(text); start = splice.NextLine(text, start) {
		line := text[start:splice.LineEnd(text, start)]
		content := strings.TrimLeft(line, " ")
		depth := len(line) - len(content)
		switch {
		case strings.TrimSpace(content) == "", depth <= column && content[0] == '#':
		case depth > column, depth == column && (content == "-" || strings.HasPrefix(content, "- ")):
			end = start + len(line)
		case depth == column && !strings.HasPrefix(line, "---") && !strings.HasPrefix(line, "..."):
			return end, start + depth
		default:
			return end, -1
		}
	}
	return end, -1
}
