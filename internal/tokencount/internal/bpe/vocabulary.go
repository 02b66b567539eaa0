package bpe

import (
	"bytes"
	"encoding/base64"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/pkoukk/tiktoken-go-loader/assets"
)

// noRank sorts after the rank of every token.
const noRank = math.MaxUint32

// A slot keeps a rank in its low bits. The rest is a tag from the token's hash, which rules
// out nearly every other token without a look at its text.
const rankMask = 1<<18 - 1

func tagOf(hash uint64) uint32 { return uint32(hash>>32) &^ rankMask }

// A vocabulary maps each token to its rank. It is an open-addressed table over
// one block of text, so loading it takes four allocations, not one a token.
type vocabulary struct {
	text   []byte   // every token, in order of rank
	starts []uint32 // token r is text[starts[r]:starts[r+1]]
	slots  []uint32 // a tag above rank + 1, or 0 where empty; the length is a power of two
	seed   maphash.Seed
	// twoBytes holds rank + 1, or 0, for each pair of bytes. A merge starts by looking all of those up.
	twoBytes [1 << 16]uint32
}

// loadVocabulary reads an embedded file of "BASE64 RANK" lines in order of rank.
func loadVocabulary(file string) *vocabulary {
	data, err := assets.Assets.ReadFile(file)
	if err != nil {
		panic(err) // the file is compiled in
	}
	size := bytes.Count(data, []byte{'\n'})
	v := &vocabulary{
		text:   make([]byte, 0, len(data)/2),
		starts: make([]uint32, 1, size+1),
		slots:  make([]uint32, 2<<bits.Len(uint(size))),
		seed:   maphash.MakeSeed(),
	}
	for line := range bytes.Lines(data) {
		v.text, err = base64.StdEncoding.AppendDecode(v.text, line[:bytes.IndexByte(line, ' ')])
		if err != nil {
			panic(err)
		}
		v.starts = append(v.starts, uint32(len(v.text)))
	}
	mask := uint64(len(v.slots) - 1)
	for rank := range uint32(len(v.starts) - 1) {
		token := v.token(rank)
		if len(token) == 2 {
			v.twoBytes[uint16(token[0])<<8|uint16(token[1])] = rank + 1
		}
		hash := maphash.Bytes(v.seed, token)
		slot := hash & mask
		for v.slots[slot] != 0 {
			slot = (slot + 1) & mask
		}
		v.slots[slot] = tagOf(hash) | (rank + 1)
	}
	return v
}

func (v *vocabulary) token(rank uint32) []byte {
	return v.text[v.starts[rank]:v.starts[rank+1]]
}

// rank returns that of a token, or noRank.
func (v *vocabulary) rank(text string) uint32 {
	if len(text) == 2 {
		return v.twoBytes[uint16(text[0])<<8|uint16(text[1])] - 1
	}
	hash := maphash.String(v.seed, text)
	mask := uint64(len(v.slots) - 1)
	for slot := hash & mask; v.slots[slot] != 0; slot = (slot + 1) & mask {
		if rank := v.slots[slot]&rankMask - 1; v.slots[slot]&^rankMask == tagOf(hash) && string(v.token(rank)) == text {
			return rank
		}
	}
	return noRank
}

// count returns the tokens of a piece of at most maxPiece bytes.
func (v *vocabulary) count(piece string) int {
	if v.rank(piece) != noRank {
		return 1
	}
	return v.merge(piece)
}

// A piece of up to this many bytes is merged on the stack.
const shortPiece = 48

// merge counts the tokens of a piece of at most maxPiece bytes: starting from
// single bytes, it joins the leftmost pair of lowest rank until none is left.
func (v *vocabulary) merge(piece string) int {
	n := len(piece)
	// Parts are named by their first byte, and linked to their neighbours.
	var partsRoom [shortPiece]struct{ previous, next int }
	var pairsRoom [2 * shortPiece]uint64
	parts := slices.Grow(partsRoom[:0], n)[:n]
	pairs := newTournament(pairsRoom[:0], n)
	rankPair := func(at int) {
		rank := uint32(noRank)
		second := parts[at].next
		if second < n {
			rank = v.rank(piece[at:parts[second].next])
		}
		pairs.set(at, rank)
	}
	for at := n - 1; at >= 0; at-- {
		parts[at].previous, parts[at].next = at-1, at+1
		rankPair(at)
	}
	for tokens := n; ; tokens-- {
		at, rank := pairs.lowest()
		if rank == noRank {
			return tokens
		}
		absorbed := parts[at].next
		pairs.set(absorbed, noRank)
		parts[at].next = parts[absorbed].next
		if next := parts[at].next; next < n {
			parts[next].previous = at
		}
		rankPair(at)
		if at > 0 {
			rankPair(parts[at].previous)
		}
	}
}

// A tournament is a binary tree that keeps the lowest rank at its root, so a
// merge costs log n steps where a scan would make long pieces quadratic. A node
// holds a rank above a position, which gives ties to the leftmost.
type tournament []uint64

func newTournament(room []uint64, positions int) tournament {
	t := slices.Grow(room, 2*positions)[:2*positions]
	for i := range t {
		t[i] = math.MaxUint64
	}
	return t
}

func (t tournament) set(at int, rank uint32) {
	node := len(t)/2 + at
	t[node] = uint64(rank)<<32 | uint64(at)
	for ; node > 1; node /= 2 {
		winner := min(t[node], t[node^1])
		if t[node/2] == winner {
			return
		}
		t[node/2] = winner
	}
}

func (t tournament) lowest() (at int, rank uint32) {
	return int(uint32(t[1])), uint32(t[1] >> 32)
}
