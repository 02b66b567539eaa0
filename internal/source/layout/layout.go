// Package layout lays out the lines that a fix has changed as the project's formatter would, without running it.
package layout

import (
	"go/format"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// mostDepth is how many brackets deep a line is broken.
const mostDepth = 8

// Tidy returns the edited text of a source file, laid out anew where it differs from before.
//
// Go goes through gofmt if it did before. In Python and TypeScript, a list on a line that has become too long gets
// one item a line. Black, Ruff, Prettier and Biome all leave that form as it is.
func Tidy(path, before, after string) string {
	switch syntax.LanguageOf(path) {
	case syntax.Unknown:
		return after
	case syntax.Go:
		if gofmt(before) == before {
			return gofmt(after)
		}
		return after
	}
	b := newBreaker(path, before)
	for range mostDepth {
		edits := b.breakLongLines(after)
		if len(edits) == 0 {
			break
		}
		after = splice.Apply(after, edits)
	}
	return after
}

// gofmt returns code that does not parse as it is.
func gofmt(text string) string {
	formatted, err := format.Source([]byte(text))
	if err != nil {
		return text
	}
	return string(formatted)
}

// A breaker knows how one file was laid out before the edit.
type breaker struct {
	path     string
	width    int
	indent   string
	newline  string
	oldLines map[string]bool
	// lastComma follows the last item of a broken list.
	lastComma string
}

var (
	// firstIndent finds the spacing of the first line inside a top-level block.
	firstIndent  = regexp.MustCompile(`(?m)^[^\s#/].*[:{(\[]\r?\n([ \t]+)\S`)
	withComma    = regexp.MustCompile(`,\r?\n\s*[}\]]`)
	withoutComma = regexp.MustCompile(`(?m)^\s*\w+: .*[^,;{\[\s]\r?\n\s*\}`)
)

func newBreaker(path, before string) *breaker {
	b := &breaker{
		path: path, width: widthOf(path), indent: "    ", newline: splice.Newline(before),
		oldLines: map[string]bool{}, lastComma: ",",
	}
	for line := range strings.Lines(before) {
		b.oldLines[strings.TrimRight(line, "\r\n")] = true
	}
	found := firstIndent.FindStringSubmatch(before)
	if found != nil {
		b.indent = found[1]
	}
	// In Python that comma is what keeps a formatter from joining the lines again.
	if syntax.LanguageOf(path) == syntax.TypeScript && !withComma.MatchString(before) &&
		withoutComma.MatchString(before) {
		b.lastComma = ""
	}
	return b
}

// breakLongLines breaks the outermost list of each new line that is too long.
func (b *breaker) breakLongLines(text string) (edits []splice.Edit) {
	file, err := syntax.Parse(b.path, text)
	if err != nil {
		return nil
	}
	var broken []*syntax.Node
	file.Root.Walk(func(n *syntax.Node) {
		isBreakable := n.Is(syntax.Object) || n.Is(syntax.Call, syntax.List) && file.Language == syntax.Python
		if isBreakable && len(n.Items) > 0 && b.crowdsALine(n) {
			broken = append(broken, n)
		}
	})
	// Of the lists on one line, formatters break the one that closes last.
	slices.SortFunc(broken, func(a, b *syntax.Node) int { return b.End - a.End })
	limit := len(text)
	for _, list := range broken {
		if list.End <= limit {
			edits = append(edits, b.oneItemALine(list))
			limit = lineStart(text, list.Open)
		}
	}
	return edits
}

// crowdsALine reports whether all of a list's items are on one new line that is too long, with only commas between.
func (b *breaker) crowdsALine(list *syntax.Node) bool {
	text := list.File.Text
	first := list.Items[0]
	last := list.Items[len(list.Items)-1]
	start := lineStart(text, first.Start)
	end := splice.LineEnd(text, first.Start)
	// A lone item that has its line to itself can go no further.
	isAlone := len(list.Items) == 1 && list.Open < start
	if last.End > end || isAlone || end-start <= b.width/4 || b.oldLines[text[start:end]] {
		return false
	}
	at := list.Open + 1
	for _, item := range list.Items {
		if item.Start < at || strings.Trim(text[at:item.Start], ", \t\r\n") != "" {
			return false
		}
		at = item.End
	}
	isPlain := at < list.End && strings.Trim(text[at:list.End-1], ", \t\r\n") == ""
	// A generator cannot take a comma after it.
	isGenerator := len(list.Items) == 1 && strings.Contains(first.Source(), " for ") && first.Is(syntax.Other)
	return isPlain && !isGenerator && columns(text[start:end]) > b.width
}

func (b *breaker) oneItemALine(list *syntax.Node) splice.Edit {
	line := list.File.Text[lineStart(list.File.Text, list.Open):]
	margin := b.newline + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	items := make([]string, len(list.Items))
	for i, item := range list.Items {
		items[i] = margin + b.indent + item.Source()
	}
	return splice.Replace(list.Open+1, list.End-1, strings.Join(items, ",")+b.lastComma+margin)
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// columns counts a tab as four, and a character of three bytes or more, as Chinese ones are, as two.
func columns(line string) (count int) {
	for _, r := range line {
		switch {
		case r == '\t':
			count += 4
		case utf8.RuneLen(r) >= 3:
			count += 2
		default:
			count++
		}
	}
	return count
}
