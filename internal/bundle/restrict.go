package bundle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/restrict"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// offeredTools returns each tool as the model is to see it, which is the tool itself unless its card restricts its
// arguments.
func offeredTools(tools []*catalog.Tool, cards []index.Card) (offered []*catalog.Tool, faults []error) {
	offered = slices.Clone(tools)
	for i, tool := range tools {
		if !cards[i].RestrictsArguments() {
			continue
		}
		view := *tool
		view.Definition = tool.Definition.Clone()
		view.InputSchema = view.Definition.Get("inputSchema")
		if err := hideParameters(view.InputSchema, cards[i].Limits(), tool.Governance.NamedParameters); err != nil {
			faults = append(faults, toolFault(tool, "%q: %v", tool.ID, err))
		}
		offered[i] = &view
		cards[i].Parameters = parameterSummary(view.InputSchema)
	}
	return offered, faults
}

func restrictsNestedParameter(e Entry) bool {
	if !e.Card.RestrictsArguments() {
		return false
	}
	// The JSON was written from a tree, so it parses.
	whole, _ := document.ParseValue("definition.json", e.Whole)
	rules, err := restrict.New(whole.Get("inputSchema"), e.Card.Limits())
	return err == nil && rules.HasNestedPath()
}

// A restriction takes out of an input schema the parameters that the model may not give.
type restriction struct {
	root     *document.Node
	resolver *schema.Resolver
	rules    *restrict.Rules
}

// hideParameters changes root. named holds every path that the config gives for the tool.
func hideParameters(root *document.Node, limits policy.Limits, named []string) error {
	if _, err := restrict.New(root, policy.Limits{Arguments: named}); err != nil {
		return err
	}
	rules, err := restrict.New(root, limits)
	if err != nil {
		return err
	}
	r := &restriction{root: root, resolver: schema.NewResolver(root), rules: rules}
	declared, err := restrict.Properties(r.resolver, root)
	if err := cmp.Or(err, r.checkFilled(), r.checkRequired(root, rules.Top(), "")); err != nil {
		return err
	}
	hidesNested := rules.HasNestedPath()
	r.eachNested(func(n nested) {
		hidesNested = hidesNested || slices.ContainsFunc(n.keys, func(key string) bool { return !n.place.Allows(key) })
		err = cmp.Or(err, r.checkRequired(n.schema, n.place, n.path+"."))
	})
	if err != nil {
		return err
	}
	changing := map[*document.Node]bool{}
	for name, properties := range declared {
		for _, property := range properties {
			changing[property] = hidesNested || !rules.Top().Allows(name)
		}
	}
	branches := r.resolver.Branches(root)
	r.keepReferences(changing)
	if hidesNested {
		r.eachNested(r.hideNested)
	}
	for _, branch := range branches {
		hideIn(branch, rules.Top())
	}
	dropUnusedDefinitions(root)
	return nil
}

func (r *restriction) checkFilled() error {
	for _, filled := range r.rules.Filled {
		fits := func(kind string) bool {
			return kind == "string" || filled.Binding != "" && (kind == "integer" || kind == "number")
		}
		for _, types := range filled.Types {
			if len(types) > 0 && !slices.ContainsFunc(types, fits) {
				return fmt.Errorf("%q cannot be filled in, as its type is %s", filled.Path, types[0])
			}
		}
	}
	return nil
}

// checkRequired fails if the object at a place, or those in an array there, need a parameter that nobody may give.
func (r *restriction) checkRequired(node *document.Node, place restrict.Place, prefix string) error {
	name := r.lostRequirement(node, place, map[*document.Node]string{})
	switch {
	case name == "":
		return nil
	case place.IsTwin(name):
		return fmt.Errorf("a server could take the required parameter %q for one that is filled in, "+
			"so the model may not give it; bind it too, or list a nested one under arguments", prefix+name)
	}
	return fmt.Errorf("the required parameter %q can no longer be given; add it to arguments, or bind it", prefix+name)
}

// lostRequirement returns a parameter that a schema cannot do without, and that neither the model nor the guard gives.
func (r *restriction) lostRequirement(node *document.Node, at restrict.Place, known map[*document.Node]string) string {
	if name, seen := known[node]; seen || node == nil {
		return name
	}
	known[node] = ""
	canBeGiven := func(name string) bool { return at.Allows(name) || at.Fills(name) }
	lost := slices.DeleteFunc(node.Get("required").Strings(), canBeGiven)
	lost = append(lost, r.lostRequirement(node.Get("items"), at, known))
	if ref := node.Get("$ref"); ref != nil {
		lost = append(lost, r.lostRequirement(r.resolver.Target(ref), at, known))
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		var inParts []string
		for _, part := range node.Get(keyword).Elements() {
			// That an object may also be null does not make it possible to give one.
			if part.Get("type").Str() != "null" {
				inParts = append(inParts, r.lostRequirement(part, at, known))
			}
		}
		if keyword == "allOf" || !slices.Contains(inParts, "") {
			lost = append(lost, inParts...)
		}
	}
	known[node] = cmp.Or(lost...)
	return known[node]
}

// keepReferences moves to the definitions whatever a reference finds inside a parameter that is about to change, as
// generators reuse the first of two like schemas.
func (r *restriction) keepReferences(changing map[*document.Node]bool) {
	var refs []*document.Node
	r.resolver.WalkReachable(func(site *schema.Site) bool {
		if ref := site.Node.Get("$ref"); ref != nil {
			refs = append(refs, ref)
		}
		return true
	})
	moved := map[*document.Node]string{}
	var targets []*document.Node
	for _, ref := range refs {
		target := r.resolver.Target(ref)
		for around := target; around != nil && moved[target] == ""; around = around.Parent() {
			if changing[around] {
				targets = append(targets, target)
				moved[target] = fmt.Sprintf("toolcrib%d", len(targets))
			}
		}
		if moved[target] != "" {
			ref.Text = "#/$defs/" + moved[target]
		}
	}
	for _, target := range targets {
		if r.root.Get("$defs") == nil {
			r.root.Set("$defs", document.NewObject())
		}
		r.root.Get("$defs").Set(moved[target], target.Clone())
	}
	r.resolver = schema.NewResolver(r.root)
}

// A nested is a parameter, at any depth, that the model may give.
type nested struct {
	schema *document.Node
	place  restrict.Place
	path   string
	depth  int
	// keys are those that its schema declares inside it.
	keys []string
}

// eachNested visits the outer parameters first, and enters what visit has left of each.
func (r *restriction) eachNested(visit func(nested)) {
	type visited struct {
		schema *document.Node
		place  restrict.Place
	}
	seen := map[visited]bool{}
	for waiting := []nested{{schema: r.root, place: r.rules.Top()}}; len(waiting) > 0; waiting = waiting[1:] {
		outer := waiting[0]
		// What has too many branches to be hidden is still refused by the guard.
		declared, _ := restrict.Properties(r.resolver, outer.schema)
		if outer.depth > 0 && len(declared) > 0 {
			outer.keys = slices.Sorted(maps.Keys(declared))
			visit(outer)
			declared, _ = restrict.Properties(r.resolver, outer.schema)
		}
		for _, name := range slices.Sorted(maps.Keys(declared)) {
			place, isAllowed := outer.place.Child(name)
			path := name
			if outer.depth > 0 {
				path = outer.path + "." + name
			}
			for _, property := range declared[name] {
				if isAllowed && !seen[visited{property, place}] {
					seen[visited{property, place}] = true
					waiting = append(
						waiting,
						nested{schema: property, place: place, path: path, depth: outer.depth + 1},
					)
				}
			}
		}
	}
}

func (r *restriction) hideNested(n nested) {
	// Copying would never end in a schema that holds itself.
	const deepestCopy = 8
	if n.place.IsSpecial(n.keys) {
		if n.depth > deepestCopy {
			return
		}
		r.copyReferences(n.schema, deepestCopy)
	}
	branches, _ := restrict.Branches(r.resolver, n.schema)
	for _, branch := range branches {
		hideIn(branch, n.place)
	}
}

// copyReferences gives a parameter its own copy of what it refers to, since another may share that and keep all of it.
func (r *restriction) copyReferences(node *document.Node, mostLinks int) {
	ref := node.Get("$ref")
	if ref != nil && mostLinks > 0 && r.resolver.Target(ref).Is(document.Object) {
		target := r.resolver.Target(ref).Clone()
		for _, keyword := range []string{"$id", "$anchor", "$schema", "$defs", "definitions"} {
			target.Delete(keyword)
		}
		node.Delete("$ref")
		mergeInto(node, target)
		r.resolver = schema.NewResolver(r.root)
		r.copyReferences(node, mostLinks-1)
		return
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, part := range node.Get(keyword).Elements() {
			r.copyReferences(part, mostLinks)
		}
	}
	if items := node.Get("items"); items != nil {
		r.copyReferences(items, mostLinks)
	}
}

// mergeInto makes a schema say what another does too. Its own title and description win.
func mergeInto(node, other *document.Node) {
	clashes := slices.ContainsFunc(other.Members(), func(keyword *document.Node) bool {
		return node.Get(keyword.Key) != nil && keyword.Key != "title" && keyword.Key != "description"
	})
	if clashes {
		if !node.Get("allOf").Is(document.Array) {
			node.Set("allOf", document.NewArray())
		}
		node.Get("allOf").Append(other)
		return
	}
	for _, keyword := range other.Members() {
		if node.Get(keyword.Key) == nil {
			node.Set(keyword.Key, keyword.Clone())
		}
	}
}

// hideIn takes the keys that the model may not give at a place out of one schema of the object there.
func hideIn(branch *document.Node, place restrict.Place) {
	hidesKey := func(member *document.Node) bool { return !place.Allows(member.Key) }
	hidesName := func(name *document.Node) bool { return name.Is(document.String) && !place.Allows(name.Text) }
	for _, keyword := range branch.Members() {
		switch keyword.Key {
		case "properties", "default":
			if keyword.Is(document.Object) {
				keyword.DeleteFunc(hidesKey)
			}
		case "required":
			keyword.DeleteFunc(hidesName)
		case "dependencies", "dependentRequired", "dependentSchemas":
			keyword.DeleteFunc(hidesKey)
			for _, dependent := range keyword.Members() {
				if dependent.Is(document.Array) {
					dependent.DeleteFunc(hidesName)
				}
			}
		case "if":
			hideInCondition(keyword, hidesName)
		case "examples":
			for _, example := range keyword.Elements() {
				if example.Is(document.Object) {
					example.DeleteFunc(hidesKey)
				}
			}
		}
	}
	branch.DeleteFunc(func(keyword *document.Node) bool {
		invitesOthers := keyword.Key == "patternProperties" ||
			keyword.Key == "additionalProperties" && !keyword.IsFalse()
		return keyword.Key == "required" && len(keyword.Elements()) == 0 || invitesOthers && !place.IsOpen()
	})
}

// hideInCondition serves an OpenAPI operation, which lists its parameters to tell whether any other argument is given.
func hideInCondition(condition *document.Node, hidesName func(*document.Node) bool) {
	names := condition.Get("propertyNames", "enum")
	if !slices.ContainsFunc(names.Elements(), hidesName) {
		return
	}
	names.DeleteFunc(hidesName)
	if len(names.Elements()) == 0 {
		condition.Set("propertyNames", document.NewBool(false))
	}
}

// dropUnusedDefinitions removes those that only hidden parameters referred to.
func dropUnusedDefinitions(root *document.Node) {
	used := map[*document.Node]bool{}
	schema.NewResolver(root).WalkReachable(func(site *schema.Site) bool {
		for node := site.Node; node != nil && !used[node]; node = node.Parent() {
			used[node] = true
		}
		return true
	})
	for _, keyword := range []string{"$defs", "definitions"} {
		definitions := root.Get(keyword)
		if used[definitions] {
			definitions.DeleteFunc(func(definition *document.Node) bool { return !used[definition] })
		} else if definitions != nil {
			root.Delete(keyword)
		}
	}
}
