package notes

import (
	"errors"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// A Set is the notes of a catalog's servers, beside the tools as they are now.
type Set struct {
	// Files holds each server's notes under its name. It has an empty file for a server that has none.
	Files map[string]*File

	catalog *catalog.Catalog
	// hashes holds the TextHash of each tool, by its Index.
	hashes []string
	byID   map[string]*catalog.Tool
}

// Open reads the notes of a catalog's servers from a folder, which need not exist.
func Open(dir string, c *catalog.Catalog) (*Set, error) {
	files := make([]*File, len(c.Servers))
	failures := make([]error, len(c.Servers))
	parallel.For(len(c.Servers), func(i int) {
		files[i], failures[i] = Read(Path(dir, c.Servers[i].Name))
	})
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	byServer := make(map[string]*File, len(files))
	for i, server := range c.Servers {
		byServer[server.Name] = files[i]
	}
	return newSet(byServer, c), nil
}

func newSet(files map[string]*File, c *catalog.Catalog) *Set {
	s := &Set{Files: files, catalog: c, byID: map[string]*catalog.Tool{}}
	c.InTurn(func(turn catalog.Turn) { s.hashes = append(s.hashes, parallel.Map(turn.Tools, TextHash)...) })
	// Where a faulty server lists one name twice, the notes are about the first.
	for _, tool := range slices.Backward(c.Tools) {
		if tool.Name != "" {
			s.byID[tool.ID] = tool
		}
	}
	return s
}

// For returns the same notes beside another revision of the catalog.
func (s *Set) For(c *catalog.Catalog) *Set { return newSet(s.Files, c) }

// Hash returns the TextHash of one of the catalog's tools.
func (s *Set) Hash(tool *catalog.Tool) string { return s.hashes[tool.Index] }

// Readable returns the tools of a server that notes can be kept for: each that has a name of its own.
func (s *Set) Readable(server *catalog.Server) []*catalog.Tool {
	return slices.DeleteFunc(slices.Clone(server.Tools), func(tool *catalog.Tool) bool {
		return s.byID[tool.ID] != tool
	})
}

// Entry returns a tool's entry, or nil if it has none or has changed since the model read it.
func (s *Set) Entry(tool *catalog.Tool) *Entry {
	entry := s.anyEntry(tool)
	if entry == nil || entry.Hash != s.Hash(tool) {
		return nil
	}
	return entry
}

func (s *Set) anyEntry(tool *catalog.Tool) *Entry {
	file := s.Files[tool.Server.Name]
	if file == nil {
		return nil
	}
	return file.Tools[tool.Name]
}

// GroupOf records some tools as they are now, for the notes of a server.
func (s *Set) GroupOf(server *catalog.Server, tools []*catalog.Tool) Group {
	var group Group
	for _, tool := range tools {
		name := tool.ID
		if tool.Server == server {
			name = tool.Name
		}
		group.Tools = append(group.Tools, name)
		group.Hashes = append(group.Hashes, s.Hash(tool))
	}
	return group
}

// lookUp returns the tool that the notes of a server call by a name, or nil.
func (s *Set) lookUp(server, name string) *catalog.Tool {
	own := s.byID[server+"/"+name]
	if own != nil {
		return own
	}
	return s.byID[name]
}

// Members returns those tools of a group in a server's notes that are in the catalog, and have not changed.
func (s *Set) Members(server string, group Group) []*catalog.Tool {
	var members []*catalog.Tool
	for i, name := range group.Tools {
		tool := s.lookUp(server, name)
		if tool == nil || slices.Contains(members, tool) {
			continue
		}
		if i >= len(group.Hashes) || group.Hashes[i] == s.Hash(tool) {
			members = append(members, tool)
		}
	}
	return members
}
