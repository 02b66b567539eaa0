package index_test

import (
	"archive/zip"
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
)

func fuzzSeed(f *testing.F) []byte {
	return packCards(f,
		bundle.Contents{Routes: map[string]index.Route{"desk": {Allow: []string{"*"}, Pinned: []string{"depot/crate_000"}}}},
		append(numberedCards(2), index.Card{ID: "depot/crate_burn", Effect: index.EffectDestructive, Tenants: []string{"acme"}})...)
}

// FuzzOpen changes the bytes of the zip.
func FuzzOpen(f *testing.F) {
	data := fuzzSeed(f)
	f.Add(data)
	f.Add(unzipMembers(f, data).zip(f, zip.Store))
	f.Fuzz(useOrRefuse)
}

// FuzzMember changes one member and seals the bundle again, to reach the code behind the checksums.
func FuzzMember(f *testing.F) {
	members := unzipMembers(f, fuzzSeed(f))
	names := slices.Sorted(maps.Keys(members))
	for i, name := range names {
		f.Add(uint8(i), members[name])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		changed := maps.Clone(members)
		changed[names[int(which)%len(names)]] = text
		changed.reseal()
		useOrRefuse(t, changed.zip(t, zip.Store))
	})
}

// useOrRefuse does all that a runtime would, and accepts only success or a typed error.
func useOrRefuse(t *testing.T, data []byte) {
	check := func(err error) bool {
		t.Helper()
		if err != nil && !isRefusal(err) && !errors.Is(err, index.ErrOverBudget) && !errors.Is(err, index.ErrUnknownRoute) {
			t.Fatalf("untyped error: %v", err)
		}
		return err == nil
	}
	b, err := index.OpenBytes(data, index.WithMaxSize(1<<20))
	if !check(err) {
		return
	}
	check(b.Verify())
	surface, err := b.Surface(index.Caller{Route: "desk", Tenant: "acme"})
	if !check(err) {
		return
	}
	index.Prompt(surface.Cards())
	set, err := surface.NewActiveSet(index.ActiveOptions{Request: "weigh a crate", Inline: true})
	if !check(err) {
		return
	}
	_, err = set.Handle(t.Context(), index.LoadToolName, []byte(`{"ids":["depot/crate_burn","crate_01"]}`))
	check(err)
	if set.Tokens() < 0 || set.Tokens() > set.Budget() && len(set.Definitions()) > 0 {
		t.Fatalf("%d tokens of %d", set.Tokens(), set.Budget())
	}
}
