package catalog

import (
	"errors"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A parsed tree takes several times the memory of its text. So a large catalog keeps only an outline of each server,
// and reads one file after another again as work reaches it: see Catalog.InTurn.
//
// In an outline, a tool has its name, title, description and governance, and a Definition that holds only its name. Its
// schemas and annotations are nil, and its File has no Text.

// An outline is what a server keeps while it has no tree.
type outline struct {
	file  *document.File
	list  *document.Node
	bytes int
	// from reads the server again.
	from Rereader
	// isOpen says that the server has its tree for the moment.
	isOpen bool
	// failure is why the server could not be read again.
	failure error
}

// A Rereader reads a server's file again. Both methods fail if the file is no longer as it was.
type Rereader interface {
	Text() (string, error)
	Server() (*Server, error)
}

// DropTree reduces a server that was read from one file to an outline, if that file is a plain JSON list of named
// tools. Any other server stays as it is.
func (s *Server) DropTree(from Rereader) {
	if !s.isPlainList() {
		return
	}
	isDetail := func(node *document.Node) bool { return node.Parent().Parent() == s.List && node.Key != "name" }
	root := s.File.Roots[0].CloneWithout(isDetail)
	list, _ := root.Reach(s.List.PathFrom(nil))
	s.outline = &outline{file: s.File.Unloaded(root, from.Text), list: list, bytes: len(s.File.Text), from: from}
	// Each of these strings is a part of the file's text, and would keep all of it in memory.
	for _, text := range []*string{&s.Instructions, &s.SelfName, &s.Title} {
		*text = strings.Clone(*text)
	}
	for i, tool := range s.Tools {
		tool.Name = list.Elements()[i].Get("name").Text
		tool.Title = strings.Clone(tool.Title)
		tool.Description = strings.Clone(tool.Description)
		tool.parameters = make([]uint64, len(tool.Parameters()))
		for n, parameter := range tool.Parameters() {
			tool.parameters[n] = maphash.String(parameterSeed, parameter.Key)
		}
	}
	s.close()
}

var parameterSeed = maphash.MakeSeed()

func (s *Server) isPlainList() bool {
	file := s.File
	if s.OpenAPI || s.NextCursor != nil || !document.IsJSON(file.Name, file.Text) {
		return false
	}
	if len(file.Roots) != 1 || len(file.Repeated) > 0 || len(s.Tools) == 0 {
		return false
	}
	isTool := func(entry *document.Node, tool *Tool) bool { return entry == tool.Definition && tool.Name != "" }
	return slices.EqualFunc(s.List.Elements(), s.Tools, isTool)
}

// DropsTree reports whether the server has its tree only during its turn.
func (s *Server) DropsTree() bool { return s.outline != nil }

// OutlineFile returns the File that the server has between its turns, which outlives them at no cost.
func (s *Server) OutlineFile() *document.File { return s.outline.file }

// KeepTree gives an outline its tree back for good.
func (s *Server) KeepTree() {
	if s.isOutline() {
		s.open(s.outline.reread())
	}
	if !s.isOutline() {
		s.outline = nil
	}
}

// Err reports the files that changed while the catalog was in use. Their servers stayed outlines in their turns, so
// whatever was worked out from the catalog must be thrown away.
func (c *Catalog) Err() error {
	var failures []error
	for _, server := range c.Servers {
		if server.DropsTree() {
			failures = append(failures, server.outline.failure)
		}
	}
	return errors.Join(failures...)
}

func (s *Server) isOutline() bool { return s.outline != nil && !s.outline.isOpen }

// A reading is a server that has been read again, or the reason why it was not.
type reading struct {
	server *Server
	err    error
}

func (o *outline) reread() reading {
	server, err := o.from.Server()
	return reading{server, err}
}

// open takes the tree of a fresh reading. The server and its tools stay the same objects.
func (s *Server) open(fresh reading) {
	if fresh.err != nil {
		s.outline.failure = fresh.err
		return
	}
	s.outline.isOpen = true
	s.File = fresh.server.File
	s.List = fresh.server.List
	for i, tool := range s.Tools {
		tool.takeTree(fresh.server.Tools[i])
	}
}

func (s *Server) close() {
	s.outline.isOpen = false
	s.File = s.outline.file
	s.List = s.outline.list
	for i, tool := range s.Tools {
		tool.takeTree(&Tool{File: s.File, Definition: s.List.Elements()[i]})
	}
}

func (t *Tool) takeTree(from *Tool) {
	t.File = from.File
	t.Definition = from.Definition
	t.InputSchema = from.InputSchema
	t.OutputSchema = from.OutputSchema
	t.Annotations = from.Annotations
	t.Nulls = from.Nulls
}

// HasParameter reports whether the tool has a top-level parameter. It also answers for an outline.
func (t *Tool) HasParameter(name string) bool {
	if t.InputSchema != nil {
		return t.InputSchema.Get("properties", name) != nil
	}
	return slices.Contains(t.parameters, maphash.String(parameterSeed, name))
}

// A Turn is some servers that have their trees, and their tools.
type Turn struct {
	Servers []*Server
	Tools   []*Tool
}

// turnBytes is how much text is parsed for one turn, at least. Smaller turns would leave cores idle.
const turnBytes = 1 << 20

// InTurn calls visit with a few of the catalog's servers at a time, in order, and with their trees in place.
// A node or a string from a tree that outlives the call keeps that file in memory. Nothing else may use the catalog
// meanwhile. Check Err afterwards.
func (c *Catalog) InTurn(visit func(Turn)) { InTurn(c.Servers, visit) }

// InTurn is Catalog.InTurn for a choice of servers.
func InTurn(servers []*Server, visit func(Turn)) {
	turns := splitIntoTurns(servers)
	// The next turn is parsed while this one is visited.
	readings := make(chan []reading)
	go func() {
		for _, turn := range turns {
			readings <- parallel.Map(turn.outlines, func(s *Server) reading { return s.outline.reread() })
		}
	}()
	for _, turn := range turns {
		for i, fresh := range <-readings {
			turn.outlines[i].open(fresh)
		}
		visit(turn.Turn)
		for _, server := range turn.outlines {
			if server.DropsTree() {
				server.close()
			}
		}
	}
}

type plannedTurn struct {
	Turn
	// outlines holds those of the servers that must be parsed first.
	outlines []*Server
	bytes    int
}

func splitIntoTurns(servers []*Server) []*plannedTurn {
	var turns []*plannedTurn
	for _, server := range servers {
		if len(turns) == 0 || turns[len(turns)-1].bytes >= turnBytes {
			turns = append(turns, &plannedTurn{})
		}
		turn := turns[len(turns)-1]
		turn.Servers = append(turn.Servers, server)
		turn.Tools = append(turn.Tools, server.Tools...)
		if server.isOutline() {
			turn.outlines = append(turn.outlines, server)
			turn.bytes += server.outline.bytes
		}
	}
	return turns
}
