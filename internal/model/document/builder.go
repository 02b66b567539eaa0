package document

import "slices"

// builder makes a file's nodes in batches, which halves the time of parsing.
type builder struct {
	file  *File
	nodes []Node
	lists []*Node
	// pending holds the children of every container that is still open.
	pending []*Node
}

const (
	// A batch is one short of a size that the allocator has, which leaves room for its header.
	batchSize       = 255
	usualValueBytes = 32
	// Up to this many members, scanning for a repeated key is quicker than a map.
	smallObject = 24
)

func (b *builder) newNode(kind Kind, text string, offset int) *Node {
	if len(b.nodes) == 0 {
		// The last batch of a file would otherwise be half empty, which adds up over many small ones.
		b.nodes = make([]Node, min(batchSize, max(len(b.file.Text)-offset, 0)/usualValueBytes+8))
	}
	node := &b.nodes[0]
	b.nodes = b.nodes[1:]
	node.kind = kind
	node.Text = text
	node.at = int32(offset + 1)
	return node
}

// close gives the container the children pending since start.
func (b *builder) close(container *Node, start int) {
	children := b.pending[start:]
	b.pending = b.pending[:start]
	if container.kind == Object {
		children = b.withoutRepeats(children)
	}
	if len(b.lists) < len(children) {
		b.lists = make([]*Node, max(batchSize, len(children)))
	}
	container.adopt(b.lists[:copy(b.lists, children)])
	b.lists = b.lists[len(children):]
}

// withoutRepeats keeps the last value of each key, in the place of the first.
func (b *builder) withoutRepeats(members []*Node) []*Node {
	var places map[string]int
	if len(members) > smallObject {
		places = make(map[string]int, len(members))
	}
	kept := members[:0]
	for _, member := range members {
		place, repeated := places[member.Key]
		if places == nil {
			place = slices.IndexFunc(kept, func(earlier *Node) bool { return earlier.Key == member.Key })
			repeated = place >= 0
		} else if !repeated {
			places[member.Key] = len(kept)
		}
		if repeated {
			kept[place] = member
			b.file.Repeated = append(b.file.Repeated, member)
		} else {
			kept = append(kept, member)
		}
	}
	return kept
}
