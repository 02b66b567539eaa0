package diff

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// Compatible reports whether a server's tool differs from a bundle's only by safe changes, and is no more dangerous,
// either as it declares or as it reads. slim says that the bundle's was slimmed.
func Compatible(bundled, live *catalog.Tool, slim bool) bool {
	old := &tool{bundled, &Side{Catalog: &catalog.Catalog{}, slim: slim}, "bundled"}
	now := &tool{live, &Side{Catalog: &catalog.Catalog{}}, "live"}
	isMoreDangerous := now.effect().Danger() > old.effect().Danger() ||
		now.apparentEffect().Danger() > old.apparentEffect().Danger()
	if isMoreDangerous || live.Governance.Invalid != nil {
		return false
	}
	return !slices.ContainsFunc(compareTools(old, now, nil), func(change *Change) bool { return change.Level != Safe })
}
