// Package trim finds what can be taken out of an input schema, and makes copies without it.
// It never changes the schema that it is given.
package trim

import (
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Schema is an input schema with its subschemas and references laid out.
type Schema struct {
	Root *document.Node
	// sites are in document order, so the descendants of site i are i+1 up to sites[i].end.
	sites []site
	refs  []reference
	// opaque means that some reference cannot be followed with certainty, so no change is known to be safe.
	opaque bool
	// dead lists the outermost definitions that validation never reaches.
	dead []int
}

type site struct {
	*schema.Site
	parent, end int
	// owner is the nearest definition that is or holds this site, or else the root.
	owner int
}

type reference struct{ from, to int }

const nowhere = -1

// Analyze lays out root, which may be nil or no schema at all.
func Analyze(root *document.Node) *Schema {
	// Most of a schema's sites are its parameters.
	s := &Schema{Root: root, sites: make([]site, 0, 2+len(root.Get("properties").Members()))}
	schema.Walk(root, func(visited *schema.Site) bool {
		s.add(visited)
		return true
	})
	for i := len(s.sites) - 1; i > 0; i-- {
		parent := &s.sites[s.sites[i].parent]
		parent.end = max(parent.end, s.sites[i].end)
	}
	s.resolveReferences()
	s.findDead()
	return s
}

func (s *Schema) add(visited *schema.Site) {
	at := len(s.sites)
	added := site{Site: visited, parent: at - 1, end: at + 1}
	if at > 0 {
		for s.sites[added.parent].Site != visited.Parent {
			added.parent = s.sites[added.parent].parent
		}
		added.owner = s.sites[added.parent].owner
		if visited.IsDefinition() {
			added.owner = at
		}
	}
	s.sites = append(s.sites, added)
	for _, member := range visited.Node.Members() {
		switch member.Key {
		case "$ref":
			s.refs = append(s.refs, reference{from: at, to: nowhere})
		case "$id", "id":
			// Below the root, an identifier changes what the references under it mean.
			s.opaque = s.opaque || at > 0 && member.Is(document.String)
		case "$dynamicRef", "$recursiveRef":
			s.opaque = true
		}
	}
}

func (s *Schema) resolveReferences() {
	if len(s.refs) == 0 {
		return
	}
	positions := make(map[*document.Node]int, len(s.sites))
	for i, site := range s.sites {
		positions[site.Node] = i
	}
	resolver := schema.NewResolver(s.Root)
	for i, ref := range s.refs {
		if to, found := positions[resolver.Resolve(s.sites[ref.from].Node.Get("$ref").Str())]; found {
			s.refs[i].to = to
		}
	}
}

// findDead keeps a definition whole when a reference leads anywhere into it.
func (s *Schema) findDead() {
	targets := map[int][]int{}
	for _, ref := range s.refs {
		owner := s.sites[ref.from].owner
		targets[owner] = append(targets[owner], ref.to)
	}
	live := map[int]bool{0: true}
	for queue := targets[0]; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nowhere {
			s.opaque = true
			break
		}
		for owner := s.sites[queue[0]].owner; !live[owner]; owner = s.sites[s.sites[owner].parent].owner {
			live[owner] = true
			queue = append(queue, targets[owner]...)
		}
	}
	for i := 0; i < len(s.sites) && !s.opaque; i++ {
		if s.sites[i].IsDefinition() && !live[i] {
			s.dead = append(s.dead, i)
			i = s.sites[i].end - 1
		}
	}
}

// Edits maps a node to what stands in its place in a copy. Nil leaves it out.
type Edits map[*document.Node]*document.Node

// Removing returns the edits that leave the nodes out.
func Removing(nodes []*document.Node) Edits {
	if len(nodes) == 0 {
		return nil
	}
	removed := make(Edits, len(nodes))
	for _, node := range nodes {
		removed[node] = nil
	}
	return removed
}

// After returns what stands in a node's place after the edits.
func (e Edits) After(node *document.Node) *document.Node {
	if len(e) > 0 {
		if replacement, edited := e[node]; edited {
			return replacement
		}
	}
	return node
}

// Apply returns a copy of root with the edits made, or root itself if there are none.
func (e Edits) Apply(root *document.Node) *document.Node {
	if len(e) == 0 {
		return root
	}
	return e.copy(root)
}

// copy returns a copy of node with the edits made below it. The replacements become part of the copy.
func (e Edits) copy(node *document.Node) *document.Node {
	var copied *document.Node
	switch node.Kind() {
	case document.Object:
		copied = document.NewObject()
	case document.Array:
		copied = document.NewArray()
	default:
		return node.Clone()
	}
	for _, child := range node.Children() {
		if replacement, edited := e[child]; !edited {
			copied.Append(e.copy(child))
		} else if replacement != nil {
			copied.Append(replacement.Named(child.Key))
		}
	}
	return copied.Named(node.Key)
}

// Without returns a copy of the schema that lacks the given nodes, or the schema itself if there are none.
func (s *Schema) Without(nodes []*document.Node) *document.Node {
	return Removing(nodes).Apply(s.Root)
}

// Keywords returns every use of the named keyword, in the schema and its subschemas.
func (s *Schema) Keywords(name string) []*document.Node {
	var found []*document.Node
	for _, site := range s.sites {
		keyword := site.Node.Get(name)
		if keyword != nil {
			found = append(found, keyword)
		}
	}
	return found
}
