package trim

import "github.com/toolcrib/toolcrib/internal/model/document"

// isParameter reports whether node is a property of the root. Some hosts send an argument as a string
// unless its type is written in place.
func (s *Schema) isParameter(node *document.Node) bool {
	return node.Parent().Key == "properties" && node.Parent().Parent() == s.Root
}

// suitsStrictMode reports whether every object is closed and requires all of its properties, as OpenAI's
// strict mode demands. That mode refuses any keyword beside a $ref.
func (s *Schema) suitsStrictMode() bool {
	for _, site := range s.sites {
		properties := site.Node.Get("properties")
		if properties != nil && (!site.Node.Get("additionalProperties").Is(document.Bool) ||
			len(site.Node.Get("required").Elements()) < len(properties.Members())) {
			return false
		}
	}
	return s.Root.Get("properties") != nil
}

// hostsNeedInPlace reports whether some host would refuse or misread a reference in the place of a site.
func (s *Schema) hostsNeedInPlace(node *document.Node, strict bool) bool {
	if s.isParameter(node) {
		return strict
	}
	// Hosts merge the branches of an allOf, and those of any combinator at the root.
	holder := node.Parent()
	return holder.Is(document.Array) && (holder.Key == "allOf" || holder.Parent() == s.Root)
}
