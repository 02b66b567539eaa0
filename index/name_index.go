package index

import (
	"hash/maphash"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

// letters reduces a name to its lower-case letters and digits.
func letters(name string) string { return string(appendLetters(nil, name)) }

func appendLetters(dst []byte, name string) []byte {
	for _, r := range words.Fold(name) {
		if 'a' <= r && r <= 'z' {
			dst = append(dst, byte(r))
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
	}
	return dst
}

// A nameIndex finds tools by the letters of their name or ID. It stores no keys, so the first search of a large bundle
// is quick. Entry 2p stands for the ID of the tool at position p, and 2p+1 for its name.
type nameIndex struct {
	cards []Card
	seed  maphash.Seed
	// first has each bucket's first entry and next each entry's successor, plus one.
	first, next []int32
}

func indexNames(cards []Card) *nameIndex {
	n := &nameIndex{cards, maphash.MakeSeed(), make([]int32, 4*len(cards)+1), make([]int32, 2*len(cards))}
	var key []byte
	for entry := int32(len(n.next)) - 1; entry >= 0; entry-- {
		key = appendLetters(key[:0], n.name(entry))
		bucket := &n.first[maphash.Bytes(n.seed, key)%uint64(len(n.first))]
		n.next[entry], *bucket = *bucket, entry+1
	}
	return n
}

func (n *nameIndex) name(entry int32) string {
	if entry%2 == 0 {
		return n.cards[entry/2].ID
	}
	return n.cards[entry/2].Name()
}

// find returns the positions of the tools that have these letters, in order.
func (n *nameIndex) find(key string) (positions []int32) {
	var buffer [128]byte
	for link := n.first[maphash.String(n.seed, key)%uint64(len(n.first))]; link != 0; link = n.next[link-1] {
		if string(appendLetters(buffer[:0], n.name(link-1))) == key {
			positions = append(positions, (link-1)/2)
		}
	}
	return positions
}
