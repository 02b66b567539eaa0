// Package repo knows a Git repository: its paths, and its files at other revisions.
package repo

import (
	"path/filepath"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
)

// Paths spells files from the repository's root or, outside a repository, from a directory.
type Paths struct {
	root  string
	known map[string]string
}

// NewPaths returns the paths of the repository around dir.
func NewPaths(dir string) *Paths {
	root := realpath.Repository(dir)
	if root == "" {
		root = realpath.Of(dir)
	}
	return &Paths{root, map[string]string{}}
}

// Relative returns a file's path from the root, with forward slashes. A file outside the root keeps its absolute path.
func (p *Paths) Relative(file string) (path string, inside bool) {
	path, found := p.known[file]
	if !found {
		path = realpath.Of(file)
		relative, err := filepath.Rel(p.root, path)
		if err == nil && filepath.IsLocal(relative) {
			path = relative
		}
		p.known[file] = path
	}
	return filepath.ToSlash(path), !filepath.IsAbs(path)
}
