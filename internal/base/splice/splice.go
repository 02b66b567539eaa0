// Package splice changes parts of a text and leaves every other byte alone.
package splice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// Edit puts Text in place of a span.
type Edit struct {
	Span
	Text string
	// List is one more than the offset of the list whose entries the edit adds to or takes from, or 0.
	// Two sets of edits to one list would each get its commas wrong.
	List int
}

// Replace returns an edit that is to no list.
func Replace(start, end int, text string) Edit { return Edit{Span: Span{start, end}, Text: text} }

// Apply makes edits that do not overlap. Insertions at one place keep their order.
func Apply(text string, edits []Edit) string {
	var result strings.Builder
	done := 0
	for _, edit := range Sorted(edits) {
		result.WriteString(text[done:edit.Start])
		result.WriteString(edit.Text)
		done = edit.End
	}
	return result.String() + text[done:]
}

// Unified returns a unified diff from one text of a file to another, or "" if they are the same.
func Unified(name, before, after string) string {
	return udiff.Unified("a/"+name, "b/"+name, before, after)
}

// Sorted returns the edits in the text's order.
func Sorted(edits []Edit) []Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End)
	})
}

// Newline returns the line end that a text uses.
func Newline(text string) string {
	line, _, found := strings.Cut(text, "\n")
	if found && strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}

// Indentation returns the spacing before an offset, and whether nothing else stands before it on its line.
func Indentation(text string, at int) (spacing string, startsLine bool) {
	before := strings.TrimRight(text[:at], " \t")
	return text[len(before):at], before == "" || strings.HasSuffix(before, "\n")
}

// LineEnd returns the offset of the line break that follows an offset, or of the end of the text.
func LineEnd(text string, at int) int {
	line, _, _ := strings.Cut(text[at:], "\n")
	return at + len(strings.TrimSuffix(line, "\r"))
}

// NextLine returns the offset at which the line after an offset starts, or that of the end of the text.
func NextLine(text string, at int) int {
	line, _, _ := strings.Cut(text[at:], "\n")
	return min(at+len(line)+1, len(text))
}
