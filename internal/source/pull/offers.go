package pull

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// An OfferChange is a prompt, resource template or resource that differs from the snapshot's.
type OfferChange struct {
	// Change is added, removed or changed.
	Change string `json:"change"`
	Kind   string `json:"kind"`
	ID     string `json:"id"`
}

func (t *Target) offerKinds() []catalog.OfferKind {
	if t.WithResources {
		return catalog.OfferKinds()
	}
	return []catalog.OfferKind{catalog.Prompts, catalog.ResourceTemplates}
}

func compareOffers(old, listed *catalog.Server) (changes []OfferChange) {
	for _, kind := range catalog.OfferKinds() {
		oldEntries, newEntries := catalog.ComparableOffers(old, listed, kind)
		before, after := byID(kind, oldEntries), byID(kind, newEntries)
		both := maps.Clone(before)
		maps.Copy(both, after)
		for _, id := range slices.Sorted(maps.Keys(both)) {
			switch {
			case before[id] == nil:
				changes = append(changes, OfferChange{"added", kind.Noun, id})
			case after[id] == nil:
				changes = append(changes, OfferChange{"removed", kind.Noun, id})
			case !slices.EqualFunc(before[id], after[id], document.Equal):
				changes = append(changes, OfferChange{"changed", kind.Noun, id})
			}
		}
	}
	return changes
}

func byID(kind catalog.OfferKind, entries []*document.Node) map[string][]*document.Node {
	grouped := map[string][]*document.Node{}
	for _, entry := range entries {
		grouped[kind.ID(entry)] = append(grouped[kind.ID(entry)], entry)
	}
	return grouped
}

// hasSameLists reports whether a snapshot holds the same kinds as a listing. One from before a kind was saved has not
// drifted, but a pull adds the list.
func hasSameLists(old, listed *catalog.Server) bool {
	return !slices.ContainsFunc(catalog.OfferKinds(), func(kind catalog.OfferKind) bool {
		return (old.Offers(kind) == nil) != (listed.Offers(kind) == nil)
	})
}

// lostOffers refuses a listing that failed to give a list which the snapshot has. old may be nil.
func lostOffers(old *catalog.Server, listed *catalog.Server) (err error) {
	for _, kind := range catalog.OfferKinds() {
		if old != nil && listed.FailedToList(kind) && len(old.Offers(kind).Elements()) > 0 {
			err = errors.Join(err, fmt.Errorf("%s failed, so the snapshot's %ss cannot be checked or updated",
				kind.Method, kind.Noun))
		}
	}
	return err
}
