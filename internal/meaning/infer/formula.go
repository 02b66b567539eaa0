package infer

import (
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// isFormula reports whether a tool has the shape of a calculation: it is handed lists of numbers, takes nothing that
// could name a stored thing, and declares a result. What it "creates" or "merges" may then be only that result.
func (r *clues) isFormula() bool {
	if r.Source.OutputSchema == nil {
		return false
	}
	hasNumbers := false
	for _, site := range schema.Sites(r.Source.InputSchema) {
		node := site.Node
		switch {
		case schema.HasType(node, "number"):
			hasNumbers = hasNumbers || site.Keyword == "items"
		case site.Parent == nil, site.Keyword == "additionalProperties" && node.IsFalse():
		case schema.HasType(node, "boolean"), node.HasAny("enum", "items", "properties", "anyOf", "oneOf", "$ref"):
		default:
			return false
		}
	}
	return hasNumbers
}
