package claude

import "math/bits"

// A trie holds the pieces of a vocabulary in one open-addressed table of edges, so that loading it takes one
// allocation. A node is named by the slot of the edge that leads to it, plus one; the root is 0.
type trie struct {
	// slots hold an edge's parent and byte above two flags, or 0 where empty. The length is a power of two.
	slots []uint32
	shift uint8
	// first holds the root's children, or 0 for a byte that starts no piece, such as one inside a character.
	first [256]uint32
}

const (
	taken uint32 = 1 << iota
	endsPiece
	flagBits = iota
)

// newTrie reads pieces that each end in a zero byte.
func newTrie(pieces string) *trie {
	// Pieces share their beginnings, so there are about a third as many edges as bytes.
	size := bits.Len(uint(len(pieces) / 2))
	t := &trie{slots: make([]uint32, 1<<size), shift: uint8(32 - size)}
	node := uint32(0)
	for i := range len(pieces) {
		if pieces[i] == 0 {
			t.slots[node-1] |= endsPiece
			node = 0
			continue
		}
		slot, edge := t.find(node, pieces[i])
		t.slots[slot] |= edge
		if node == 0 {
			t.first[pieces[i]] = slot + 1
		}
		node = slot + 1
	}
	return t
}

// find returns an edge, and the slot that holds it or else the empty one where it belongs.
func (t *trie) find(parent uint32, next byte) (slot, edge uint32) {
	const goldenRatio = 0x9E3779B1
	edge = (parent<<8|uint32(next))<<flagBits | taken
	slot = edge * goldenRatio >> t.shift
	for t.slots[slot] != 0 && t.slots[slot]&^endsPiece != edge {
		slot = (slot + 1) & uint32(len(t.slots)-1)
	}
	return slot, edge
}

// fewest returns the least number of pieces that spell text. Any single byte is a piece.
func (t *trie) fewest(text []byte) int {
	if len(text) < 2 {
		return len(text)
	}
	// from[i] is the answer for text[i:]. No piece is as long as the ring, so older answers may be overwritten.
	var from [256]int32
	for start := len(text) - 1; start >= 0; start-- {
		best := from[uint8(start+1)]
		for end, node := start+1, t.first[text[start]]; node != 0 && end < len(text); end++ {
			slot, _ := t.find(node, text[end])
			if t.slots[slot] == 0 {
				break
			}
			node = slot + 1
			if t.slots[slot]&endsPiece != 0 {
				best = min(best, from[uint8(end+1)])
			}
		}
		from[uint8(start)] = best + 1
	}
	return int(from[0])
}
