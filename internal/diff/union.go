package diff

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// unions compares the anyOf and oneOf that stand beside other constraints.
func (c *comparer) unions(p pair, before, after *constraints) {
	pairs, lost, gained := pairAll(before.unions, after.unions, c.before.unionKey, c.after.unionKey)
	for _, both := range pairs {
		c.choices(p, narrowed(c.before.flatten(both[0]), p.old.types), narrowed(c.after.flatten(both[1]), p.now.types))
		c.exclusivity(p, both[0], both[1])
	}
	for _, union := range lost {
		if !covered(c.before, c.before.flatten(union)).has(p.old.types&^typeNull) && !c.before.isMetBy(union, after) {
			c.report(p, "constraint-removed", "no longer has its constraint %s", union.Key)
		}
	}
	for _, union := range gained {
		if !covered(c.after, c.after.flatten(union)).has(p.now.types&^typeNull) && !c.after.isMetBy(union, before) {
			c.report(p, "constraint-added", "has a new constraint, %s", union.Key)
		}
	}
}

// isMetBy reports whether what an object requires already fits a union, as when "id" becomes "id or name".
func (n *normaliser) isMetBy(union *document.Node, object *constraints) bool {
	met, possible := false, 0
	for _, branch := range n.branches[union] {
		c := n.sorted(branch.shape)
		n.spend(c.size())
		required, known := true, true
		for name := range c.required {
			required, known = required &&
				object.required[name], known &&
				(object.required[name] || object.properties[name] != nil)
		}
		onlyRequires := len(c.required) > 0 && c.size() == 1+len(c.required) && c.values == nil && len(c.bounds) == 0
		met = met || required && onlyRequires && branch.types.has(typeObject)
		if known {
			possible++
		}
	}
	return met && (union.Key == "anyOf" || possible == 1)
}

// exclusivity reports a swap of anyOf and oneOf, unless the branches plainly exclude each other anyway.
func (c *comparer) exclusivity(p pair, old, now *document.Node) {
	if old.Key != now.Key && (!c.before.areDisjoint(old) || !c.after.areDisjoint(now)) {
		c.report(p, "keyword-changed", "had %s and now has %s", old.Key, now.Key)
	}
}

func (n *normaliser) areDisjoint(union *document.Node) bool {
	taken := map[string]typeSet{}
	for _, branch := range n.flatten(union) {
		tag := n.tag(branch)
		if taken[tag]&branch.types != 0 {
			return false
		}
		taken[tag] |= branch.types
	}
	return len(taken) == 1 || !taken[""].has(typeObject)
}

// alternativesOf sees any schema as a union: of its branches, or else of its types.
func (n *normaliser) alternativesOf(f *form) []*form {
	c := n.sorted(f.shape)
	if c.isChoice() {
		if f.shape.alternatives == nil {
			f.shape.alternatives = n.flatten(c.unions[0])
		}
		return narrowed(f.shape.alternatives, f.types)
	}
	return byType(&form{types: f.types, shape: f.shape}, c)
}

func byType(f *form, c *constraints) []*form {
	sets, _ := (f.types &^ typeNull).each()
	if c.values != nil || len(c.unions) > 0 {
		sets = []typeSet{f.types &^ typeNull}
	}
	forms := make([]*form, len(sets))
	for i, types := range sets {
		forms[i] = &form{types, f.notes, f.shape}
	}
	return forms
}

func narrowed(forms []*form, types typeSet) []*form {
	var kept []*form
	for _, f := range forms {
		if f.types&types != 0 {
			kept = append(kept, &form{f.types & types, f.notes, f.shape})
		}
	}
	return kept
}

// flatten returns a union's branches with nested unions spread out, and with all listed values in one branch.
func (n *normaliser) flatten(union *document.Node) []*form {
	var flat []*form
	values := &form{shape: &shape{constraints: &constraints{values: map[string]value{}}}}
	seen := map[*document.Node]bool{union: true}
	for queue := slices.Clone(n.branches[union]); len(queue) > 0 && !n.spent(); queue = queue[1:] {
		branch, c := queue[0], n.sorted(queue[0].shape)
		n.spend(1 + len(c.values))
		switch {
		case c.isChoice():
			if !seen[c.unions[0]] {
				queue, seen[c.unions[0]] = append(queue, narrowed(n.branches[c.unions[0]], branch.types)...), true
			}
		case c.values != nil:
			values.types |= branch.types &^ typeNull
			for text, one := range c.values {
				if branch.types.has(one.types) {
					values.shape.values[text] = value{one.node, one.types, branch.notes}
				}
			}
		default:
			flat = append(flat, byType(branch, c)...)
		}
	}
	if values.types != 0 {
		flat = append(flat, values)
	}
	return flat
}

// choices pairs the alternatives of two unions, the most alike first, and reports those left over.
func (c *comparer) choices(p pair, lost, gained []*form) {
	c.spend(len(lost) + len(gained))
	oldCover, nowCover := covered(c.before, lost), covered(c.after, gained)
	for _, key := range branchKeys() {
		var pairs [][2]*form
		pairs, lost, gained = pairOff(
			lost,
			gained,
			func(f *form) string { return key(c.before, f) },
			func(f *form) string { return key(c.after, f) },
		)
		for _, both := range pairs {
			// The types of the whole have been compared.
			common := both[0].types & both[1].types
			at := p
			at.old, at.now = &form{common, both[0].notes, both[0].shape}, &form{common, both[1].notes, both[1].shape}
			if both[0].shape.values != nil && both[1].shape.values != nil {
				at.old.types, at.now.types = both[0].types, both[1].types
			} else if tag := c.before.tag(both[0]); tag != "" && tag == c.after.tag(both[1]) {
				at.at = &path{p.at, "(" + tag + ")"}
			}
			c.queue = append(c.queue, at)
		}
	}
	// A branch of a type that the other side lacks has been reported as a change of type, unless that side lists its
	// values.
	for _, branch := range lost {
		if (branch.types&p.now.types != 0 || p.now.shape.values != nil) && !nowCover.has(branch.types) {
			c.report(p, "branch-removed", "may no longer be %s", c.before.describe(branch))
		}
	}
	for _, branch := range gained {
		if (branch.types&p.old.types != 0 || p.old.shape.values != nil) && !oldCover.has(branch.types) {
			c.report(p, "branch-added", "may now be %s", c.after.describe(branch))
		}
	}
}

// covered returns the types of which some branch admits every value.
func covered(n *normaliser, branches []*form) (types typeSet) {
	for _, branch := range branches {
		if n.sorted(branch.shape).isEmpty() {
			types |= branch.types
		}
	}
	return types
}

// branchKeys gives the ways to tell that two branches are one, the surest first.
func branchKeys() []func(*normaliser, *form) string {
	keys := []func(*normaliser, *form) string{
		func(n *normaliser, f *form) string { return strconv.FormatUint(n.digest(f, digestDepth), 16) },
		func(n *normaliser, f *form) string {
			return fmt.Sprint(f.types, n.tag(f), f.shape.values != nil, slices.Sorted(maps.Keys(f.shape.properties)),
				slices.Sorted(maps.Keys(f.shape.required)))
		},
		func(n *normaliser, f *form) string {
			title := f.notes["title"][0].Str()
			if title != "" {
				return fmt.Sprint(f.types, n.tag(f), title)
			}
			return ""
		},
		func(n *normaliser, f *form) string {
			if required := slices.Sorted(maps.Keys(f.shape.required)); required != nil {
				return fmt.Sprint(f.types, n.tag(f), required)
			}
			return ""
		},
	}
	for one := typeString; one < typeNull; one <<= 1 {
		keys = append(keys, func(n *normaliser, f *form) string {
			if !f.types.has(one) {
				return ""
			}
			return "=" + n.tag(f)
		})
	}
	// The same properties under another tag, as when kind "a" becomes "a" or "b".
	return append(keys, func(_ *normaliser, f *form) string {
		if len(f.shape.properties) < 2 {
			return ""
		}
		return fmt.Sprint(f.types, slices.Sorted(maps.Keys(f.shape.properties)))
	})
}

// tag returns the constant properties that tell an object from the other branches, as in kind="card".
func (n *normaliser) tag(f *form) string {
	var constants []string
	properties := n.sorted(f.shape).properties
	n.spend(len(properties))
	for name, schemas := range properties {
		values := n.sorted(n.conjunction(schemas).shape).values
		if len(values) == 1 && f.types.has(typeObject) {
			for text := range values {
				constants = append(constants, name+"="+text)
			}
		}
	}
	slices.Sort(constants)
	return strings.Join(constants, ",")
}

func (n *normaliser) describe(branch *form) string {
	c := n.sorted(branch.shape)
	tag := n.tag(branch)
	switch {
	case c.values != nil:
		return listed(slices.Sorted(maps.Keys(c.values)))
	case tag != "":
		return "the object with " + term.Cut(tag, longestValue)
	case branch.types.has(typeObject) && len(c.properties)+len(c.required) > 0:
		return "the object with " + listed(keysOfBoth(c.properties, c.required))
	}
	return "another kind of " + branch.types.String()
}
