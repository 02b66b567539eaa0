package runtime

import (
	"fmt"
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

const mostNamed = 5

// settings is one version of the config. Only the bundle is enforced, so the two are compared. Otherwise an owner who
// has added a limit here, and not built again, would trust a limit that does not hold.
type settings struct {
	*config.Config
	// limits holds the config's *policy.Limits for each tool that has been asked about, by ID.
	limits sync.Map
}

// checkSurface fails if the config restricts any of a caller's tools more than the bundle does.
func (s *settings) checkSurface(bundle *index.Bundle, caller index.Caller, surface *index.Surface) error {
	if len(s.Tools)+len(s.Routes)+len(s.Roles) == 0 {
		return nil
	}
	cards := surface.Cards()
	s.govern(cards)
	held := s.heldScopes(bundle, caller)
	var stricter []string
	for _, card := range cards {
		if limit := s.firstUnenforced(bundle, caller, held, card); limit != "" {
			stricter = append(stricter, fmt.Sprintf("%s (%s)", card.ID, limit))
		}
	}
	if len(stricter) > 0 {
		return fmt.Errorf("the config is stricter than the bundle about %s; "+
			"only the bundle is enforced, so build it again with this config", term.List(stricter, mostNamed))
	}
	return nil
}

// unenforced names a limit that the config puts on a tool of the caller's surface, and its card does not.
func (s *settings) unenforced(bundle *index.Bundle, caller index.Caller, card index.Card) string {
	s.govern([]index.Card{card})
	return s.firstUnenforced(bundle, caller, s.heldScopes(bundle, caller), card)
}

// govern works out the config's limits for those of the tools that it has not yet.
func (s *settings) govern(cards []index.Card) {
	var servers []*catalog.Server
	for _, card := range cards {
		if _, isKnown := s.limits.Load(card.ID); !isKnown {
			servers = append(servers, &catalog.Server{Name: card.Server(), Tools: []*catalog.Tool{{Name: card.Name()}}})
		}
	}
	if len(servers) == 0 {
		return
	}
	governed := catalog.New(servers...)
	governed.Govern(s.Governing, nil)
	for _, tool := range governed.Tools {
		s.limits.Store(tool.ID, new(tool.Governance.Limits()))
	}
}

// heldScopes returns the caller's scopes by the config's roles, or by the bundle's if the config has none.
func (s *settings) heldScopes(bundle *index.Bundle, caller index.Caller) []string {
	roles := s.Roles
	if len(roles) == 0 && len(caller.Roles) > 0 {
		roles = bundle.Roles()
	}
	scopes := slices.Clone(caller.Scopes)
	for _, role := range caller.Roles {
		scopes = append(scopes, roles[role]...)
	}
	slices.Sort(scopes)
	return scopes
}

func (s *settings) firstUnenforced(bundle *index.Bundle, caller index.Caller, held []string, card index.Card) string {
	known, _ := s.limits.Load(card.ID)
	wanted := *known.(*policy.Limits)
	isLacking := func(scope string) bool {
		_, isHeld := slices.BinarySearch(held, scope)
		return !isHeld
	}
	switch {
	case len(s.Routes) > 0 && !s.Routes[caller.Route].Admits(card.ID):
		return "routes"
	case slices.ContainsFunc(card.Scopes, isLacking), slices.ContainsFunc(wanted.Scopes, isLacking):
		return "scopes"
	case wanted.Tenants != nil && !slices.Contains(wanted.Tenants, caller.Tenant):
		return "tenants"
	}
	// The config admits this caller, and whom else it would keep out does not matter here.
	wanted.Scopes, wanted.Tenants = nil, nil
	loosened := policy.Loosened(wanted, card.Limits())
	if len(loosened) > 0 && card.RestrictsArguments() {
		// The config may only spell a parameter otherwise. Reading the definition to see is seldom needed.
		loosened = policy.Loosened(catalog.InToolsNames(wanted, definitionOf(bundle, card)), card.Limits())
	}
	if len(loosened) > 0 {
		return loosened[0]
	}
	return ""
}

// definitionOf returns nil for a definition that cannot be read.
func definitionOf(bundle *index.Bundle, card index.Card) *document.Node {
	loaded, err := bundle.Unrestricted().Load(card.ID)
	if err != nil {
		return nil
	}
	definition, _ := document.ParseValue("tool.json", loaded.Whole)
	return definition
}
