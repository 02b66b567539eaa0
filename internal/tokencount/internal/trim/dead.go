package trim

import "github.com/toolcrib/toolcrib/internal/model/document"

// Unreachable returns the entries of $defs and definitions that no reference leads to from the root.
func (s *Schema) Unreachable() []*document.Node {
	nodes := make([]*document.Node, len(s.dead))
	for i, at := range s.dead {
		nodes[i] = s.sites[at].Node
	}
	return nodes
}

// WithoutUnreachable returns the schema without those definitions, and without any $defs that this empties.
func (s *Schema) WithoutUnreachable() *document.Node {
	nodes := s.Unreachable()
	removed := map[*document.Node]int{}
	for _, node := range nodes {
		holder := node.Parent()
		removed[holder]++
		if removed[holder] == len(holder.Members()) {
			nodes = append(nodes, holder)
		}
	}
	return s.Without(nodes)
}
