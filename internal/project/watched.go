package project

import (
	"cmp"
	"errors"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/source/locate"
)

// Watched returns the files and directories whose change may change the findings of some sources.
func (p *Project) Watched(sources Sources) ([]string, error) {
	if slices.Contains(sources.Named, "-") {
		return nil, errors.New("--watch cannot read standard input again; name a file")
	}
	if sources.isDefault() && p.Config.File == nil {
		return nil, errNoSource
	}
	c := p.newChooser(sources)
	paths := append(c.namedPaths(), p.baselinePath(LintOptions{}), p.NotesDir())
	if p.Config.File != nil {
		paths = append(paths, p.Config.File.Name)
	}
	for _, name := range p.Config.ServerNames() {
		paths = append(paths, p.Config.Manifest(name))
	}
	for _, word := range sources.Command {
		if isRegular(p.Path(word)) {
			paths = append(paths, p.Path(word))
		}
	}
	// The whole repository counts, since a server may be built from packages beside its own.
	dir := p.configDir()
	root := cmp.Or(realpath.Repository(dir), locate.ProjectRoot(dir))
	if root == "" && p.Config.File != nil {
		root = p.Config.Resolve(".")
	}
	if root != "" {
		paths = append(paths, root)
	}
	return paths, nil
}
