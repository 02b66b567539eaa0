package lint

import (
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Characters of a definition in an Excerpt, and of a parameter's path in a message.
const (
	longestExcerpt = 120
	longestPath    = 120
)

// Place is where a finding points.
type Place struct {
	// Server is empty in a finding about the whole catalog or the config, and Tool also in one about a server.
	Server string `json:"server"`
	Tool   string `json:"tool"`
	document.Position
	// The place ends just before EndLine and EndColumn, which are 0 if that is not known.
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
	// Pointer is a JSON Pointer into the tool's definition, in MCP's shape.
	Pointer string `json:"pointer"`
	// Parameter is the path of the property that the place is in, such as lines[].price, if it is in one.
	Parameter string `json:"parameter,omitempty"`
	// Excerpt is the part of the definition, for a place that is in no file.
	Excerpt string `json:"excerpt,omitempty"`
	// Source is the file that Position is in, for showing the line. It may be nil.
	Source *document.File `json:"-"`
	// Live says that the place is in a running server's reply, not in a file on disk.
	Live bool `json:"-"`

	server *catalog.Server
	tool   *catalog.Tool
	node   *document.Node
	atKey  bool
}

func placeIn(t *catalog.Tool, node *document.Node) Place {
	return Place{
		Server: t.Server.Name, Tool: t.Name, Source: t.File, Live: t.Server.Live, server: t.Server, tool: t, node: node,
	}
}

// ID returns server/tool.
func (p *Place) ID() string { return p.Server + "/" + p.Tool }

// Subject returns the tool that the place is in, or nil. A faulty server can have several with one ID.
func (p *Place) Subject() *catalog.Tool { return p.tool }

// Node returns the node that the place points at, or nil. If the server has dropped its tree, only its Key is left.
func (p *Place) Node() *document.Node { return p.node }

// IsAtKey reports whether the place is the node's key, and not its value.
func (p *Place) IsAtKey() bool { return p.atKey || len(p.node.Children()) > 0 }

// MoveTo puts the place in a file. Its pointer, and so a finding's fingerprint, stays.
func (p *Place) MoveTo(at document.Range, file *document.File) {
	p.Position = at.Position
	p.EndLine = at.EndLine
	p.EndColumn = at.EndColumn
	p.Source = file
	p.Live = false
}

// DropFalsePosition gives a place in a server's reply an Excerpt, in place of a line in a file that exists nowhere.
func (p *Place) DropFalsePosition() {
	if !p.Live {
		return
	}
	p.Position = document.Position{}
	p.EndLine = 0
	p.EndColumn = 0
	p.Source = nil
	if p.tool == nil || p.node == nil {
		return
	}
	p.Excerpt = p.node.String()
	if p.node.Parent().Is(document.Object) {
		p.Excerpt = string(document.AppendQuoted(nil, p.node.Key)) + ": " + p.Excerpt
	}
	p.Excerpt = term.Cut(p.Excerpt, longestExcerpt)
}

// routers finds the routes in the schemas of the tools that one job checks.
type routers map[*document.Node]*schema.Router

// resolve works out the range, pointer and parameter, which only a finding that is kept needs.
func (p *Place) resolve(known routers) {
	if p.node == nil {
		return
	}
	at := p.Source.Range(p.node, p.IsAtKey())
	p.Position = at.Position
	p.EndLine = at.EndLine
	p.EndColumn = at.EndColumn
	if p.tool == nil {
		return
	}
	p.Pointer = p.node.PointerFrom(p.tool.Definition)
	root := p.tool.OutputSchema
	if strings.HasPrefix(p.Pointer, "/inputSchema/") {
		root = p.tool.InputSchema
	} else if !p.isInOutput() {
		return
	}
	if known[root] == nil {
		known[root] = &schema.Router{Root: root}
	}
	p.Parameter = known[root].To(p.node).Path()
}

// detach lets go of the tree and the text that a resolved place is in, if its server is about to drop them.
func (p *Place) detach() {
	if p.server == nil || !p.server.DropsTree() {
		return
	}
	p.Source = p.server.OutlineFile()
	p.Parameter = strings.Clone(p.Parameter)
	if p.node != nil {
		p.node = document.NewNull().Named(strings.Clone(p.node.Key))
	}
}

func (p *Place) isInOutput() bool { return strings.HasPrefix(p.Pointer, "/outputSchema/") }

// whereabouts returns what a message does not yet say of the parameter and the schema that the place is in.
func (p *Place) whereabouts(message string) string {
	var parts []string
	path := fmt.Sprintf("%q", term.Cut(p.Parameter, longestPath))
	if p.Parameter != "" && !strings.Contains(message, path) &&
		!strings.Contains(message, schema.Quote(p.Parameter)) {
		parts = append(parts, "at "+path)
	}
	if p.isInOutput() && !strings.Contains(message, "output schema") && !strings.Contains(message, "outputSchema") {
		parts = append(parts, "in the output schema")
	}
	return strings.Join(parts, " ")
}

// sayWhere ends a message with the parameter's path and the schema, unless it has them.
func (f *Finding) sayWhere() {
	where := f.whereabouts(f.Message)
	if where != "" && f.isAboutServer() && f.weight == 0 {
		where = "the first is " + where
	}
	if where != "" {
		f.Message += " (" + where + ")"
	}
}
