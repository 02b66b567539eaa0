package index

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/engine/rank"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// naming is how exactly a query spells a tool's name. A higher one always ranks first.
type naming int

const (
	// mentioned is an identifier within a longer query: "call list_issues for this project".
	mentioned naming = iota + 1
	// oneSlip is an identifier that names no tool, and would but for one typo.
	oneSlip
	// sameLetters is a name or ID with other separators or letter case: "list issues", "github__list_issues".
	sameLetters
	exactName
	exactID
)

func (n naming) String() string {
	return [...]string{"", "mention", "typo", "spelling", "name", "id"}[n]
}

// namedBy returns the places of the tools whose name or ID is the whole query or, failing that, is in it.
func (s *Surface) namedBy(query string) map[int]naming {
	query = strings.TrimSpace(query)
	key, named := letters(query), map[int]naming{}
	for place := range s.spelled(key) {
		card := s.cardAt(place)
		switch {
		case card.ID == query:
			named[place] = exactID
		case card.Name() == query:
			named[place] = exactName
		case key != "":
			named[place] = sameLetters
		}
	}
	if len(named) > 0 {
		return named
	}
	s.addMentions(query, named)
	// Words as short as the "gte" of order_gte cannot be corrected alone, but the whole name can.
	const shortest, longest = 6, 64
	if len(named) > 0 || len(key) < shortest || len(key) > longest || strings.ContainsFunc(query, unicode.IsSpace) ||
		len(words.Split(query)) < 2 {
		return named
	}
	names := s.bundle.search.names()
	for mended := range rank.Slips(key) {
		for place := range s.placesOf(names.find(string(mended))) {
			named[place] = oneSlip
		}
	}
	return named
}

// addMentions adds the tools that are named within a query. A name such as "search" is as likely a plain word, so it
// counts only in a query that is nothing but names. One such as "sign-in" must be spelled exactly.
func (s *Surface) addMentions(query string, named map[int]naming) {
	ends := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./", r)
	}
	var plain []int
	onlyNames := strings.ContainsAny(query, ",，、;")
	looked := 0
	for word := range strings.FieldsFuncSeq(query, ends) {
		word = strings.Trim(word, "_-./")
		isJoined := strings.ContainsAny(word, "_-./") || word != "" && strings.ContainsFunc(word[1:], unicode.IsUpper)
		if !isJoined && (!onlyNames || word == "and" || word == "or") {
			continue
		}
		looked++
		if looked > 2*mostAtOnce {
			return
		}
		isName := false
		for place := range s.spelled(letters(word)) {
			card := s.cardAt(place)
			isExact := word == card.Name() || word == card.ID
			if strings.Contains(word, "_") || isJoined && isExact {
				named[place], isName = mentioned, true
			} else if isExact {
				plain, isName = append(plain, place), true
			}
		}
		onlyNames = onlyNames && isName
	}
	for _, place := range plain {
		if onlyNames {
			named[place] = mentioned
		}
	}
}

// spelled yields the places of the tools whose name or ID has these letters, or has them after the
// prefix that hosts add, as in mcp__shop__order_get.
func (s *Surface) spelled(key string) iter.Seq[int] {
	names := s.bundle.search.names()
	places := s.placesOf(names.find(key))
	for range places {
		return places
	}
	bare, isPrefixed := strings.CutPrefix(key, "mcp")
	if isPrefixed && bare != "" {
		return s.placesOf(names.find(bare))
	}
	return places
}

// placesOf yields the place of each of the positions that is on the surface.
func (s *Surface) placesOf(positions []int32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, position := range positions {
			place, visible := slices.BinarySearch(s.positions, position)
			if visible && !yield(place) {
				return
			}
		}
	}
}
