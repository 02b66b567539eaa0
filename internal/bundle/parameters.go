package bundle

import (
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

const (
	mostParameters   = 8
	longestParameter = 40
	mostAlternatives = 3
)

// parameterSummary lists the top-level inputs, the required ones first: "order_id: string, amount?: number".
func parameterSummary(inputSchema *document.Node) string {
	resolver := schema.NewResolver(inputSchema)
	properties, isRequired := topLevelInputs(resolver, inputSchema)
	var listed []string
	for _, required := range []bool{true, false} {
		for _, property := range properties {
			if isRequired[property.Key] == required && len(listed) < mostParameters {
				listed = append(listed, describeParameter(resolver, property, required))
			}
		}
	}
	more := len(properties) - len(listed)
	if more > 0 {
		listed = append(listed, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(listed, ", ")
}

// topLevelInputs gathers the properties of the root, of what it refers to, and of the parts of its allOf.
func topLevelInputs(
	resolver *schema.Resolver, root *document.Node,
) (properties []*document.Node, isRequired map[string]bool) {
	target := resolver.Follow(root)
	parts := []*document.Node{root, target}
	for _, part := range target.Get("allOf").Elements() {
		parts = append(parts, resolver.Follow(part))
	}
	isRequired = map[string]bool{}
	read := map[*document.Node]bool{}
	named := map[string]bool{}
	for _, part := range parts {
		if read[part] {
			continue
		}
		read[part] = true
		for _, name := range part.Get("required").Strings() {
			isRequired[name] = true
		}
		for _, property := range part.Get("properties").Members() {
			if !named[property.Key] {
				named[property.Key] = true
				properties = append(properties, property)
			}
		}
	}
	return properties, isRequired
}

func describeParameter(resolver *schema.Resolver, property *document.Node, required bool) string {
	text := term.Cut(property.Key, longestParameter)
	if !required {
		text += "?"
	}
	types := resolver.TypesOf(property)
	if len(types) > 0 && len(types) <= mostAlternatives {
		text += ": " + term.Cut(strings.Join(types, "|"), longestParameter)
	}
	return text
}
