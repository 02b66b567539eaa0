package locate

import (
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Unlisted returns, in order, the names that a server's code declares in the way of an SDK and that its list lacks.
// A project may hold several servers, so the code must have one of this server's tools in the same language and,
// if the command names a file, must be reached from it.
func (c *Code) Unlisted(server *catalog.Server, sources map[*catalog.Tool]*Source, trust Trust) []string {
	listed := map[string]bool{}
	languages := map[syntax.Language]bool{}
	for _, tool := range server.Tools {
		listed[tool.Name] = true
		source := sources[tool]
		if source != nil && source.declaration != nil {
			listed[source.declaration.name] = true
			languages[source.declaration.site.File.Language] = true
		}
	}
	reached := sync.OnceValue(func() map[string]bool { return c.reachedFrom(trust.Started) })
	var names []string
	for _, d := range c.declarations {
		file := d.site.File
		if listed[d.name] || d.idiom == wrapped || !languages[file.Language] || isTest(file.Path) {
			continue
		}
		if trust.Listed || len(reached()) == 0 || reached()[file.Path] {
			names = append(names, d.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
