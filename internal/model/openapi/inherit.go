package openapi

import (
	"cmp"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func isUnion(keyword string) bool { return keyword == "oneOf" || keyword == "anyOf" }

// composer returns the schema in whose allOf this one stands, or nil.
func composer(part *document.Node) *document.Node {
	list := part.Parent()
	if list.Is(document.Array) && list.Key == "allOf" {
		return list.Parent()
	}
	return nil
}

// inherits reports whether a reference leads from a child's allOf to a parent that lists the child among its
// alternatives. The child then takes in the parent without that list. As JSON Schema the two would be a loop.
func (r *resolver) inherits(ref, parent *document.Node) bool {
	child := composer(ref.Parent())
	return child != nil &&
		slices.ContainsFunc(cmp.Or(parent.Get("oneOf"), parent.Get("anyOf")).Elements(),
			func(branch *document.Node) bool {
				listed, _ := r.follow(branch)
				return listed == child
			})
}

// discriminate says in JSON Schema what a discriminator does. It picks one branch by a property's value, so a value may
// fit the others too, and its mapping is the only place that has the values.
func (r *resolver) discriminate(copied, written *document.Node) {
	property := written.Get("discriminator", "propertyName").Str()
	branches := cmp.Or(copied.Get("oneOf"), copied.Get("anyOf"))
	if property == "" || branches == nil {
		return
	}
	originals := written.Get(branches.Key).Elements()
	if copied.Get("anyOf") == nil {
		branches.Key = "anyOf"
	}
	values := map[*document.Node][]*document.Node{}
	for _, entry := range written.Get("discriminator", "mapping").Members() {
		target := r.child(r.file.Roots[0].Get("components", "schemas"), entry.Str())
		if target == nil {
			target, _ = r.target(entry) // a value that leads nowhere picks no branch
		}
		values[target] = append(values[target], document.NewString(entry.Key))
	}
	for i, original := range originals {
		ref := original.Get("$ref")
		if ref.Is(document.String) && original.Get("properties") == nil {
			if target, _ := r.target(ref); values[target] != nil &&
				!target.Get("properties", property).HasAny("enum", "const") {
				picked := document.NewObject(document.NewArray(values[target]...).Named("enum")).Named(property)
				branches.Elements()[i].Append(document.NewObject(picked.Clone()).Named("properties"))
			}
		}
	}
}
