package index

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/words"
)

// naming is how exactly a query spells a tool's name. A higher one always ranks first.
type naming int

const (
	// oneSlip is an identifier that names no tool, and would but for one typo.
	oneSlip naming = iota + 1
	// sameLetters is a name or ID with other separators or letter case: "list issues", "github__list_issues".
	sameLetters
	exactName
	exactID
)

func (n naming) String() string { return [...]string{"", "typo", "spelling", "name", "id"}[n] }

// letters reduces a name to its lower-case letters and digits.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, words.Fold(name))
}

// indexNames maps the letters of each name and ID to the positions of the tools that have them.
func indexNames(cards []Card) map[string][]int32 {
	names := make(map[string][]int32, 2*len(cards))
	for i := range cards {
		for _, key := range [...]string{letters(cards[i].ID), letters(cards[i].Name())} {
			names[key] = append(names[key], int32(i))
		}
	}
	return names
}

// namedBy returns the places of the tools whose name or ID is the whole query.
func (s *Surface) namedBy(query string) map[int]naming {
	query = strings.TrimSpace(query)
	key, names, named := letters(query), s.bundle.search.names(), map[int]naming{}
	for place := range s.placesOf(names[key]) {
		switch card := s.cardAt(place); {
		case card.ID == query:
			named[place] = exactID
		case card.Name() == query:
			named[place] = exactName
		case key != "":
			named[place] = sameLetters
		}
	}
	// Words as short as the "gte" of order_gte cannot be corrected alone, but the whole name can.
	const shortest, longest = 6, 64
	if len(named) > 0 || len(key) < shortest || len(key) > longest || strings.ContainsFunc(query, unicode.IsSpace) || len(words.Split(query)) < 2 {
		return named
	}
	for mended := range slips(key) {
		for place := range s.placesOf(names[string(mended)]) {
			named[place] = oneSlip
		}
	}
	return named
}

// placesOf yields the place of each of the positions that is on the surface.
func (s *Surface) placesOf(positions []int32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, position := range positions {
			if place, visible := slices.BinarySearch(s.positions, position); visible && !yield(place) {
				return
			}
		}
	}
}

// slips yields key with one letter dropped, added or changed, or two swapped. It reuses the slice.
func slips(key string) iter.Seq[[]byte] {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	return func(yield func([]byte) bool) {
		var mended []byte
		try := func(at int, middle string, resume int) bool {
			if resume > len(key) {
				return true
			}
			mended = append(append(append(mended[:0], key[:at]...), middle...), key[resume:]...)
			return yield(mended)
		}
		for at := range len(key) + 1 {
			if !try(at, "", at+1) || at+1 < len(key) && !try(at, key[at+1:at+2]+key[at:at+1], at+2) {
				return
			}
			for i := range len(alphabet) {
				if !try(at, alphabet[i:i+1], at) || !try(at, alphabet[i:i+1], at+1) {
					return
				}
			}
		}
	}
}
