package openapi

import (
	"cmp"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// The keywords that keep a property out of requests, and out of responses.
const (
	readOnly  = "readOnly"
	writeOnly = "writeOnly"
)

// isOnlyReference reports whether a schema says nothing but its $ref. Before 3.1, whatever stands beside one is
// ignored.
func (r *resolver) isOnlyReference(schema *document.Node) bool {
	return schema.Get("$ref").Is(document.String) && (r.older || len(schema.Members()) == 1)
}

// partsOf returns the schemas that say what a schema does: itself, and those that it takes in by $ref and allOf.
// Converting it reports the references that are broken.
func (r *resolver) partsOf(schema *document.Node) []*document.Node {
	var parts []*document.Node
	add := func(part *document.Node) {
		if part != nil && len(parts) < document.MaxDepth && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	add(schema)
	for i := 0; i < len(parts); i++ {
		ref := parts[i].Get("$ref")
		if ref.Is(document.String) {
			target, _ := r.target(ref)
			add(target)
		}
		if !r.isOnlyReference(parts[i]) {
			for _, part := range parts[i].Get("allOf").Elements() {
				add(part)
			}
		}
	}
	return slices.DeleteFunc(parts, r.isOnlyReference)
}

// isOmitted reports whether a property only ever travels in the other direction.
func (s *schemas) isOmitted(property *document.Node) bool {
	return slices.ContainsFunc(s.partsOf(property), func(part *document.Node) bool {
		return part.Get(s.omits).IsTrue()
	})
}

// An omission is a schema and the keyword that omits some of its properties.
type omission struct {
	schema  *document.Node
	keyword string
}

// omittedIn returns the names of the properties that any part of a schema omits. The caller must not change it.
func (s *schemas) omittedIn(schema *document.Node) map[string]bool {
	if known, ok := s.omitted[omission{schema, s.omits}]; ok {
		return known
	}
	names := map[string]bool{}
	for _, part := range s.partsOf(schema) {
		properties, _ := s.follow(part.Get("properties"))
		for _, property := range properties.Members() {
			if s.isOmitted(property) {
				names[property.Key] = true
			}
		}
	}
	s.omitted[omission{schema, s.omits}] = names
	return names
}

// unrequireOmitted looks at the whole allOf, since one part may require what another defines.
func (s *schemas) unrequireOmitted(copied, written *document.Node) {
	required := copied.Get("required")
	if len(required.Elements()) == 0 {
		return
	}
	omitted := s.omittedIn(cmp.Or(composer(written), written))
	required.DeleteFunc(func(name *document.Node) bool { return omitted[name.Text] })
	if len(required.Elements()) == 0 {
		copied.Delete("required")
	}
}

// refuseReadOnly keeps a read-only property, which the copy lacks, from passing as one more key of an open object.
func (s *schemas) refuseReadOnly(copied, written *document.Node) {
	if s.omits != readOnly || copied.Get("properties") == nil || copied.Get("additionalProperties").IsFalse() {
		return
	}
	properties, _ := s.follow(written.Get("properties"))
	if len(properties.Members()) == len(copied.Get("properties").Members()) {
		return
	}
	var names []string
	for _, property := range properties.Members() {
		if s.isOmitted(property) {
			names = append(names, property.Key)
		}
	}
	refuseNames(copied, names)
}
