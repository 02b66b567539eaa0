package index_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
)

// streamFS hides ReadAt, as a file system over a network or an archive would.
type streamFS struct{ fs.FS }

func (s streamFS) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	return struct{ fs.File }{file}, err
}

func TestEveryWayOfOpeningLoadsEveryTool(t *testing.T) {
	cards := numberedCards(33)
	data := packCards(t, bundle.Contents{CatalogVersion: "2.1.0"}, cards...)
	path := filepath.Join(t.TempDir(), "tools.crib")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"tools.crib": {Data: data}}
	rezipped := unzipMembers(t, data)
	rezipped["definitions/"] = ""
	pin := index.WithDigest(mustOpen(t, data).Digest())
	for name, open := range map[string]func() (*index.Bundle, error){
		"path":         func() (*index.Bundle, error) { return index.Open(path, pin) },
		"fs":           func() (*index.Bundle, error) { return index.OpenFS(files, "tools.crib", pin) },
		"stream":       func() (*index.Bundle, error) { return index.OpenFS(streamFS{files}, "tools.crib", pin) },
		"zipped again": func() (*index.Bundle, error) { return index.OpenBytes(rezipped.zip(t, zip.Store), pin) },
	} {
		t.Run(name, func(t *testing.T) {
			b, err := open()
			if err != nil {
				t.Fatal(err)
			}
			defer b.Close()
			if b.CatalogVersion() != "2.1.0" || b.FormatVersion() != 1 {
				t.Errorf("catalog version %q, format %d", b.CatalogVersion(), b.FormatVersion())
			}
			surface := mustSurface(t, b, index.Caller{})
			for _, card := range cards {
				if got, err := surface.Load(card.ID); err != nil || got.Description != card.Summary || string(got.InputSchema) != `{"type":"object"}` {
					t.Errorf("%s: %s, %v", card.ID, got.JSON, err)
				}
			}
		})
	}
}

func TestLoadingAfterCloseIsNotCalledDamage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tools.crib")
	if err := os.WriteFile(path, packCards(t, bundle.Contents{}, numberedCards(1)...), 0o600); err != nil {
		t.Fatal(err)
	}
	b, err := index.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := b.Close(); err != nil {
		t.Fatal(err)
	}
	if err := b.Verify(); !errors.Is(err, fs.ErrClosed) || errors.Is(err, index.ErrCorrupt) {
		t.Errorf("got %v", err)
	}
}

func TestAlteredBundlesAreRefused(t *testing.T) {
	data := packCards(t, bundle.Contents{Roles: map[string][]string{"clerk": {"a"}}}, numberedCards(20)...)
	edit := func(name, old, replacement string) func(zipMembers) {
		return func(m zipMembers) { m.replace(t, name, old, replacement) }
	}
	resealed := func(change func(zipMembers)) func(zipMembers) {
		return func(m zipMembers) { change(m); m.reseal() }
	}
	for name, test := range map[string]struct {
		change func(zipMembers)
		want   error
	}{
		"a card":             {edit("cards.json", `"read"`, `"reed"`), index.ErrCorrupt},
		"a role":             {edit("manifest.json", `"a"`, `"b"`), index.ErrCorrupt},
		"postings":           {edit("search/postings.bin", "crate", "grate"), index.ErrCorrupt},
		"a longer block":     {edit("definitions/0.jsonl", "Weighs", "Destroys"), index.ErrCorrupt},
		"no manifest":        {func(m zipMembers) { delete(m, "manifest.json") }, index.ErrCorrupt},
		"no cards":           {func(m zipMembers) { delete(m, "cards.json") }, index.ErrCorrupt},
		"a missing block":    {func(m zipMembers) { delete(m, "definitions/1.jsonl") }, index.ErrCorrupt},
		"an extra member":    {func(m zipMembers) { m["notes.txt"] = "hello" }, index.ErrCorrupt},
		"no digest":          {edit("manifest.json", `"digest"`, `"digests"`), index.ErrCorrupt},
		"a newer format":     {func(m zipMembers) { m["manifest.json"] = `{"format":99,"tools":"elsewhere"}` }, index.ErrNewerFormat},
		"format 0":           {resealed(edit("manifest.json", `"format": 1`, `"format": 0`)), index.ErrCorrupt},
		"too few cards":      {resealed(edit("manifest.json", `"tools": 20`, `"tools": 21`)), index.ErrCorrupt},
		"too many cards":     {resealed(edit("manifest.json", `"tools": 20`, `"tools": 19`)), index.ErrCorrupt},
		"one ID twice":       {resealed(edit("cards.json", "crate_001", "crate_000")), index.ErrCorrupt},
		"a negative cost":    {resealed(edit("cards.json", `"tokens":100`, `"tokens":-1`)), index.ErrCorrupt},
		"scopes given twice": {resealed(edit("cards.json", `"tokens"`, `"scopes":["a"],"scopes":[],"tokens"`)), index.ErrCorrupt},
		"no routes":          {resealed(edit("manifest.json", `"routes"`, `"roads"`)), index.ErrCorrupt},
		"an unknown field":   {resealed(edit("cards.json", `"tokens"`, `"colour":"red","tokens"`)), nil},
		"an unknown member":  {resealed(func(m zipMembers) { m["notes.txt"] = "hello" }), nil},
	} {
		t.Run(name, func(t *testing.T) {
			members := unzipMembers(t, data)
			test.change(members)
			b, err := index.OpenBytes(members.zip(t, zip.Deflate))
			if !errors.Is(err, test.want) || (b == nil) != (test.want != nil) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
	if _, err := index.OpenBytes(unzipMembers(t, data).zip(t, zip.Store, "cards.json")); !errors.Is(err, index.ErrCorrupt) {
		t.Errorf("a member twice: got %v", err)
	}
}

func TestAnAlteredDefinitionFailsAlone(t *testing.T) {
	members := unzipMembers(t, packCards(t, bundle.Contents{}, numberedCards(3)...))
	members.replace(t, "definitions/0.jsonl", "Weighs crate number 1", "Steals crate number 1")
	b := mustOpen(t, members.zip(t, zip.Deflate))
	for id, want := range map[string]error{"depot/crate_000": nil, "depot/crate_001": index.ErrCorrupt, "depot/crate_002": nil} {
		if _, err := b.Unrestricted().Load(id); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", id, err, want)
		}
	}
	if all, err := b.Unrestricted().LoadAll(); all != nil || !errors.Is(err, index.ErrCorrupt) {
		t.Errorf("LoadAll gave %d definitions and %v", len(all), err)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	data := packCards(t, bundle.Contents{}, numberedCards(3)...)
	for n := range data {
		if _, err := index.OpenBytes(data[:n]); !errors.Is(err, index.ErrCorrupt) {
			t.Fatalf("the first %d bytes: got %v", n, err)
		}
	}
}

// Some bytes of a zip, such as dates, mean nothing. A change to any other must be noticed.
func TestNoFlippedByteChangesTheCatalog(t *testing.T) {
	data := packCards(t, bundle.Contents{}, numberedCards(3)...)
	want, err := mustOpen(t, data).Unrestricted().LoadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		var got []index.Definition
		b, err := index.OpenBytes(flipped)
		if err == nil {
			got, err = b.Unrestricted().LoadAll()
		}
		if err == nil && !reflect.DeepEqual(got, want) || err != nil && !isRefusal(err) {
			t.Fatalf("byte %d: got %v, %v", i, got, err)
		}
	}
}

func isRefusal(err error) bool {
	return errors.Is(err, index.ErrCorrupt) || errors.Is(err, index.ErrTooLarge) || errors.Is(err, index.ErrNewerFormat)
}

func TestSizeLimits(t *testing.T) {
	data := packCards(t, bundle.Contents{}, numberedCards(3)...)
	padded := func(sizes ...int) []byte {
		members := unzipMembers(t, data)
		for i, size := range sizes {
			members[strings.Repeat("x", i+1)] = strings.Repeat(" ", size)
		}
		members.reseal()
		return members.zip(t, zip.Deflate)
	}
	for name, test := range map[string]struct {
		data  []byte
		limit int
		want  error
	}{
		"the file":         {data, len(data) - 1, index.ErrTooLarge},
		"one member":       {padded(100_001), 100_000, index.ErrTooLarge},
		"members together": {padded(60_000, 60_000), 100_000, index.ErrTooLarge},
		"within the limit": {padded(60_000), 100_000, nil},
	} {
		files := streamFS{fstest.MapFS{"tools.crib": {Data: test.data}}}
		if _, err := index.OpenFS(files, "tools.crib", index.WithMaxSize(int64(test.limit))); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestPinnedDigest(t *testing.T) {
	data := packCards(t, bundle.Contents{}, numberedCards(3)...)
	digest := mustOpen(t, data).Digest()
	members := unzipMembers(t, data)
	members.replace(t, "cards.json", "Weighs", "Steals")
	members.reseal()
	for name, test := range map[string]struct {
		data   []byte
		digest string
		want   error
	}{
		"read from a file":     {data, digest + "\r\n", nil},
		"bare capitals":        {data, strings.ToUpper(strings.TrimPrefix(digest, "sha256:")), nil},
		"a prefix":             {data, digest[:20], index.ErrDigestMismatch},
		"an unset variable":    {data, "", index.ErrDigestMismatch},
		"altered and resealed": {members.zip(t, zip.Deflate), digest, index.ErrDigestMismatch},
	} {
		if _, err := index.OpenBytes(test.data, index.WithDigest(test.digest)); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestLargeCardsAreStoredAndStillVerified(t *testing.T) {
	cards := numberedCards(1000)
	for i := range cards {
		cards[i].Parameters = strings.Repeat(`"重"`, 500) + cards[i].ID
	}
	data := packCards(t, bundle.Contents{}, cards...)
	opened := mustOpen(t, data).Unrestricted().Cards()
	for i, card := range cards {
		if opened[i].Parameters != card.Parameters {
			t.Fatalf("%s has another's parameters", card.ID)
		}
	}
	at := bytes.Index(data, []byte("Weighs crate number 999."))
	if at < 0 {
		t.Fatal("the cards are compressed")
	}
	data[at] = 'w'
	if _, err := index.OpenBytes(data); !errors.Is(err, index.ErrCorrupt) {
		t.Errorf("an altered card gives %v", err)
	}
}
