package locate

import (
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Extents returns the stretches of code that belong to the tool alone: its declaration, its handler and a function
// that declares it or, if those were not found, its name.
func (s *Source) Extents() map[document.Range]*document.File {
	if s.declaration == nil {
		return map[document.Range]*document.File{s.spelling.at: s.spelling.file}
	}
	extents := map[document.Range]*document.File{}
	d := s.declaration
	for _, node := range []*syntax.Node{d.site, d.holder, d.handler, d.ownFunction()} {
		if node == nil {
			continue
		}
		start := node.Start
		if len(node.Decorators) > 0 {
			start = min(start, node.Decorators[0].Start)
		}
		file := d.textOf(node)
		extents[file.Between(start, node.End)] = file
	}
	return extents
}

// ownFunction returns the function around the declaration, if that declares no other tool.
func (d *Declaration) ownFunction() *syntax.Node {
	if d.soleToolOf == nil {
		d.soleToolOf = map[*syntax.Node]string{}
		for _, other := range d.declarations {
			for function := functionAround(other.site); function != nil; function = functionAround(function.Parent) {
				name, isSeen := d.soleToolOf[function]
				if !isSeen {
					d.soleToolOf[function] = other.name
				} else if name != other.name {
					d.soleToolOf[function] = ""
				}
			}
		}
	}
	function := functionAround(d.site)
	if d.soleToolOf[function] == "" {
		return nil
	}
	return function
}

func functionAround(node *syntax.Node) *syntax.Node {
	for node != nil && !node.Is(syntax.Function) {
		node = node.Parent
	}
	return node
}
