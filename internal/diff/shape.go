package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// A shape is the keywords that constrain a value, apart from its type.
type shape struct {
	keywords []*document.Node
	*constraints
	// Caches for matching the branches of unions.
	alternatives []*form
	digests      [digestDepth + 1]uint64
}

// constraints is a shape's keywords, sorted out. Several schemas under one key must all hold.
type constraints struct {
	// idleBounds holds the bounds that are written out but limit nothing, such as minLength 0.
	idleBounds map[string]bound
	// values is nil unless an enum or a const lists them. The keys are canonical JSON.
	values     map[string]value
	bounds     map[string]bound
	properties map[string][]*document.Node
	required   map[string]bool
	// rules holds the constraints that are either there or not, such as a pattern.
	rules  map[rule]bool
	inner  map[slot][]*document.Node
	unions []*document.Node
	// conditions holds each "if". Its "then" and "else" stand beside it.
	conditions []*document.Node
}

type value struct {
	node  *document.Node
	types typeSet
	// notes are those of the branch that lists the value, as in oneOf: [{const: a, description: ...}].
	notes map[string][2]*document.Node
}

type rule struct{ keyword, text string }

// A slot is a place for a subschema: a keyword and, if it holds several, a name or an index.
type slot struct{ keyword, name string }

func (s slot) String() string { return strings.TrimSpace(s.keyword + " " + s.name) }

// constrains reports whether a keyword limits values and is well formed. Any other is compared as a note.
func constrains(keyword *document.Node) bool {
	name, exclusive := boundName(keyword.Key)
	if name != "" {
		return keyword.Is(document.Number) || exclusive && keyword.Is(document.Bool)
	}
	isSchema := keyword.Is(document.Object) || keyword.Is(document.Bool)
	switch keyword.Key {
	case "const":
		return true
	case "enum", "required", "prefixItems":
		return keyword.Is(document.Array)
	case "pattern", "format":
		return keyword.Is(document.String)
	case "multipleOf":
		return keyword.Is(document.Number)
	case "uniqueItems":
		return keyword.Is(document.Bool)
	case "items":
		return isSchema || keyword.Is(document.Array)
	case "allOf", "anyOf", "oneOf", "contentSchema":
		return false
	}
	holds := schema.Subschemas(keyword.Key)
	return holds == schema.InPlace && isSchema ||
		(holds == schema.ByName || keyword.Key == "dependentRequired") && keyword.Is(document.Object)
}

// sorted returns a shape's constraints.
func (n *normaliser) sorted(s *shape) *constraints {
	if s.constraints == nil {
		s.constraints = &constraints{
			bounds: map[string]bound{}, properties: map[string][]*document.Node{}, required: map[string]bool{},
			rules: map[rule]bool{}, inner: map[slot][]*document.Node{},
		}
		for _, keyword := range s.keywords {
			n.spend(1 + len(keyword.Children()))
			if !n.spent() {
				s.add(keyword)
			}
		}
	}
	return s.constraints
}

func (c *constraints) add(keyword *document.Node) {
	if name, _ := boundName(keyword.Key); name != "" {
		c.addBound(keyword)
		return
	}
	switch keyword.Key {
	case "enum", "const":
		c.addValues(keyword)
	case "anyOf", "oneOf":
		c.unions = append(c.unions, keyword)
	case "if":
		c.conditions = append(c.conditions, keyword)
	case "then", "else":
	case "properties":
		for _, property := range keyword.Members() {
			c.properties[property.Key] = append(c.properties[property.Key], property)
		}
	case "required":
		for _, name := range keyword.Strings() {
			c.required[name] = true
		}
	case "pattern", "format", "multipleOf":
		c.rules[rule{keyword.Key, canonical(keyword)}] = true
	case "uniqueItems":
		if keyword.IsTrue() {
			c.rules[rule{keyword: keyword.Key}] = true
		}
	default:
		c.addInner(keyword)
	}
}

func (c *constraints) addValues(keyword *document.Node) {
	listed, _ := listedValues(keyword)
	values := make(map[string]value, len(listed))
	for _, one := range listed {
		text := canonical(one)
		_, allowed := c.values[text]
		if (allowed || c.values == nil) && !one.Is(document.Null) {
			values[text] = value{node: one, types: typeOf(one)}
		}
	}
	c.values = values
}

// addInner files subschemas under the keywords of the current dialect.
func (c *constraints) addInner(keyword *document.Node) {
	put := func(keyword, name string, node *document.Node) {
		c.inner[slot{keyword, name}] = append(c.inner[slot{keyword, name}], node)
	}
	key := keyword.Key
	switch {
	case keyword.Is(document.Array):
		for i, element := range keyword.Elements() {
			put("prefixItems", strconv.Itoa(i), element)
		}
	case key == "additionalItems":
		if keyword.Parent().Get("items").Is(document.Array) {
			put("items", "", keyword)
		}
	case key == "unevaluatedItems":
		put("items", "", keyword)
	case key == "unevaluatedProperties":
		put("additionalProperties", "", keyword)
	case key == "patternProperties":
		for _, member := range keyword.Members() {
			put(key, member.Key, member)
		}
	case strings.HasPrefix(key, "depend"):
		for _, member := range keyword.Members() {
			for _, name := range member.Strings() {
				c.rules[rule{"dependentRequired", fmt.Sprintf("%q with %q", name, member.Key)}] = true
			}
			if !member.Is(document.Array) {
				put("dependentSchemas", member.Key, member)
			}
		}
	default:
		put(key, "", keyword)
	}
}

// size is what it costs to compare the constraints once.
func (c *constraints) size() int {
	return 1 + len(c.values) + len(c.properties) + len(c.required) + len(c.rules) + len(c.inner) + len(c.unions) +
		len(c.conditions)
}

// isEmpty reports whether the constraints admit every value.
func (c *constraints) isEmpty() bool { return c.size() == 1 && c.values == nil && len(c.bounds) == 0 }

// isChoice reports whether there is one union and nothing else.
func (c *constraints) isChoice() bool {
	return len(c.unions) == 1 && c.size() == 2 && c.values == nil && len(c.bounds) == 0
}

// appliesTo returns the types of value that a keyword says anything about.
func appliesTo(keyword, text string) typeSet {
	switch {
	case keyword == "format" &&
		slices.Contains([]string{`"int32"`, `"int64"`, `"uint32"`, `"uint64"`, `"float"`, `"double"`}, text),
		keyword == "minimum",
		keyword == "maximum",
		keyword == "multipleOf":
		return typeNumber
	case keyword == "pattern", keyword == "format", strings.HasSuffix(keyword, "Length"):
		return typeString
	case strings.HasSuffix(strings.ToLower(keyword), "items"), strings.HasSuffix(strings.ToLower(keyword), "contains"):
		return typeArray
	case strings.HasSuffix(keyword, "Properties"), strings.HasPrefix(keyword, "dependent"), keyword == "propertyNames":
		return typeObject
	}
	return typeAny
}

func canonical(node *document.Node) string { return string(node.AppendCanonical(nil)) }
