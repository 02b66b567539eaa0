// Package fix works out what the fixes of a catalog's findings do to its files, and verifies each edit.
package fix

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project/origins"
	"github.com/toolcrib/toolcrib/internal/source/layout"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// maxRounds stops fixes that would undo each other. Those of today's rules settle in a few.
const maxRounds = 30

// Plan is what fixing a catalog would do. Nothing has been written.
type Plan struct {
	// Files are in order of their paths.
	Files []*File
	// Left holds the findings that remain, at their places in the new texts.
	Left *lint.Result
	// Behind names the servers whose source code changes, so that what they sent is out of date.
	Behind []string
}

// File is the text of a file before and after the fixes.
type File struct{ Path, Before, After string }

// Options is what fixing needs from the project.
type Options struct {
	Sources origins.Options
	// Lint checks the catalog as it stands after each round, given its source code as that stands.
	Lint func(*catalog.Catalog, *origins.Finder) (*lint.Result, error)
	// Reread reads a server's manifest again, with some texts, by real path, in place of those files.
	Reread func(server *catalog.Server, edited map[string]string) ([]*catalog.Server, error)
	// Unsafe adds the fixes that a person should review.
	Unsafe bool
}

// A fixer works in rounds, since fixes that touch one place cannot be made together, and one may reveal another.
type fixer struct {
	Options
	finder *origins.Finder
	files  map[string]*File
	behind map[string]bool
	fixed  int
	// refused holds the fixes whose edits did not do what they should.
	refused map[string]bool
}

func newFixer(options Options) *fixer {
	options.Sources.SearchAlways = true
	options.Sources.Edited = map[string]string{}
	return &fixer{
		Options: options, finder: origins.New(options.Sources),
		files: map[string]*File{}, behind: map[string]bool{}, refused: map[string]bool{},
	}
}

// Run works out the fixes of a catalog's findings. It starts no server: a tool whose source it changes is taken to be
// as the fix says.
func Run(c *catalog.Catalog, options Options) (*Plan, error) {
	f := newFixer(options)
	for round := 0; ; round++ {
		result, err := f.Lint(c, f.finder)
		if err != nil {
			return nil, err
		}
		f.finder.Place(result.Findings)
		if round == maxRounds {
			return f.plan(result), nil
		}
		c = f.round(c, result.Findings)
		if c == nil {
			return f.plan(result), nil
		}
	}
}

func (f *fixer) plan(left *lint.Result) *Plan {
	left.Fixed = f.fixed
	files := slices.SortedFunc(maps.Values(f.files), func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return &Plan{Files: files, Left: left, Behind: slices.Sorted(maps.Keys(f.behind))}
}

// round makes the fixes that go together, and returns the catalog after them. It returns nil if there are none.
func (f *fixer) round(c *catalog.Catalog, findings []*lint.Finding) *catalog.Catalog {
	for {
		batch := f.choose(findings)
		if len(batch.Fixes) == 0 {
			return nil
		}
		texts := editedTexts(batch)
		servers, wrong := f.verify(c, batch, texts)
		if len(wrong) == 0 {
			f.keep(batch, texts)
			return f.Sources.Config.Catalog(servers)
		}
		for _, fix := range wrong {
			f.refused[keyOf(fix)] = true
		}
	}
}

func keyOf(fix *lint.Fix) string {
	return fix.Subject().ID + "\x00" + fix.Message + "\x00" + fix.Changes[0].Pointer()
}

func (f *fixer) choose(findings []*lint.Finding) *lint.Batch {
	batch := &lint.Batch{}
	for _, finding := range findings {
		for _, fix := range finding.Fixes {
			if f.refused[keyOf(fix)] {
				fix.Edits = nil
			}
			if len(fix.Edits) > 0 && (fix.Safe || f.Unsafe) {
				batch.Add(fix)
			}
		}
	}
	return batch
}

func editedTexts(batch *lint.Batch) map[*document.File]string {
	edits := map[*document.File][]splice.Edit{}
	for _, edit := range batch.Edits {
		edits[edit.Bytes.File] = append(edits[edit.Bytes.File], edit.Bytes.Edit)
	}
	texts := map[*document.File]string{}
	for file, list := range edits {
		texts[file] = layout.Tidy(file.Name, file.Text, splice.Apply(file.Text, list))
	}
	return texts
}

// verify returns the servers as they are after a batch, or the fixes that break a file or miss their aim.
func (f *fixer) verify(
	c *catalog.Catalog, batch *lint.Batch, texts map[*document.File]string,
) (servers []*catalog.Server, wrong []*lint.Fix) {
	edited, broken := maps.Clone(f.finder.Edited), map[*document.File]bool{}
	for file, text := range texts {
		edited[realpath.Of(file.Name)] = text
		if syntax.LanguageOf(file.Name) != syntax.Unknown {
			_, err := syntax.Parse(file.Name, text)
			broken[file] = err != nil
		}
	}
	fixes := map[*catalog.Tool][]*lint.Fix{}
	for _, fix := range batch.Fixes {
		fixes[fix.Subject()] = append(fixes[fix.Subject()], fix)
		if slices.ContainsFunc(fix.Edits, func(edit lint.Edit) bool { return broken[edit.Bytes.File] }) {
			wrong = append(wrong, fix)
		}
	}
	for _, server := range c.Servers {
		next := changedServer(server, fixes)
		isEdited := func(file *document.File) bool { return texts[file] != "" }
		if slices.ContainsFunc(documentsOf(server), isEdited) {
			read := f.reread(server, edited)
			for i, tool := range server.Tools {
				if read == nil || !isAsMeant(read.Tools[i], next.Tools[i]) {
					wrong = append(wrong, fixes[tool]...)
				}
			}
			if read != nil {
				next = read
			}
		}
		servers = append(servers, next)
	}
	return servers, wrong
}

func documentsOf(server *catalog.Server) []*document.File {
	files := server.File.Parts()
	for _, tool := range server.Tools {
		files = append(files, tool.File)
	}
	return slices.Compact(files)
}

// isAsMeant asks of an operation only for its name, as it may share a schema that another's fix changes.
func isAsMeant(read, meant *catalog.Tool) bool {
	if meant.Server.OpenAPI {
		return read.Name == meant.Name && len(read.RepeatedKeys) <= len(meant.RepeatedKeys)
	}
	return read.Hash() == meant.Hash() && len(read.RepeatedKeys) <= len(meant.RepeatedKeys)
}

// changedServer returns a copy of a server, not yet governed, with the changes of the fixes made to its tools.
func changedServer(server *catalog.Server, fixes map[*catalog.Tool][]*lint.Fix) *catalog.Server {
	next := *server
	next.Tools = nil
	for _, tool := range server.Tools {
		definition := tool.Definition
		if changes := lint.ChangesOf(fixes[tool]); len(changes) > 0 {
			definition = definition.Changed(changes)
		}
		changed := catalog.NewTool(tool.File, definition)
		changed.Server, changed.ForModelAPI, changed.RepeatedKeys = &next, tool.ForModelAPI, tool.RepeatedKeys
		next.Tools = append(next.Tools, changed)
	}
	return &next
}

// reread returns nil unless the edited files still hold one server with as many tools.
func (f *fixer) reread(server *catalog.Server, edited map[string]string) *catalog.Server {
	read, err := f.Reread(server, edited)
	if err != nil || len(read) != 1 || len(read[0].Tools) != len(server.Tools) {
		return nil
	}
	read[0].Name, read[0].Contested = server.Name, server.Contested
	return read[0]
}

func (f *fixer) keep(batch *lint.Batch, texts map[*document.File]string) {
	for _, fix := range batch.Fixes {
		if f.finder.SourceOf(fix.Subject()) != nil {
			f.behind[fix.Subject().Server.Name] = true
		}
	}
	for file, text := range texts {
		path := realpath.Of(file.Name)
		if f.files[path] == nil {
			f.files[path] = &File{Path: file.Name, Before: file.Text}
		}
		f.files[path].After = text
		f.finder.Edited[path] = text
	}
	f.fixed += len(batch.Fixes)
	f.finder.Forget()
}
