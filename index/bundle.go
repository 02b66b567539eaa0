package index

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/engine/crib"
)

// Bundle is an opened catalog. It never changes, and is safe for concurrent use.
type Bundle struct {
	archive *crib.Reader
	file    io.Closer
	routes  map[string]Route
	aliases func() map[string]int
	cards   []Card // sorted by ID; a card's position numbers the tool everywhere in the bundle
	search  searchData
	shared  sharedDefinitions
}

// Close releases the bundle's file, after which loading fails. A bundle from [OpenBytes] needs no closing.
func (b *Bundle) Close() error {
	if b.file == nil {
		return nil
	}
	return b.file.Close()
}

// Digest identifies everything in the bundle, as "sha256:" and 64 hexadecimal digits.
func (b *Bundle) Digest() string { return b.archive.Digest }

// Len returns the number of tools.
func (b *Bundle) Len() int { return len(b.cards) }

// FormatVersion returns the version of the file format.
func (b *Bundle) FormatVersion() int { return b.archive.Format }

// CatalogVersion returns the version that the owner gave the catalog, if any.
func (b *Bundle) CatalogVersion() string { return b.archive.CatalogVersion }

// Slim reports whether the definitions were slimmed when the bundle was built.
func (b *Bundle) Slim() bool { return b.archive.Slim }

// TokenModel names the way in which the cards, and so the budget of an [ActiveSet], count tokens: "o200k" unless the
// config chose another.
func (b *Bundle) TokenModel() string { return cmp.Or(b.archive.TokenModel, "o200k") }

// Approver says which calls a policy engine must be asked about. Where it is, a runtime's own settings say.
func (b *Bundle) Approver() ApproverScope { return ApproverScope(b.archive.Approver) }

func (b *Bundle) needsGuard(card *Card) bool {
	return card.RestrictsArguments() || b.Approver().Covers(card.NeedsApproval())
}

// Routes returns a copy of the routes, by name.
func (b *Bundle) Routes() map[string]Route {
	routes := make(map[string]Route, len(b.routes))
	for name, route := range b.routes {
		route.Allow = slices.Clone(route.Allow)
		route.Deny = slices.Clone(route.Deny)
		route.Pinned = slices.Clone(route.Pinned)
		routes[name] = route
	}
	return routes
}

// Roles returns a copy of the scopes that each role grants.
func (b *Bundle) Roles() map[string][]string {
	roles := make(map[string][]string, len(b.archive.Roles))
	for name, scopes := range b.archive.Roles {
		roles[name] = slices.Clone(scopes)
	}
	return roles
}

// Verify checks every definition, which opening leaves until it is loaded.
func (b *Bundle) Verify() error {
	return b.Unrestricted().each(func(Definition) {})
}

func (b *Bundle) position(id string) (int, bool) {
	return slices.BinarySearchFunc(b.cards, id, func(c Card, id string) int { return strings.Compare(c.ID, id) })
}
