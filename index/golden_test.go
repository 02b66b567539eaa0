package index_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/engine/crib"
)

var newGolden = flag.Bool("new-golden", false, "write the golden bundle of a format that has not been released")

func goldenPath(format int, extension string) string {
	return fmt.Sprintf("testdata/format-%d.%s", format, extension)
}

func readTestFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// describeBundle returns all that a reader gets from a bundle, apart from searches.
func describeBundle(t *testing.T, b *index.Bundle) []byte {
	type tool struct {
		Card       index.Card      `json:"card"`
		Definition json.RawMessage `json:"definition"`
		Whole      json.RawMessage `json:"whole,omitempty"`
	}
	definitions, err := b.Unrestricted().LoadAll()
	if err != nil {
		t.Fatal(err)
	}
	var tools []tool
	for _, definition := range definitions {
		if !definition.RestrictsArguments() {
			definition.Whole = nil
		}
		tools = append(tools, tool{definition.Card, definition.JSON, definition.Whole})
	}
	text, err := json.MarshalIndent(map[string]any{
		"digest": b.Digest(), "format": b.FormatVersion(), "catalog_version": b.CatalogVersion(), "routes": b.Routes(), "roles": b.Roles(), "tools": tools,
	}, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return append(text, '\n')
}

// A golden bundle is never rebuilt once its format is released: runtimes hold bundles like it.
func TestEveryFormatStillOpens(t *testing.T) {
	if *newGolden {
		const nested = "  - {name: order_find, inputSchema: {properties: {filter: {properties: {shop_id: {}, status: {}}}}}}\n"
		data := buildShop(t, append(readTestFile(t, "testdata/shop.yaml"), nested...), readTestFile(t, goldenPath(crib.Format, "yaml")),
			bundle.Options{CatalogVersion: "1.4.0", Embedder: letterCounter{}})
		for extension, content := range map[string][]byte{"crib": data, "json": describeBundle(t, mustOpen(t, data))} {
			if err := os.WriteFile(goldenPath(crib.Format, extension), content, 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	for format := 1; format <= crib.Format; format++ {
		for _, embedder := range []index.Embedder{nil, letterCounter{}} {
			b, err := index.OpenBytes(readTestFile(t, goldenPath(format, "crib")), index.WithEmbedder(embedder))
			if err != nil {
				t.Fatalf("format %d: %v", format, err)
			}
			if got := describeBundle(t, b); !bytes.Equal(got, readTestFile(t, goldenPath(format, "json"))) {
				t.Errorf("format %d reads as:\n%s", format, got)
			}
			for query, want := range map[string]string{"cancelling": "shop/order_cancel", "where is my package": "shop/parcel_track", "退款": "shop/refund_create"} {
				answer, err := b.Unrestricted().Search(query, index.SearchOptions{})
				if err != nil || len(answer.Results) == 0 || answer.Results[0].ID != want {
					t.Errorf("format %d, %q: got %+v, %v", format, query, answer.Results, err)
				}
			}
		}
	}
}

// Whatever the compressor does, the same contents keep the digest that a runtime has pinned.
func TestTheWriterKeepsTheGoldenDigest(t *testing.T) {
	data := readTestFile(t, goldenPath(crib.Format, "crib"))
	golden := mustOpen(t, data)
	contents := bundle.Contents{
		CatalogVersion: golden.CatalogVersion(), CardEdition: crib.CardEdition, Approver: golden.Approver(),
		Routes: golden.Routes(), Roles: golden.Roles(), Search: map[string][]byte{},
	}
	definitions, err := golden.Unrestricted().LoadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, definition := range definitions {
		contents.Tools = append(contents.Tools, bundle.Entry{
			Card: definition.Card, Definition: definition.JSON, Whole: definition.Whole,
		})
	}
	for name, text := range unzipMembers(t, data) {
		if strings.HasPrefix(name, "search/") {
			contents.Search[name] = []byte(text)
		}
	}
	if archive, err := bundle.Seal(contents); err != nil || archive.Digest != golden.Digest() {
		t.Errorf("the digest is no longer %s (error: %v)", golden.Digest(), err)
	}
}
