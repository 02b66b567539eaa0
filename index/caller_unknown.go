package index

import (
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
)

// Unheard describes each of a caller's scopes, and its tenant, that the bundle never mentions. That is no error, but it
// is how a slip shows: the caller just has fewer tools.
func (b *Bundle) Unheard(caller Caller) (notes []string) {
	if caller.Tenant == "" && len(caller.Scopes) == 0 {
		return nil
	}
	scopes := map[string]bool{}
	tenants := map[string]bool{}
	bindsTenant := false
	for i := range b.cards {
		addAll(scopes, b.cards[i].Scopes)
		addAll(tenants, b.cards[i].Tenants)
		for _, binding := range b.cards[i].Bind {
			bindsTenant = bindsTenant || binding == BindTenant
		}
	}
	for _, granted := range b.archive.Roles {
		addAll(scopes, granted)
	}
	note := func(kind, name string, known map[string]bool) {
		text := fmt.Sprintf("the bundle has never heard of the %s %q", kind, name)
		if nearest, ok := suggest.Nearest(name, slices.Sorted(maps.Keys(known))); ok {
			text += fmt.Sprintf("; did you mean %q?", nearest)
		}
		notes = append(notes, text)
	}
	for _, scope := range caller.Scopes {
		if !scopes[scope] {
			note("scope", scope, scopes)
		}
	}
	// A bundle that only passes the tenant on has no list to be missing from.
	takesAny := bindsTenant && len(tenants) == 0
	if caller.Tenant != "" && !tenants[caller.Tenant] && !takesAny {
		note("tenant", caller.Tenant, tenants)
	}
	return notes
}

func addAll(set map[string]bool, names []string) {
	for _, name := range names {
		set[name] = true
	}
}
