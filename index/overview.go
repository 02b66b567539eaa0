package index

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// The limits of an overview, which a model reads in every conversation.
const (
	mostOverviewWords = 120
	mostSubjects      = 12
	longestSubject    = 40
)

// Overview says in one line what is on offer: each server, the largest first, with its number of tools and the subjects
// that most of them share. The more servers there are, the fewer subjects each gets.
func (s *Surface) Overview() string {
	// Sorting by ID keeps a server's tools together.
	type server struct {
		name         string
		first, tools int
	}
	var servers []server
	for place := range s.positions {
		if name := s.cardAt(place).Server(); len(servers) == 0 || servers[len(servers)-1].name != name {
			servers = append(servers, server{name: name, first: place})
		}
		servers[len(servers)-1].tools++
	}
	slices.SortStableFunc(servers, func(a, b server) int { return b.tools - a.tools })
	shown := min(len(servers), mostOverviewWords/2)
	var parts []string
	for _, one := range servers[:shown] {
		uses := map[string]int{}
		for i := range one.tools {
			for _, subject := range subjectsOf(s.cardAt(one.first + i)) {
				uses[subject]++
			}
		}
		subjects := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
			return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b))
		})
		subjects = subjects[:min(len(subjects), mostOverviewWords/shown-2, mostSubjects)]
		about := strings.TrimSuffix(fmt.Sprintf("%d: %s", one.tools, strings.Join(subjects, ", ")), ": ")
		parts = append(parts, fmt.Sprintf("%s (%s)", brief(one.name), about))
	}
	more := len(servers) - shown
	if more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more servers", more))
	}
	return strings.Join(parts, "; ")
}

// subjectsOf returns a tool's domain, if that says more than its server's name, and otherwise the nouns of its name.
func subjectsOf(card *Card) (subjects []string) {
	if card.Domain != card.Server() {
		return []string{brief(card.Domain)}
	}
	for word := range words.All(card.Name()) {
		entry := lexicon.Of(word)
		isVerb := entry.Verb != nil &&
			(entry.Verb.Base == card.Action || entry.Verb.Action == card.Action || entry.Form == lexicon.Participle)
		isFiller := len(word) < 3 || words.IsStop(word) ||
			entry.Is(lexicon.Modifier|lexicon.Determiner|lexicon.Preposition)
		if !isVerb && !isFiller && !strings.Contains(strings.ToLower(card.Server()), word) {
			subjects = append(subjects, brief(words.Singular(word)))
		}
	}
	return subjects
}

// isAbout reports whether a domain, as a search names it, is the tool's own, its server, or a word of its name.
func isAbout(card *Card, domain string) bool {
	if strings.EqualFold(card.Domain, domain) || strings.EqualFold(card.Server(), domain) {
		return true
	}
	spelled := func(text string) string {
		var all strings.Builder
		for word := range words.All(text) {
			all.WriteString(" " + words.Singular(word))
		}
		return all.String() + " "
	}
	return card.Domain == card.Server() &&
		(strings.Contains(spelled(card.Name()), spelled(domain)) || words.IsRun(domain) &&
			strings.Contains(card.Name(), domain))
}

// brief keeps a word that a catalog chose short, and on one line.
func brief(text string) string {
	return fmt.Sprintf("%.*s", longestSubject, strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsGraphic(r)
	}), " "))
}
