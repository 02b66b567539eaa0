package locate

import (
	goversion "go/version"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A speller writes values as one declaration's SDK and file would have them.
type speller struct {
	language syntax.Language
	// singleQuotes and snake say how the file writes strings and the keys of annotations.
	singleQuotes, snake bool
	// class is Python's ToolAnnotations as the file can name it, and is empty where a dictionary is the idiom.
	class       string
	needsImport bool
	// sdk is what the Go file calls the SDK's package, and pointer makes a *bool of the literal that replaces %s.
	sdk, pointer string
	isMCPGo      bool
}

func (d *Declaration) speller() speller {
	file := d.site.File
	s := speller{language: file.Language, singleQuotes: strings.HasPrefix(d.resolve(d.fields["name"]).Source(), "'")}
	switch s.language {
	case syntax.Python:
		d.pythonSpelling(&s)
	case syntax.Go:
		s.sdk = "mcp"
		for _, n := range file.Root.Body {
			if n.Is(syntax.Import) && strings.HasSuffix(n.Text, "/mcp") && d.module(n, n.Text) == nil {
				s.sdk, s.isMCPGo = n.Head.Text, strings.Contains(n.Text, "/mcp-go/")
			}
		}
		s.pointer = s.sdk + ".ToBoolPtr(%s)"
		if !s.isMCPGo {
			s.pointer = d.goPointer(file)
		}
	}
	return s
}

func (d *Declaration) pythonSpelling(s *speller) {
	importedFrom := func(name, module string) bool {
		return slices.ContainsFunc(d.spelled(name), func(n *syntax.Node) bool {
			return n.Parent.Is(syntax.Import) && strings.HasPrefix(n.Parent.Text, module)
		})
	}
	// The official SDK's second version has the keys in snake case. It also takes them in camel case, as the first
	// does.
	s.snake = importedFrom("MCPServer", "mcp") && !importedFrom("FastMCP", "mcp") ||
		d.entry(d.site, "input_schema", exactly) != nil
	switch {
	case d.site.Is(syntax.Object):
		s.snake = false
	case slices.ContainsFunc(d.visible("ToolAnnotations"), d.runsBefore):
		s.class = "ToolAnnotations"
	case d.idiom == listed && d.site.Head.Is(syntax.Member) && d.site.Head.Head.Word() == "types":
		s.class = d.site.Head.Head.Source() + ".ToolAnnotations"
	case d.idiom != listed && importedFrom("FastMCP", "fastmcp"):
		s.snake = false
	default:
		s.class, s.needsImport = "ToolAnnotations", true
	}
}

// goPointer prefers a function that the package already has for it.
func (c *Code) goPointer(file *syntax.File) string {
	for _, root := range c.goPackage(file.Path) {
		for _, n := range root.Body {
			if !n.Is(syntax.Function) || n.Text == syntax.Method || len(n.Items) != 1 || len(n.Body) != 1 ||
				n.Items[0].Head == nil {
				continue
			}
			returnsAddress := n.Body[0].Source() == "return &"+n.Items[0].Word()
			isGeneric := strings.HasPrefix(n.File.Text[n.Head.End:], "["+n.Items[0].Type.Word()+" any]")
			if returnsAddress && root.Text == file.Root.Text && (isGeneric || n.Items[0].Type.Source() == "bool") {
				return n.Word() + "(%s)"
			}
		}
	}
	_, version := c.goModule(filepath.Dir(file.Path), "go")
	if goversion.Compare("go"+version, "go1.26") >= 0 {
		return "new(%s)"
	}
	return "&[]bool{%s}[0]"
}

func (s speller) key(key string) string {
	if s.snake {
		return words.Snake.Join(words.Split(key))
	}
	return key
}

func (s speller) quote(text string) string {
	quoted := string(document.AppendQuoted(nil, text))
	if s.singleQuotes && !strings.ContainsAny(quoted, `'\`) {
		return "'" + text + "'"
	}
	return quoted
}

func (s speller) value(n *document.Node) string {
	var parts []string
	for _, child := range n.Children() {
		if n.Is(document.Array) {
			parts = append(parts, s.value(child))
		} else {
			parts = append(parts, s.quote(child.Key)+": "+s.value(child))
		}
	}
	inside := strings.Join(parts, ", ")
	switch {
	case n.Is(document.String):
		return s.quote(n.Text)
	case n.Is(document.Object) && s.language == syntax.Go:
		return "map[string]any{" + inside + "}"
	case n.Is(document.Object):
		return "{" + inside + "}"
	case n.Is(document.Array) && s.language == syntax.Go:
		return "[]any{" + inside + "}"
	case n.Is(document.Array):
		return "[" + inside + "]"
	case s.language == syntax.Python:
		return strings.NewReplacer("true", "True", "false", "False", "null", "None").Replace(n.Text)
	case s.language == syntax.Go && n.Is(document.Null):
		return "nil"
	}
	return n.Text
}

// hint spells the value of a member of annotations. Go has a pointer where false differs from unset.
func (s speller) hint(n *document.Node) string {
	if s.language == syntax.Go && n.Is(document.Bool) &&
		(s.isMCPGo || n.Key == "destructiveHint" || n.Key == "openWorldHint") {
		return strings.Replace(s.pointer, "%s", n.Text, 1)
	}
	return s.value(n)
}

func (s speller) entries(hints []*document.Node) string {
	parts := make([]string, len(hints))
	for i, hint := range hints {
		switch {
		case s.language == syntax.Go:
			parts[i] = exportedName(hint.Key) + ": "
		case s.language == syntax.TypeScript:
			parts[i] = hint.Key + ": "
		case s.class != "":
			parts[i] = s.key(hint.Key) + "="
		default:
			parts[i] = s.quote(hint.Key) + ": "
		}
		parts[i] += s.hint(hint)
	}
	return strings.Join(parts, ", ")
}

func (s speller) annotations(hints []*document.Node) string {
	entries := s.entries(hints)
	switch {
	case s.isMCPGo:
		return s.sdk + ".ToolAnnotation{" + entries + "}"
	case s.language == syntax.Go:
		return "&" + s.sdk + ".ToolAnnotations{" + entries + "}"
	case s.language == syntax.TypeScript:
		return "{ " + entries + " }"
	case s.class != "":
		return s.class + "(" + entries + ")"
	default:
		return "{" + entries + "}"
	}
}

func (s speller) option(hint *document.Node) string {
	return s.sdk + "." + hintOption(hint.Key) + "(" + s.value(hint) + ")"
}

func isGoStruct(literal *syntax.Node) bool {
	isMap := literal.Head.Is(syntax.Other) || literal.Item(0).Is(syntax.Pair) && literal.Items[0].Head.Is(syntax.String)
	return literal.File.Language == syntax.Go && !isMap
}

// spellKey writes a key with the quotes of another.
func spellKey(like *syntax.Node, key string) string {
	if !like.Is(syntax.String) {
		return key
	}
	quote := like.Source()[len(like.Source())-1:]
	return quote + key + quote
}

// spellEntry writes a new entry for a call or an object, like its last one.
func spellEntry(holder *syntax.Node, key, value string) string {
	var last *syntax.Node
	for _, item := range holder.Items {
		if item.Is(syntax.Pair) && item.Head.Is(syntax.Name, syntax.String) {
			last = item
		}
	}
	language := holder.File.Language
	switch {
	case holder.Is(syntax.Call):
		return key + "=" + value
	case isGoStruct(holder):
		key = exportedName(key)
	case last != nil:
		key = spellKey(last.Head, key)
	case language != syntax.TypeScript:
		key = `"` + key + `"`
	}
	// gofmt lines up the values.
	if last != nil && holder.File.Language == syntax.Go && !strings.Contains(last.Source(), "\n") {
		if _, startsLine := splice.Indentation(holder.File.Text, last.Start); startsLine {
			return key + ":" + strings.Repeat(" ", max(last.Value.Start-last.Start-len(key)-1, 1)) + value
		}
	}
	return key + ": " + value
}
