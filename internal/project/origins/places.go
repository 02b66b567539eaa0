package origins

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/openapi"
	"github.com/toolcrib/toolcrib/internal/source/locate"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

// Place moves findings about tools from the manifest to the source, and gives their fixes edits.
// Their pointers, and so their fingerprints, stay.
func (f *Finder) Place(findings []*lint.Finding) {
	var fixes []*lint.Fix
	moved := false
	move := func(place *lint.Place) {
		source := f.SourceOf(place.Subject())
		if source != nil {
			place.MoveTo(source.Place(place.Node(), place.IsAtKey()))
			moved = true
		}
		place.DropFalsePosition()
	}
	for _, finding := range findings {
		for _, part := range append([]*lint.Finding{finding}, finding.Folded...) {
			move(&part.Place)
			for i := range part.Related {
				move(&part.Related[i])
			}
		}
		fixes = append(fixes, finding.Fixes...)
	}
	wasOffered := func(fix *lint.Fix) bool { return fix.Subject().Server.DropsTree() }
	f.Offer(slices.DeleteFunc(fixes, wasOffered))
	if moved {
		slices.SortStableFunc(findings, func(a, b *lint.Finding) int {
			return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
		})
	}
}

// Offer gives fixes their edits or, where none is certain or allowed, the lines to paste.
func (f *Finder) Offer(fixes []*lint.Fix) {
	var inFiles []*lint.Fix
	for _, fix := range fixes {
		tool, name := fix.Subject(), newName(fix)
		source := f.SourceOf(tool)
		switch {
		case name != "" && f.Config.TellsApart(tool.ID, tool.Server.Name+"/"+name):
			// Under its new name the tool would have other scopes or routes.
		case source != nil:
			edits, certain := source.Edits(fix.Changes)
			fix.InSource = certain && len(edits) == 0
			if certain && f.mayMake(edits) {
				fix.SetEdits(edits)
			} else {
				fix.Paste = source.Paste(fix.Changes)
			}
		case !f.isDerived(tool.Server):
			inFiles = append(inFiles, fix)
		}
	}
	for i, edits := range parallel.Map(inFiles, editsInManifest) {
		if f.mayMake(edits) {
			inFiles[i].SetEdits(edits)
		}
	}
}

// editsInManifest returns none if they are not certain.
func editsInManifest(fix *lint.Fix) (edits []document.Edit) {
	tool := fix.Subject()
	if tool.Server.OpenAPI {
		edits, _ = openapi.Edits(tool, fix.Changes)
	} else {
		edits, _ = tool.File.Edits(tool.Definition, fix.Changes)
	}
	return edits
}

func (f *Finder) mayMake(edits []document.Edit) bool {
	return !slices.ContainsFunc(edits, func(edit document.Edit) bool {
		return !f.mayWrite(edit.File)
	})
}

// newName returns the name that a fix gives its tool, or "".
func newName(fix *lint.Fix) string {
	for _, change := range fix.Changes {
		if change.Path[0] == "name" {
			return change.Value.Str()
		}
	}
	return ""
}

// isDerived reports whether a server's tools are a copy of what some program sends, which an edit would not change.
func (f *Finder) isDerived(server *catalog.Server) bool {
	configured := f.Config.Servers[server.Name]
	isServed := configured.Command != nil || configured.URL != "" || len(f.patternsOf(server)) > 0
	return server.Live || server.File.Name == "<stdin>" || pull.IsAsSent(server) || isServed && !server.OpenAPI
}

// mayWrite allows the project's own files, and those that the user named. A link does not lead out of either.
func (f *Finder) mayWrite(file *document.File) bool {
	path := file.Name
	allowed, known := f.writable[path]
	if !known {
		isOwn := f.Holds(path) || f.isNamed(path)
		isOthers := locate.IsInstalled(f.boundary(), path) || locate.IsForeign(f.boundary(), path) ||
			locate.IsGenerated(file.Text)
		allowed = isWritable(path) && isOwn && !isOthers
		f.writable[path] = allowed
	}
	return allowed
}

// isNamed reports whether the user named the file, or a directory above it.
func (f *Finder) isNamed(path string) bool {
	if f.realNamed == nil {
		f.realNamed = map[string]bool{}
		for _, named := range f.Named {
			if isDirectory(named) {
				f.realNamed[realpath.Of(named)] = true
			} else {
				f.realNamed[filepath.Join(realpath.Of(filepath.Dir(named)), filepath.Base(named))] = true
			}
		}
	}
	for path = realpath.Of(path); !f.realNamed[path]; path = filepath.Dir(path) {
		if path == filepath.Dir(path) {
			return false
		}
	}
	return true
}

// isWritable goes by a file's mode, which replacing the file would get round.
func isWritable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o222 != 0
}
