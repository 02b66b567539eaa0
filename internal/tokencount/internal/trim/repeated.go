package trim

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A reference is harder for a model to read than the schema in place, so it must earn its keep.
const (
	referenceBytes      = 40
	smallestSharedBytes = 120
	smallestGainBytes   = 400
)

// Repeat is one subschema that is written out several times.
type Repeat struct {
	// Copies are in document order. They may differ in their own title and description, and in nothing else.
	Copies []*document.Node
	// Bytes is roughly the length of compact JSON that sharing one copy saves.
	Bytes int
}

// A shape sums up a value, whatever the order of its keys.
type shape struct {
	hash  uint64
	bytes int
}

// Repeats returns the subschemas worth sharing, the greatest gain first.
func (s *Schema) Repeats() []Repeat { return s.repeats(false) }

// SafeRepeats is like Repeats, less what some host would refuse or misread once it is shared.
func (s *Schema) SafeRepeats() []Repeat { return s.repeats(true) }

func (s *Schema) repeats(forHosts bool) []Repeat {
	if s.opaque || len(s.sites) < 3 || !s.canHoldDefinitions() {
		return nil
	}
	strict := forHosts && s.suitsStrictMode()
	measured := shapes{
		sites: s.sites, seed: maphash.MakeSeed(), withLabels: strict, bodies: make([]shape, 0, len(s.sites)),
	}
	measured.visit(s.Root)
	fixed := s.immovable()
	groups := map[shape][]int{}
	var repeated []shape
	for i, body := range measured.bodies {
		if body.bytes >= smallestSharedBytes && !fixed[i] &&
			(!forHosts || !s.hostsNeedInPlace(s.sites[i].Node, strict)) {
			groups[body] = append(groups[body], i)
			if len(groups[body]) == 2 {
				repeated = append(repeated, body)
			}
		}
	}
	// Outer subschemas go first: what repeats only inside their copies disappears with them.
	slices.SortStableFunc(repeated, func(a, b shape) int { return cmp.Compare(b.bytes, a.bytes) })
	var repeats []Repeat
	for _, body := range repeated {
		copies := slices.DeleteFunc(groups[body], func(i int) bool { return fixed[i] })
		repeat := Repeat{Bytes: (len(copies)-1)*body.bytes - len(copies)*referenceBytes}
		if repeat.Bytes < smallestGainBytes {
			continue
		}
		for n, i := range copies {
			repeat.Copies = append(repeat.Copies, s.sites[i].Node)
			if n > 0 {
				s.markTree(fixed, i)
			}
		}
		repeats = append(repeats, repeat)
	}
	slices.SortStableFunc(repeats, func(a, b Repeat) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return repeats
}

// immovable marks the sites that are not to be replaced by a reference.
func (s *Schema) immovable() []bool {
	fixed := make([]bool, len(s.sites))
	fixed[0] = true
	// A pointer would no longer find its way through an ancestor that had moved.
	for _, ref := range s.refs {
		for at := ref.to; at > 0 && !fixed[s.sites[at].parent]; at = s.sites[at].parent {
			fixed[s.sites[at].parent] = true
		}
	}
	for i, site := range s.sites {
		fixed[i] = fixed[i] || site.IsDefinition()
	}
	for _, at := range s.dead {
		s.markTree(fixed, at)
	}
	return fixed
}

func (s *Schema) markTree(marks []bool, root int) {
	for i := root; i < s.sites[root].end; i++ {
		marks[i] = true
	}
}

// shapes measures a schema in one pass, meeting its sites in the order in which they were walked.
type shapes struct {
	sites []site
	seed  maphash.Seed
	// bodies holds each site's shape, without its own title and description unless withLabels is set.
	bodies     []shape
	withLabels bool
}

func (m *shapes) visit(node *document.Node) shape {
	at := len(m.bodies)
	isSite := at < len(m.sites) && m.sites[at].Node == node
	if isSite {
		m.bodies = append(m.bodies, shape{})
	}
	whole := shape{maphash.String(m.seed, node.Text) + uint64(node.Kind()), len(node.Text) + len(`""`)}
	var labels shape
	for i, child := range node.Children() {
		part, place := m.visit(child), uint64(i)
		if node.Is(document.Object) {
			place = maphash.String(m.seed, child.Key)
			part.bytes = part.bytes + len(child.Key) + len(`"":`)
		}
		part = shape{maphash.Comparable(m.seed, [2]uint64{place, part.hash}), part.bytes + len(",")}
		whole = (shape{whole.hash + part.hash, whole.bytes + part.bytes})
		if isLabel(child) && !m.withLabels {
			labels = shape{labels.hash + part.hash, labels.bytes + part.bytes}
		}
	}
	if isSite {
		m.bodies[at] = shape{whole.hash - labels.hash, whole.bytes - labels.bytes}
	}
	return whole
}

func isLabel(member *document.Node) bool { return member.Key == "description" || member.Key == "title" }
