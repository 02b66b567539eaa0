package diff

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// A form is a schema with its spelling taken out: references and allOf are followed, and null is one more type.
type form struct {
	types typeSet
	// notes holds the keywords that do not constrain: the outermost of each name, and one that it overrides.
	notes map[string][2]*document.Node
	// shape is the same for every use of a definition, which is therefore compared once.
	shape *shape
}

// budget bounds the work of one comparison. References can make a short schema stand for an enormous one.
type budget struct{ left int }

func (b *budget) spend(steps int) { b.left -= steps }
func (b *budget) spent() bool     { return b.left < 0 }

// A chain of references longer than this is left undecided, before it exhausts the stack.
const longestChain = 100_000

// normaliser makes the forms of one schema, each when it is first needed.
type normaliser struct {
	*budget
	refs     *schema.Resolver
	anything *form
	forms    map[*document.Node]*form
	// branches holds what is left of each anyOf and oneOf without its branches for null.
	branches map[*document.Node][]*form
	merged   map[string]*shape
	numbers  map[*document.Node]uint32
	depth    int
}

func newNormaliser(root *document.Node, work *budget) *normaliser {
	return &normaliser{
		budget: work, refs: schema.NewResolver(root), anything: &form{types: typeAny, shape: &shape{}},
		forms: map[*document.Node]*form{}, branches: map[*document.Node][]*form{},
		merged: map[string]*shape{}, numbers: map[*document.Node]uint32{},
	}
}

func (n *normaliser) form(node *document.Node) *form {
	if known := n.forms[node]; known != nil {
		return known
	}
	if node.IsFalse() {
		return &form{shape: n.anything.shape}
	}
	if n.depth > longestChain {
		n.left = -1
	}
	if !node.Is(document.Object) || n.spent() {
		return n.anything
	}
	// A schema that is a part of itself adds nothing to itself.
	n.forms[node] = n.anything
	n.depth++
	n.forms[node] = n.read(node)
	n.depth--
	return n.forms[node]
}

func (n *normaliser) read(node *document.Node) *form {
	own := &form{types: typeAny, shape: &shape{}}
	parts := []*form{own}
	for _, keyword := range node.Members() {
		inner, understood := n.readKeyword(own, keyword)
		switch {
		case understood:
			parts = append(parts, inner...)
		case constrains(keyword):
			own.shape.keywords = append(own.shape.keywords, keyword)
			own.types &= typesOfValues(keyword)
		case own.notes == nil:
			own.notes = map[string][2]*document.Node{keyword.Key: {keyword}}
		default:
			own.notes[keyword.Key] = [2]*document.Node{keyword}
		}
	}
	whole := n.all(parts)
	if node.Get("nullable").IsTrue() {
		whole.types |= typeNull
	}
	return whole
}

// readKeyword takes in the keywords that have several spellings, and returns the other schemas that must hold too.
func (n *normaliser) readKeyword(own *form, keyword *document.Node) (parts []*form, understood bool) {
	switch keyword.Key {
	case "$defs", "definitions", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "nullable":
		return nil, true
	case "type":
		types, ok := declaredTypes(keyword.Parent())
		if ok {
			own.types &= types
		}
		return nil, ok
	case "not":
		if keyword.IsTrue() || keyword.Is(document.Object) && len(keyword.Members()) == 0 {
			own.types = 0
			return nil, true
		}
	case "allOf":
		for _, element := range keyword.Elements() {
			parts = append(parts, n.form(element))
		}
		return parts, keyword.Is(document.Array)
	case "anyOf", "oneOf":
		if len(keyword.Elements()) > 0 {
			return n.readUnion(own, keyword), true
		}
	}
	if schema.IsReference(keyword) {
		if target := n.refs.Target(keyword); target != nil {
			return []*form{n.form(target)}, true
		}
	}
	return nil, false
}

// readUnion treats a union of one schema and null as that schema.
func (n *normaliser) readUnion(own *form, keyword *document.Node) []*form {
	var types typeSet
	var branches []*form
	for _, element := range keyword.Elements() {
		branch := n.form(element)
		types |= branch.types
		if branch.types&^typeNull != 0 {
			branches = append(branches, branch)
		}
	}
	own.types &= types
	if len(branches) == 1 {
		return []*form{{types, branches[0].notes, branches[0].shape}}
	}
	if len(branches) > 1 {
		own.shape.keywords, n.branches[keyword] = append(own.shape.keywords, keyword), branches
	}
	return nil
}

// all returns a new form of what fits every part.
func (n *normaliser) all(parts []*form) *form {
	whole := &form{types: typeAny}
	var shapes []*shape
	shared := true
	for _, part := range parts {
		whole.types &= part.types
		if len(part.shape.keywords) > 0 {
			shapes = append(shapes, part.shape)
		}
		if len(whole.notes) == 0 {
			whole.notes = part.notes
			continue
		}
		if shared && len(part.notes) > 0 {
			n.spend(len(whole.notes))
			whole.notes, shared = maps.Clone(whole.notes), false
		}
		n.spend(len(part.notes))
		for key, inner := range part.notes {
			outer := whole.notes[key]
			if outer[0] == nil {
				whole.notes[key] = inner
			} else if outer[1] == nil {
				whole.notes[key] = [2]*document.Node{outer[0], inner[0]}
			}
		}
		if n.spent() {
			break
		}
	}
	whole.shape = n.merge(shapes)
	return whole
}

// merge gives the same keywords the same shape, so that comparing recursive schemas comes to an end.
func (n *normaliser) merge(shapes []*shape) *shape {
	shapes = slices.Compact(shapes)
	if len(shapes) == 1 {
		return shapes[0]
	}
	var keywords []*document.Node
	for _, s := range shapes {
		n.spend(len(s.keywords))
		if n.spent() {
			return n.anything.shape
		}
		keywords = append(keywords, s.keywords...)
	}
	if len(keywords) == 0 {
		return n.anything.shape
	}
	for _, keyword := range keywords {
		if n.numbers[keyword] == 0 {
			n.numbers[keyword] = uint32(len(n.numbers) + 1)
		}
	}
	slices.SortFunc(keywords, func(a, b *document.Node) int { return int(n.numbers[a]) - int(n.numbers[b]) })
	keywords = slices.Compact(keywords)
	var key []byte
	for _, keyword := range keywords {
		key = binary.BigEndian.AppendUint32(key, n.numbers[keyword])
	}
	if n.merged[string(key)] == nil {
		n.merged[string(key)] = &shape{keywords: keywords}
	}
	return n.merged[string(key)]
}

// conjunction returns the form of what fits every one of the schemas, which is anything if there are none.
func (n *normaliser) conjunction(nodes []*document.Node) *form {
	if len(nodes) == 1 {
		return n.form(nodes[0])
	}
	n.spend(len(nodes))
	parts := make([]*form, len(nodes))
	for i, node := range nodes {
		parts[i] = n.form(node)
	}
	return n.all(parts)
}

// listedValues returns the values of an enum or a const, and whether the keyword is one.
func listedValues(keyword *document.Node) ([]*document.Node, bool) {
	if keyword.Key == "const" {
		return []*document.Node{keyword}, true
	}
	return keyword.Elements(), keyword.Key == "enum"
}

func typesOfValues(keyword *document.Node) (types typeSet) {
	values, listed := listedValues(keyword)
	if !listed {
		return typeAny
	}
	for _, value := range values {
		types |= typeOf(value)
	}
	return types
}
