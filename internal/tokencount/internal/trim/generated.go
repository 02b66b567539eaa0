package trim

import (
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Generated returns what schema generators add and a model learns nothing from: titles that only repeat a name,
// and $schema where the schema means the same without it.
func (s *Schema) Generated(toolName string) []*document.Node {
	if s.opaque {
		return nil
	}
	var found []*document.Node
	declared := s.Root.Get("$schema")
	if s.dialectIsRedundant(declared.Str()) {
		found = append(found, declared)
	}
	for i, site := range s.sites {
		title := site.Node.Get("title")
		if !title.Is(document.String) {
			continue
		}
		if i == 0 && isGeneratedRootTitle(title.Text, toolName) || i > 0 && sameWords(title.Text, site.Node.Key) {
			found = append(found, title)
		}
	}
	return found
}

// isGeneratedRootTitle accepts the tool's own name, and class names such as get_orderArguments or OrderInput.
func isGeneratedRootTitle(title, toolName string) bool {
	isProse := func(r rune) bool { return r == ' ' || r > unicode.MaxASCII }
	return !strings.ContainsFunc(title, isProse) || sameWords(title, toolName)
}

// sameWords reports whether a title such as "Order Id" only respells a name such as order_id.
func sameWords(title, name string) bool {
	squeeze := func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' || r == '.' {
			return -1
		}
		return r
	}
	return strings.EqualFold(strings.Map(squeeze, title), strings.Map(squeeze, name))
}

// dialectIsRedundant reports whether the schema validates alike in the declared dialect and in 2020-12, MCP's default.
func (s *Schema) dialectIsRedundant(dialect string) bool {
	_, path, _ := strings.Cut(strings.TrimSuffix(dialect, "#"), "://")
	switch path {
	case "json-schema.org/draft/2020-12/schema":
		return true
	case "json-schema.org/draft-07/schema":
		for _, site := range s.sites {
			if differsSinceDraft7(site.Node) {
				return false
			}
		}
		return true
	}
	return false
}

func differsSinceDraft7(node *document.Node) bool {
	hasRef := node.Get("$ref") != nil
	for _, member := range node.Members() {
		switch member.Key {
		case "title", "description", "default", "examples", "$comment", "$ref", "$schema", "definitions", "$defs":
			continue
		case "format", "contentEncoding", "contentMediaType": // draft-07 validators may assert these
			return true
		case "additionalItems", "dependencies", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary",
			"prefixItems", "minContains", "maxContains", "dependentRequired", "dependentSchemas",
			"unevaluatedItems", "unevaluatedProperties", "contentSchema":
			return true
		case "items":
			if member.Is(document.Array) {
				return true
			}
		case "deprecated":
			if !member.Is(document.Bool) {
				return true
			}
		}
		if hasRef { // draft-07 ignores whatever stands beside a $ref
			return true
		}
	}
	return false
}
