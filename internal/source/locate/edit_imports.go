package locate

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// visible returns what gives a name its meaning in the functions round a Python declaration, and in its file.
func (d *Declaration) visible(name string) (definers []*syntax.Node) {
	for scope := d.site.Parent; scope != nil; scope = scope.Parent {
		if scope.Is(syntax.Block, syntax.Function) && scope != d.handler {
			definers = append(definers, d.scope(scope)[name]...)
		}
	}
	return definers
}

func (d *Declaration) runsBefore(statement *syntax.Node) bool {
	return statement.End <= d.site.Start && !isForTypeCheckers(statement)
}

// isForTypeCheckers reports whether a Python statement stands under "if TYPE_CHECKING:", and so never runs.
func isForTypeCheckers(statement *syntax.Node) bool {
	text := statement.File.Text
	spacing, _ := splice.Indentation(text, statement.Start)
	at := strings.LastIndex(text[:statement.Start], "TYPE_CHECKING:")
	if at < 0 {
		return false
	}
	lines := strings.Split(text[at:statement.Start], "\n")[1:]
	return len(lines) == 0 || spacing != "" && !slices.ContainsFunc(lines, func(line string) bool {
		code := strings.TrimSpace(line)
		return code != "" && code[0] != '#' && !strings.HasPrefix(line, spacing)
	})
}

// importsSDKOnDemand reports whether a file imports an SDK under a try or in a function, to work without it too.
func (d *Declaration) importsSDKOnDemand() (found bool) {
	d.site.File.Root.Walk(func(n *syntax.Node) {
		if n.Is(syntax.Import) && (n.Text == "mcp" || strings.HasPrefix(n.Text, "mcp.")) && !isForTypeCheckers(n) {
			spacing, _ := splice.Indentation(n.File.Text, n.Start)
			found = found || spacing != ""
		}
	})
	return found
}

// importAnnotations adds ToolAnnotations to an import from mcp.types, or else on a line after the other imports.
func (e *editor) importAnnotations() {
	text := e.site.File.Text
	var last, lastOfSDK, lastOfTypes *syntax.Node
	for _, n := range e.site.File.Root.Body {
		if !n.Is(syntax.Import) || n.End > e.site.Start || n.Start > 0 && text[n.Start-1] != '\n' {
			continue
		}
		last = n
		if n.Text == "mcp.types" && n.Value != nil {
			lastOfTypes = n
		} else if n.Text == "mcp" || strings.HasPrefix(n.Text, "mcp.") {
			lastOfSDK = n
		}
	}
	if lastOfSDK == nil && lastOfTypes == nil && e.importsSDKOnDemand() {
		e.unsure = true
	}
	const statement = "from mcp.types import ToolAnnotations"
	at, added := 0, statement+splice.Newline(text)
	if lastOfSDK != nil {
		last = lastOfSDK
	}
	switch {
	case lastOfTypes != nil:
		at, added = lastOfTypes.Head.End, ", ToolAnnotations"
		spacing, startsLine := splice.Indentation(text, lastOfTypes.Value.Start)
		if startsLine && text[lastOfTypes.End-1] == ')' {
			added = "," + splice.Newline(text) + spacing + "ToolAnnotations"
		}
	case last != nil:
		at, added = splice.LineEnd(text, last.End), splice.Newline(text)+statement
	default:
		// Not at the very top, where a docstring or the interpreter's line must stay.
		first := e.site.File.Root.Body[0]
		if first.Is(syntax.String) {
			at, added = splice.LineEnd(text, first.End), splice.Newline(text)+statement
		} else if strings.HasPrefix(text, "#") {
			at = splice.NextLine(text, 0)
		}
	}
	e.edit(e.site, splice.Replace(at, at, added))
}
