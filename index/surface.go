package index

import (
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/glob"
)

// Surface is the tools that one caller may use. Nothing that it answers depends on any other tool.
// It is safe for concurrent use, and worth keeping for as long as the caller's identity holds.
type Surface struct {
	bundle    *Bundle
	route     Route
	visible   []bool  // by position in the bundle
	positions []int32 // of the visible tools, ascending
	search    surfaceSearch
}

// Surface returns the tools that the caller's route admits, whose scopes it holds and whose tenants include its own.
func (b *Bundle) Surface(caller Caller) (*Surface, error) {
	g, err := b.grantFor(caller)
	if err != nil {
		return nil, err
	}
	return b.newSurface(g.route, g.admits), nil
}

// Unrestricted returns every tool, whatever its routes, scopes and tenants. It is for the catalog's owner, not for an
// agent.
func (b *Bundle) Unrestricted() *Surface {
	return b.newSurface(Route{}, func(*Card) bool { return true })
}

func (b *Bundle) newSurface(route Route, admits func(*Card) bool) *Surface {
	s := &Surface{bundle: b, route: route, visible: make([]bool, len(b.cards))}
	for i := range b.cards {
		s.visible[i] = admits(&b.cards[i])
		if s.visible[i] {
			s.positions = append(s.positions, int32(i))
		}
	}
	return s
}

// Digest is that of the bundle.
func (s *Surface) Digest() string { return s.bundle.Digest() }

// NeedsGuard reports whether only package guard can decide a call of the tool.
func (s *Surface) NeedsGuard(card Card) bool { return s.bundle.needsGuard(&card) }

// Equal reports whether two surfaces give the same answers, as those of callers with different rights often do.
func (s *Surface) Equal(other *Surface) bool {
	return s.bundle == other.bundle && slices.Equal(s.positions, other.positions) &&
		slices.Equal(s.route.Pinned, other.route.Pinned) && s.route.ActiveTokens == other.route.ActiveTokens &&
		s.route.ResultTokens == other.route.ResultTokens
}

// ResultTokens returns the route's limit on a result, or 0 if it sets none.
func (s *Surface) ResultTokens() int { return s.route.ResultTokens }

// Len returns the number of tools.
func (s *Surface) Len() int { return len(s.positions) }

// Tokens returns the cost of loading every tool, in [Bundle.TokenModel].
func (s *Surface) Tokens() (total int) {
	for _, position := range s.positions {
		total += s.bundle.cards[position].Tokens
	}
	return total
}

// Cards returns every tool's card, sorted by ID.
func (s *Surface) Cards() []Card {
	cards := make([]Card, len(s.positions))
	for i, position := range s.positions {
		cards[i] = s.bundle.cards[position].clone()
	}
	return cards
}

// Card returns one tool's card, or [ErrUnknownTool].
func (s *Surface) Card(id string) (Card, error) {
	position, err := s.find(id)
	if err != nil {
		return Card{}, err
	}
	return s.bundle.cards[position].clone(), nil
}

// Pinned returns the cards of the route's pinned tools that are on the surface, sorted by ID.
func (s *Surface) Pinned() []Card {
	if len(s.route.Pinned) == 0 {
		return nil
	}
	var cards []Card
	for _, position := range s.positions {
		card := &s.bundle.cards[position]
		if glob.MatchAny(s.route.Pinned, card.ID) {
			cards = append(cards, card.clone())
		}
	}
	return cards
}

// Domain is a subject area and the number of its tools on a surface.
type Domain struct {
	Name  string `json:"name"`
	Tools int    `json:"tools"`
}

// Domains returns the subject areas, sorted by name.
func (s *Surface) Domains() []Domain {
	counts := map[string]int{}
	for _, position := range s.positions {
		counts[s.bundle.cards[position].Domain]++
	}
	domains := make([]Domain, 0, len(counts))
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		domains = append(domains, Domain{name, counts[name]})
	}
	return domains
}

func (s *Surface) find(id string) (int, error) {
	position, ok := s.bundle.position(id)
	if !ok || !s.visible[position] {
		return 0, unknownTool(id)
	}
	return position, nil
}
