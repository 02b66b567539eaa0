package locate

import (
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Extents returns the stretches of code that belong to the tool alone: its declaration and its handler or, if those
// were not found, its name.
func (s *Source) Extents() map[document.Range]*document.File {
	if s.declaration == nil {
		return map[document.Range]*document.File{s.spelling.at: s.spelling.file}
	}
	extents := map[document.Range]*document.File{}
	for _, node := range []*syntax.Node{s.declaration.site, s.declaration.holder, s.declaration.handler} {
		if node == nil {
			continue
		}
		start := node.Start
		if len(node.Decorators) > 0 {
			start = min(start, node.Decorators[0].Start)
		}
		file := s.declaration.textOf(node)
		extents[file.Between(start, node.End)] = file
	}
	return extents
}
