package document

import (
	"math/bits"
	"unsafe"
)

// A node keeps its children as a pointer and a count, in half the room of a slice. Only this file knows that.

// childCount is the number of children, with hasSpareRoom added if their array has room for the next power of two.
type childCount uint32

const hasSpareRoom childCount = 1 << 31

// childIndex is a node's place in its parent. Three bytes hold more than MaxValues.
type childIndex [3]byte

func (i childIndex) get() int { return int(i[0]) | int(i[1])<<8 | int(i[2])<<16 }

func (n *Node) items() []*Node { return unsafe.Slice(n.first, n.count&^hasSpareRoom) }

func (n *Node) standIn(parent *Node, i int) {
	n.parent = parent
	n.index = childIndex{byte(i), byte(i >> 8), byte(i >> 16)}
}

// adopt makes children the node's only ones, and keeps their array.
func (n *Node) adopt(children []*Node) {
	n.first, n.count = nil, childCount(len(children))
	for i, child := range children {
		n.first = &children[0]
		child.standIn(n, i)
	}
}

func (n *Node) push(child *Node) {
	count := len(n.items())
	isFull := n.count&hasSpareRoom == 0 || bits.OnesCount(uint(count)) == 1
	if isFull {
		grown := make([]*Node, 1<<bits.Len(uint(count)))
		copy(grown, n.items())
		n.first = &grown[0]
	}
	n.count = childCount(count+1) | hasSpareRoom
	n.items()[count] = child
	child.standIn(n, count)
}
