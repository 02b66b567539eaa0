package index

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/words"
)

// naming is how exactly a query spells a tool's name. A higher one always ranks first.
type naming int

const (
	// sameLetters is a name or ID with other separators or letter case: "list issues", "github__list_issues".
	sameLetters naming = iota + 1
	exactName
	exactID
)

func (n naming) String() string { return [...]string{"", "spelling", "name", "id"}[n] }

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
	key := letters(query)
	var named map[int]naming
	for _, position := range s.bundle.search.names()[key] {
		place, visible := slices.BinarySearch(s.positions, position)
		if !visible {
			continue
		}
		var how naming
		switch card := s.cardAt(place); {
		case card.ID == query:
			how = exactID
		case card.Name() == query:
			how = exactName
		case key != "":
			how = sameLetters
		default:
			continue
		}
		if named == nil {
			named = map[int]naming{}
		}
		named[place] = how
	}
	return named
}
