// Package resttest checks the requests of OpenAPI tools against another program's reading of their description.
package resttest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// deepestOptional is the depth from which only required properties are given, so that a recursive schema ends.
const deepestOptional = 4

// A generator makes values that are likely to fit a schema. Its caller checks them.
type generator struct {
	*rand.Rand
	resolver *schema.Resolver
	// eagerness is the chance that an optional property is given.
	eagerness float64
}

// Arguments returns arguments that are likely to fit an input schema.
func Arguments(random *rand.Rand, root *document.Node) *document.Node {
	g := &generator{Rand: random, resolver: schema.NewResolver(root), eagerness: random.Float64()}
	return g.value([]*document.Node{root}, 0)
}

// parts returns the schemas that a value must fit to fit these, with one branch chosen of each union.
func (g *generator) parts(schemas []*document.Node) []*document.Node {
	parts := slices.Clone(schemas)
	for i := 0; i < len(parts) && i < document.MaxDepth; i++ {
		ref := parts[i].Get("$ref")
		if ref != nil {
			parts = append(parts, g.resolver.Target(ref))
		}
		parts = append(parts, parts[i].Get("allOf").Elements()...)
		branches := cmp.Or(parts[i].Get("oneOf"), parts[i].Get("anyOf")).Elements()
		if len(branches) > 0 {
			parts = append(parts, branches[g.IntN(len(branches))])
		}
	}
	return parts
}

// keyword returns what the last of the parts to have a keyword says, since a branch narrows what stands around it.
func keyword(parts []*document.Node, name string) *document.Node {
	for _, part := range slices.Backward(parts) {
		found := part.Get(name)
		if found != nil {
			return found
		}
	}
	return nil
}

func bound(parts []*document.Node, name string, otherwise int) int {
	if value, ok := keyword(parts, name).Float(); ok {
		return int(max(min(value, 1e9), -1e9))
	}
	return otherwise
}

func (g *generator) value(schemas []*document.Node, depth int) *document.Node {
	parts := g.parts(schemas)
	choices := keyword(parts, "enum").Elements()
	if len(choices) > 0 {
		return choices[g.IntN(len(choices))].Clone()
	}
	only := keyword(parts, "const")
	if only != nil {
		return only.Clone()
	}
	kind := keyword(parts, "type")
	kinds := kind.Elements()
	if len(kinds) > 0 {
		kind = kinds[0]
	}
	switch {
	case kind.Str() == "object", kind == nil && keyword(parts, "properties") != nil:
		return g.object(parts, depth)
	case kind.Str() == "array":
		return g.list(parts, depth)
	case kind.Str() == "integer", kind.Str() == "number":
		least := bound(parts, "minimum", bound(parts, "exclusiveMinimum", 0)+1)
		return Parse(strconv.Itoa(min(least+g.IntN(3), bound(parts, "maximum", least+3))))
	case kind.Str() == "boolean":
		return document.NewBool(g.IntN(2) == 0)
	case kind.Str() == "null":
		return document.NewNull()
	}
	return g.text(parts)
}

func (g *generator) list(parts []*document.Node, depth int) *document.Node {
	list := document.NewArray()
	count := min(max(bound(parts, "minItems", 0), 1+g.IntN(2)), bound(parts, "maxItems", 99))
	for i := 0; i < count && depth < 3*deepestOptional; i++ {
		list.Append(g.value([]*document.Node{keyword(parts, "items")}, depth+1))
	}
	return list
}

func (g *generator) object(parts []*document.Node, depth int) *document.Node {
	var names, required []string
	schemas := map[string][]*document.Node{}
	for _, part := range parts {
		required = append(required, part.Get("required").Strings()...)
		if g.IntN(2) == 0 {
			required = append(required, part.Get("else", "required").Strings()...)
		}
		for _, property := range part.Get("properties").Members() {
			names = append(names, property.Key)
			schemas[property.Key] = append(schemas[property.Key], property)
		}
	}
	object := document.NewObject()
	for _, name := range append(names, required...) {
		isWanted := slices.Contains(required, name) || depth < deepestOptional && g.Float64() < g.eagerness
		if isWanted && object.Get(name) == nil && depth < 3*deepestOptional {
			object.Append(g.value(schemas[name], depth+1).Named(name))
		}
	}
	others := keyword(parts, "additionalProperties")
	if len(object.Members()) == 0 && depth > 0 && !others.IsFalse() {
		// An empty object has no spelling in a query or a form.
		if len(names) > 0 && depth < 3*deepestOptional {
			return object.Append(g.value(schemas[names[0]], depth+1).Named(names[0]))
		}
		object.Append(g.value([]*document.Node{others}, depth+1).Named("key"))
	}
	return object
}

var formats = map[string]string{
	"date": "2026-01-31", "date-time": "2026-01-31T12:00:00Z", "email": "ann@example.com",
	"uri":  "https://example.com/a",
	"uuid": "123e4567-e89b-42d3-a456-426614174000", "byte": "aGk=",
}

func (g *generator) text(parts []*document.Node) *document.Node {
	if text, known := formats[keyword(parts, "format").Str()]; known {
		return document.NewString(text)
	}
	if keyword(parts, "pattern") != nil {
		guesses := append(keyword(parts, "examples").Strings(),
			"1", "1.2.3", "abc", strings.Repeat("a", 40), "sha256:"+strings.Repeat("a", 64), "refs/heads/main",
			"https://example.com/a",
			"ssh-rsa AAAA")
		return document.NewString(guesses[g.IntN(len(guesses))])
	}
	text := fmt.Sprintf("%s%d", []string{"w", "a&b", "x+y", "q?z", "p%2"}[g.IntN(5)], g.IntN(100))
	text += strings.Repeat("x", max(bound(parts, "minLength", 0)-len(text), 0))
	return document.NewString(text[:min(len(text), bound(parts, "maxLength", len(text)))])
}

// Parse reads JSON that is known to be sound.
func Parse(text string) *document.Node {
	node, err := document.ParseValue("value.json", []byte(text))
	if err != nil {
		panic(err)
	}
	return node
}
