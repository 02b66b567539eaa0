// Package catalog is the one model that every source of tools becomes, with its governance.
package catalog

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Catalog is every tool of the chosen servers.
type Catalog struct {
	Servers []*Server
	// Tools holds each server's tools in turn. A tool's Index is its place here.
	Tools []*Tool

	// The rest is set by Govern.
	Routes   map[string]policy.Route
	Roles    map[string][]string
	Approver policy.ApproverScope
	// Verbs are the team's own verbs, in lower case, with their effects.
	Verbs map[string]policy.Effect
	// Unmatched holds the config's patterns that match no tool and could not match one on a server left out.
	Unmatched []Unmatched
	// LeftOut names the config's servers that were not chosen.
	LeftOut []string
	// Ungoverned holds the servers that would escape the config's restrictions, such as a renamed copy of a manifest.
	Ungoverned []*Server

	// UsesNotes says that the project keeps notes, so a tool that has none is waiting for a model to read it.
	UsesNotes bool
}

// New gathers servers, which must already have distinct names, into a catalog with no governance but their own.
func New(servers ...*Server) *Catalog {
	c := &Catalog{Servers: servers}
	for _, server := range servers {
		for _, tool := range server.Tools {
			tool.Server, tool.Index, tool.ID = server, len(c.Tools), server.Name+"/"+tool.Name
			c.Tools = append(c.Tools, tool)
		}
	}
	return c
}

// Server is a named list of tools.
type Server struct {
	Name  string
	Tools []*Tool
	// File and List are where the list of tools stands; for a server read from several files, in the first.
	File *document.File
	List *document.Node
	// Live says that the tools were listed from a running server, so File is no file on disk.
	Live bool
	// Instructions is the text that the server gives hosts about itself, if known.
	Instructions string
	// SelfName and Title are what the server calls itself, if known.
	SelfName, Title string
	// AlwaysLoad says that the host's entry for the server loads all its tools at the start.
	AlwaysLoad bool
	// NextCursor is set if the file is one page of a longer list.
	NextCursor *document.Node
	// RepeatedKeys holds each member of File, outside the tools, whose key was given twice.
	RepeatedKeys []*document.Node
	// OpenAPI says that the tools were made from the operations of an OpenAPI description.
	OpenAPI bool
	// IsDump says that the file holds an SDK's objects, in which null stands for a field that is not sent.
	IsDump bool
	// NoSchemas says that the file's format, an MCP bundle manifest, has no place for schemas.
	NoSchemas bool
	// BuiltIns counts the entries passed over because a model provider defines them, such as its web search.
	BuiltIns int
	// Unlisted names the tools that the server's source code declares and its list lacks, if that code was read.
	Unlisted []string
	// Command is what started a live server, if the user typed it. It may hold secrets.
	Command []string

	// VariantOf names the server of which this is another mode, if it is one.
	VariantOf string

	// Contested is the name that the server would have had if no other had wanted it.
	Contested string

	// outline is nil for a server that keeps its tree.
	outline *outline
}

// Tool is one entry of a server's list, however malformed.
type Tool struct {
	// ID is server/name.
	ID     string
	Server *Server
	Index  int
	File   *document.File
	// Definition is the tool in MCP's shape, with unknown fields and without optional fields that are null.
	// It is an object unless the entry is malformed. Do not change it: Clone it.
	Definition *document.Node
	// RepeatedKeys holds each member of the definition, at any depth, whose key was given twice.
	RepeatedKeys []*document.Node
	// Nulls holds the optional fields that were null, and so are not in Definition. Each still knows its parent.
	Nulls []*document.Node

	// ForModelAPI says that the tool was stored as a model API takes it, which leaves no place for annotations.
	ForModelAPI bool

	// These are empty or nil if the field is absent. The texts are also empty if it is not a string.
	Name, Title, Description               string
	InputSchema, OutputSchema, Annotations *document.Node

	Governance Governance
	// Notes is nil unless a language model has read the tool.
	Notes *Notes
	// Noted holds the findings in the notes that quote this tool.
	Noted []NotedFinding

	// parameters holds a hash of each parameter's name, if the server drops its tree.
	parameters []uint64
}

// NewTool reads a definition in MCP's shape, which stands in file.
func NewTool(file *document.File, definition *document.Node) *Tool {
	tool := &Tool{
		File:         file,
		Definition:   definition,
		Name:         definition.Get("name").Str(),
		Title:        definition.Get("title").Str(),
		Description:  definition.Get("description").Str(),
		InputSchema:  definition.Get("inputSchema"),
		OutputSchema: definition.Get("outputSchema"),
		Annotations:  definition.Get("annotations"),
	}
	if tool.Title == "" {
		tool.Title = tool.Annotations.Get("title").Str()
	}
	tool.Governance = ownGovernance(tool)
	return tool
}

// At returns the node at a path of keys in the definition or, if there is none, the deepest node on the way.
// The definition itself is represented by its name, which is what a reader looks for.
func (t *Tool) At(path ...string) *document.Node {
	for ; len(path) > 0; path = path[:len(path)-1] {
		if node := t.Definition.Get(path...); node != nil {
			return node
		}
	}
	if name := t.Definition.Get("name"); name != nil {
		return name
	}
	return t.Definition
}

// Parameters returns the schemas of the top-level parameters, each with its name as Key.
func (t *Tool) Parameters() []*document.Node { return t.InputSchema.Get("properties").Members() }

// Hash is the SHA-256 of the definition's canonical JSON, as a card spells it. Key order and spacing do not change it.
func (t *Tool) Hash() string {
	return fmt.Sprintf("sha256:%x", document.WithBuffer(t.Definition.AppendCanonical, sha256.Sum256))
}

// CleanName reduces a server's name to letters, digits, '.', '_' and '-', so that its file is neither hidden nor taken
// for a flag. The result can be empty.
func CleanName(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	})
	return strings.TrimLeft(strings.Join(parts, "-"), ".-")
}

// CanMeet reports whether a model can be offered two tools together. Without routes, it can be offered any two.
func (c *Catalog) CanMeet(a, b *Tool) bool {
	if a.Server.IsOtherModeOf(b.Server) {
		return false
	}
	for _, route := range c.Routes {
		if route.Admits(a.ID) && route.Admits(b.ID) {
			return true
		}
	}
	return len(c.Routes) == 0
}
