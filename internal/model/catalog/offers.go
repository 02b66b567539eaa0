package catalog

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// An OfferKind is something besides tools that a server lists, and that clients come to depend on.
type OfferKind struct {
	// Key holds the list, in the result of Method and in a manifest.
	Key, Method string
	// Capability is what a server declares if it has any.
	Capability string
	// IDKey is the member by which a client asks for one.
	IDKey string
	Noun  string
}

// The kinds of offer. Resources are often the user's data, so they are listed only on request.
var (
	Prompts           = OfferKind{"prompts", "prompts/list", "prompts", "name", "prompt"}
	ResourceTemplates = OfferKind{
		"resourceTemplates", "resources/templates/list", "resources", "uriTemplate", "resource template",
	}
	Resources = OfferKind{"resources", "resources/list", "resources", "uri", "resource"}
)

// OfferKinds returns every kind, in the order of a snapshot.
func OfferKinds() []OfferKind { return []OfferKind{Prompts, ResourceTemplates, Resources} }

// ID returns what a client asks for an entry by, or "" if the entry lacks it.
func (k OfferKind) ID(entry *document.Node) string { return entry.Get(k.IDKey).Str() }

// Offers returns the list of one kind that stands beside the server's tools, or nil if there is none.
func (s *Server) Offers(kind OfferKind) *document.Node {
	list := s.besideTools(kind.Key)
	if !list.Is(document.Array) {
		return nil
	}
	// Files of other formats use these keys for other things.
	hasID := func(entry *document.Node) bool { return kind.ID(entry) != "" }
	if s.isListing() || len(list.Elements()) == 0 || slices.ContainsFunc(list.Elements(), hasID) {
		return list
	}
	return nil
}

// FailedToList reports whether the server was asked for a kind and gave no list, which a listing records as null.
func (s *Server) FailedToList(kind OfferKind) bool {
	return s.isListing() && s.besideTools(kind.Key).Is(document.Null)
}

// ComparableOffers returns a kind's entries before and after. Both are empty unless both sides say what they have, so
// the first appearance of a list is no change.
func ComparableOffers(old, now *Server, kind OfferKind) (before, after []*document.Node) {
	oldList, newList := old.Offers(kind), now.Offers(kind)
	// A listing has no list if the server does not declare the capability, or if resources were not asked for.
	hasNone := now.isListing() && !now.FailedToList(kind) && kind != Resources
	if oldList == nil || newList == nil && !hasNone {
		return nil, nil
	}
	return oldList.Elements(), newList.Elements()
}

// AsSentKey is true in a listing, or a snapshot of one, whose tools are exactly as a server sent them.
const AsSentKey = "asSent"

func (s *Server) isListing() bool { return s.besideTools(AsSentKey).IsTrue() }

func (s *Server) besideTools(key string) *document.Node {
	if s.OpenAPI || s.NoSchemas || s.List == nil || s.List.Key != "tools" {
		return nil
	}
	return s.List.Parent().Get(key)
}
