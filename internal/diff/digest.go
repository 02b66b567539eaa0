package diff

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// digestDepth is how far down a branch is looked at to recognise it after a reordering.
const digestDepth = 5

// digest is the same for forms that are the same down to a depth. Its parts are added up, so order does not count.
func (n *normaliser) digest(f *form, depth int) uint64 {
	c, sum := n.sorted(f.shape), &f.shape.digests[depth]
	if *sum == 0 && depth > 0 && !n.spent() {
		n.spend(c.size())
		*sum = hashOf(c.required, c.rules, slices.Sorted(maps.Keys(c.values)))
		for name, schemas := range c.properties {
			*sum += hashOf(name, n.digest(n.conjunction(schemas), depth-1))
		}
		for s, schemas := range c.inner {
			inner := n.inSlot(c, s)
			if !n.isVacuous(s, inner) {
				*sum += hashOf(s, n.digest(n.conjunction(schemas), depth-1))
			}
		}
		for _, condition := range c.conditions {
			*sum += hashOf(
				n.digest(n.form(condition), depth-1),
				n.digest(n.form(condition.Parent().Get("then")), depth-1),
			)
		}
		for _, union := range c.unions {
			*sum += n.unionDigest(union, depth-1)
		}
	}
	bounds := maps.Clone(c.bounds)
	if !f.types.has(typeFraction) {
		for name, b := range bounds {
			bounds[name] = b.forIntegers()
		}
	}
	return hashOf(f.types, bounds, term.Cut(f.notes["description"][0].Str(), longestValue), *sum)
}

func (n *normaliser) unionDigest(union *document.Node, depth int) (sum uint64) {
	for _, branch := range n.branches[union] {
		sum += n.digest(&form{branch.types &^ typeNull, branch.notes, branch.shape}, depth)
	}
	return sum
}

func (n *normaliser) unionKey(union *document.Node) string {
	return strconv.FormatUint(n.unionDigest(union, digestDepth), 16)
}

func hashOf(parts ...any) uint64 {
	hash := fnv.New64a()
	fmt.Fprintln(hash, parts...)
	return hash.Sum64()
}

func (n *normaliser) conditionKey(condition *document.Node) string {
	return strconv.FormatUint(n.digest(n.form(condition), digestDepth), 16)
}
