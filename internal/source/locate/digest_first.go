package locate

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// ChangedSinceFirstMethod checks the digests of a snapshot that names no method, which cover all of a file but the
// bodies of its handlers. It returns the files that have changed or gone, and the new ones that declare or add a tool.
func (c *Code) ChangedSinceFirstMethod(recorded map[string]string) (paths []string) {
	bodies := c.handlerBodies()
	known := map[string]bool{}
	for path, digest := range recorded {
		c.open(path)
		known[c.name(path)] = true
		file := c.file(c.name(path))
		// A file that could not be parsed at the time counted whole.
		isSame := file != nil && file.text != nil &&
			(digest == digestOf([]string{file.text.Text}) ||
				digest == digestOf(tokensOutside(file.tree, bodies[file.tree])))
		if !isSame {
			paths = append(paths, c.name(path))
		}
	}
	for _, file := range c.trees() {
		declares := func(d *Declaration) bool { return d.site.File == file }
		if !known[file.Path] && (slices.ContainsFunc(c.declarations, declares) || addsTools(file)) {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return paths
}

// addsTools reports whether a file calls one of the SDKs' methods for that, whatever it passes.
func addsTools(file *syntax.File) (found bool) {
	file.Root.Walk(func(n *syntax.Node) {
		if n.Is(syntax.Call) && n.Head.Is(syntax.Member) {
			word := n.Word()
			found = found || word == "tool" || loosely(word, "addTool") || word == "AddTools" || word == "registerTool"
		}
	})
	return found
}

// handlerBodies leaves out a handler that declares another tool.
func (c *Code) handlerBodies() map[*syntax.File][]splice.Span {
	declares := map[*syntax.Node]bool{}
	for _, d := range c.declarations {
		for n := d.site.Parent; n != nil; n = n.Parent {
			declares[n] = declares[n] || n != d.handler
		}
	}
	bodies := map[*syntax.File][]splice.Span{}
	for _, d := range c.declarations {
		handler := d.handler
		if !handler.Is(syntax.Function) || declares[handler] || d.idiom == wrapped {
			continue
		}
		body := append(some(handler.Value), handler.Body...)
		if handler.Docstring() != nil {
			body = body[1:]
		}
		if len(body) == 0 {
			continue
		}
		start := body[0].Start
		if handler.File.Language != syntax.Python && handler.Value == nil {
			// A statement's node may start after its keyword, as with const.
			start = handler.Start + strings.LastIndexByte(handler.File.Text[handler.Start:start], '{') + 1
		}
		bodies[handler.File] = append(bodies[handler.File], splice.Span{Start: start, End: handler.End})
	}
	return bodies
}

// tokensOutside returns nothing for a nil file.
func tokensOutside(file *syntax.File, skipped []splice.Span) (texts []string) {
	if file == nil {
		return nil
	}
	slices.SortFunc(skipped, func(a, b splice.Span) int { return a.Start - b.Start })
	file.Tokens(func(start int, text string) {
		for len(skipped) > 0 && skipped[0].End <= start {
			skipped = skipped[1:]
		}
		if len(skipped) == 0 || start < skipped[0].Start {
			texts = append(texts, text)
		}
	})
	return texts
}
