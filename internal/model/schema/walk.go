// Package schema walks JSON Schemas, checks them, resolves their references and compiles them without touching files or
// the network.
package schema

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Holds says how a keyword holds subschemas.
type Holds int

// The ways to hold subschemas.
const (
	NoSchemas Holds = iota
	// InPlace is one schema, as in "not", or a list of them, as in "anyOf". "items" can be either.
	InPlace
	// ByName is a map of names to schemas, as in "properties".
	ByName
)

// Subschemas says how a keyword of any dialect holds subschemas.
func Subschemas(keyword string) Holds {
	switch keyword {
	case "properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies":
		return ByName
	case "items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "additionalProperties",
		"unevaluatedProperties", "propertyNames", "allOf", "anyOf", "oneOf", "not",
		"if", "then", "else", "contentSchema":
		return InPlace
	}
	return NoSchemas
}

// Site is a schema and the way that the walk reached it.
type Site struct {
	// Node is an object or a boolean. Under a ByName keyword, its Key is the property's or definition's name.
	Node *document.Node
	// Keyword is the one under which the parent holds this schema, and "" for the root.
	Keyword string
	Parent  *Site
}

// IsProperty reports whether the schema describes a named property.
func (s *Site) IsProperty() bool { return s.Keyword == "properties" }

// IsDefinition reports whether the schema is an entry of $defs or definitions.
func (s *Site) IsDefinition() bool { return s.Keyword == "$defs" || s.Keyword == "definitions" }

// IsBranch reports whether the schema applies to the same value as its parent, as a member of anyOf does.
func (s *Site) IsBranch() bool { return isBranchKeyword(s.Keyword) }

func isBranchKeyword(keyword string) bool {
	switch keyword {
	case "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies":
		return true
	}
	return false
}

// Walk visits root and each schema written inside it, parents first, skipping what is below a site for which visit
// returns false. It follows no references, so it takes time in proportion to the text. Sites may be kept.
func Walk(root *document.Node, visit func(*Site) bool) { new(walker).walk(root, "", nil, visit) }

// A walker makes sites in batches that grow with the schema.
type walker struct{ batch []Site }

func (w *walker) walk(node *document.Node, keyword string, parent *Site, visit func(*Site) bool) {
	if !node.Is(document.Object) && !node.Is(document.Bool) {
		return
	}
	if len(w.batch) == cap(w.batch) {
		w.batch = make([]Site, 0, min(cap(w.batch)+4, 16))
	}
	w.batch = append(w.batch, Site{node, keyword, parent})
	site := &w.batch[len(w.batch)-1]
	if !visit(site) {
		return
	}
	for _, member := range node.Members() {
		var children []*document.Node
		switch Subschemas(member.Key) {
		case ByName:
			children = member.Members()
		case InPlace:
			w.walk(member, member.Key, site, visit)
			children = member.Elements()
		}
		for _, child := range children {
			w.walk(child, member.Key, site, visit)
		}
	}
}

// Sites returns everything that Walk visits.
func Sites(root *document.Node) []*Site {
	var sites []*Site
	Walk(root, func(site *Site) bool {
		sites = append(sites, site)
		return true
	})
	return sites
}

// Types returns the names in a schema's "type", which may be one name or a list.
func Types(node *document.Node) []string {
	declared := node.Get("type")
	if declared.Is(document.String) {
		return []string{declared.Text}
	}
	return declared.Strings()
}

// HasType reports whether a schema's "type" is or includes name.
func HasType(node *document.Node, name string) bool {
	declared := node.Get("type")
	return declared.Str() == name ||
		slices.ContainsFunc(declared.Elements(), func(n *document.Node) bool { return n.Str() == name })
}
