package schema

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// StepKind says what a Step of a route goes to.
type StepKind uint8

// The kinds of steps.
const (
	// ToKeyword goes to a keyword of a schema.
	ToKeyword StepKind = iota
	// ToProperty goes from "properties" to one of them.
	ToProperty
	// ToEntry goes to any other member or element, such as a branch of anyOf or a value of enum.
	ToEntry
	// ToDefinition follows a $ref.
	ToDefinition
)

// Step is one step of a route, and the node that it arrives at.
type Step struct {
	Kind StepKind
	Key  string
	Node *document.Node
}

// Route is a way from a schema's root to a node.
type Route []Step

// Path names the property that a route leads to or into, as in lines[].price. It is empty if there is none.
func (route Route) Path() string {
	var path strings.Builder
	pending := ""
	for _, step := range route {
		switch {
		case step.Kind == ToProperty:
			path.WriteString(pending + step.Key)
			pending = "."
		case step.Kind != ToKeyword || path.Len() == 0:
		case step.Key == "items" || step.Key == "prefixItems":
			pending = strings.TrimSuffix(pending, ".") + "[]."
		case step.Key == "additionalProperties" || step.Key == "patternProperties":
			pending += "*."
		}
	}
	return path.String()
}

// DirectRoute returns the route that a node's pointer spells.
func DirectRoute(root, node *document.Node) (route Route) {
	// Going up needs no search, where looking each key up again would be slow in a large object.
	path := node.PathFrom(root)
	nodes := make([]*document.Node, len(path))
	for i := range slices.Backward(path) {
		nodes[i] = node
		node = node.Parent()
	}
	next, inValue := ToKeyword, false
	for i, key := range path {
		at := nodes[i]
		step := Step{next, key, at}
		switch holds := Subschemas(key); {
		case inValue:
		case step.Kind != ToKeyword, holds == InPlace && !at.Is(document.Array):
			next = ToKeyword
		case key == "properties":
			next = ToProperty
		default:
			next, inValue = ToEntry, holds == NoSchemas
		}
		route = append(route, step)
	}
	return route
}

// Router finds the routes to the nodes of one schema.
type Router struct {
	Root *document.Node
	// referrers holds, for each definition in use, the schema nearest to the root that refers to it.
	referrers map[*document.Node]*document.Node
}

// To returns the route to a node. One inside a definition is reached through a property that uses the definition.
func (r *Router) To(node *document.Node) Route {
	var parts []Route
	for {
		definition := r.definitionOf(node)
		if definition == nil || r.referrer(definition) == nil {
			break
		}
		parts = append(parts, DirectRoute(definition, node), Route{{ToDefinition, definition.Key, definition}})
		node = r.referrer(definition)
	}
	parts = append(parts, DirectRoute(r.Root, node))
	slices.Reverse(parts)
	return slices.Concat(parts...)
}

// definitionOf returns the one of the root's definitions that is or holds the node, or nil.
func (r *Router) definitionOf(node *document.Node) *document.Node {
	for ; node != r.Root && node != nil; node = node.Parent() {
		if holder := node.Parent(); holder.Parent() == r.Root &&
			(holder.Key == "$defs" || holder.Key == "definitions") {
			return node
		}
	}
	return nil
}

func (r *Router) referrer(definition *document.Node) *document.Node {
	if r.referrers == nil {
		r.referrers = map[*document.Node]*document.Node{}
		resolver := NewResolver(r.Root)
		for queue := []*document.Node{r.Root}; len(queue) > 0; queue = queue[1:] {
			Walk(queue[0], func(site *Site) bool {
				if ref := site.Node.Get("$ref"); ref.Is(document.String) && !site.IsDefinition() {
					target := resolver.Resolve(ref.Text)
					isDefinition := target != nil && target == r.definitionOf(target)
					if isDefinition && r.referrers[target] == nil {
						r.referrers[target] = site.Node
						queue = append(queue, target)
					}
				}
				return !site.IsDefinition()
			})
		}
	}
	return r.referrers[definition]
}
