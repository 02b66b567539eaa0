package index_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/engine/rank"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

func compactJSON(tb testing.TB, text []byte) []byte {
	tb.Helper()
	node, err := document.ParseValue("tool.json", text)
	if err != nil {
		tb.Fatal(err)
	}
	return node.AppendJSON(nil)
}

// packCards makes a bundle straight from cards, with each summary as its tool's description.
// A card is a read of 100 tokens that needs no approval, unless it says otherwise.
func packCards(tb testing.TB, contents bundle.Contents, cards ...index.Card) []byte {
	tb.Helper()
	var postings rank.Builder
	for _, card := range slices.SortedFunc(slices.Values(cards), func(a, b index.Card) int { return strings.Compare(a.ID, b.ID) }) {
		card.Effect, card.Approval = cmp.Or(card.Effect, index.EffectRead), cmp.Or(card.Approval, index.ApprovalNone)
		card.Tokens, card.Domain = cmp.Or(card.Tokens, 100), cmp.Or(card.Domain, card.Server())
		definition, err := json.Marshal(index.Tool{Name: card.Name(), Description: card.Summary, InputSchema: []byte(`{"type":"object"}`)})
		if err != nil {
			tb.Fatal(err)
		}
		contents.Tools = append(contents.Tools, bundle.Entry{Card: card, Definition: compactJSON(tb, definition)})
		postings.Add(&rank.Document{rank.Name: {card.Name()}, rank.Description: {card.Summary}})
	}
	contents.Search = map[string][]byte{rank.PostingsMember: postings.Bytes()}
	data, err := bundle.Pack(contents)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// numberedCards returns n cards that sort in the order of their numbers.
func numberedCards(n int) []index.Card {
	cards := make([]index.Card, n)
	for i := range cards {
		cards[i] = index.Card{ID: fmt.Sprintf("depot/crate_%03d", i), Summary: fmt.Sprintf("Weighs crate number %d.", i)}
	}
	return cards
}

func mustOpen(tb testing.TB, data []byte) *index.Bundle {
	tb.Helper()
	b, err := index.OpenBytes(data)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func mustSurface(tb testing.TB, b *index.Bundle, caller index.Caller) *index.Surface {
	tb.Helper()
	surface, err := b.Surface(caller)
	if err != nil {
		tb.Fatal(err)
	}
	return surface
}

func idsOf(cards []index.Card) string {
	ids := make([]string, len(cards))
	for i, card := range cards {
		ids[i] = card.ID
	}
	return strings.Join(ids, " ")
}

// zipMembers is an unpacked bundle, by member name.
type zipMembers map[string]string

func unzipMembers(tb testing.TB, data []byte) zipMembers {
	tb.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		tb.Fatal(err)
	}
	members := zipMembers{}
	for _, file := range archive.File {
		r, err := file.Open()
		if err != nil {
			tb.Fatal(err)
		}
		text, err := io.ReadAll(r)
		if err != nil {
			tb.Fatal(err)
		}
		members[file.Name] = string(text)
	}
	return members
}

// zip packs the members, and those named in again a second time, as another program would.
func (m zipMembers) zip(tb testing.TB, method uint16, again ...string) []byte {
	tb.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range append(slices.Sorted(maps.Keys(m)), again...) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err != nil {
			tb.Fatal(err)
		}
		if _, err := io.WriteString(w, m[name]); err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

// replace changes the first old in a member, which must be there.
func (m zipMembers) replace(tb testing.TB, name, old, replacement string) {
	tb.Helper()
	if !strings.Contains(m[name], old) {
		tb.Fatalf("%s has no %q", name, old)
	}
	m[name] = strings.Replace(m[name], old, replacement, 1)
}

// reseal brings the sizes, checksums and digest up to date, by the specification and not by the product's code.
// A manifest that is no JSON object is left alone.
func (m zipMembers) reseal() {
	var manifest map[string]any
	if json.Unmarshal([]byte(m["manifest.json"]), &manifest) != nil || manifest == nil {
		return
	}
	sum := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	type seal struct {
		Size   int    `json:"size"`
		SHA256 string `json:"sha256"`
	}
	members, blocks := map[string]seal{}, []seal{}
	for name, text := range m {
		if name != "manifest.json" && !strings.HasPrefix(name, "definitions/") {
			members[name] = seal{len(text), sum(text)}
		}
	}
	for {
		text, ok := m[fmt.Sprintf("definitions/%d.jsonl", len(blocks))]
		if !ok {
			break
		}
		first, _, _ := strings.Cut(text, "\n")
		blocks = append(blocks, seal{len(text), sum(first)})
	}
	blank := "sha256:" + strings.Repeat("0", 64)
	manifest["members"], manifest["definitions"], manifest["digest"] = members, blocks, blank
	text, _ := json.Marshal(manifest) // it came from JSON
	m["manifest.json"] = strings.Replace(string(text), blank, "sha256:"+sum(string(text)), 1)
}

// buildShop builds a bundle as `toolcrib index build` would, from the manifest of a server called shop and a config.
func buildShop(tb testing.TB, manifest, settings []byte, options bundle.Options) []byte {
	tb.Helper()
	check := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	parsed, err := config.Parse(catalogtest.File(tb, config.FileName, string(settings)))
	check(err)
	server := catalogtest.Server(tb, "shop", string(manifest))
	contents, err := bundle.Build(parsed.Catalog([]*catalog.Server{server}), options)
	check(err)
	data, err := bundle.Pack(contents)
	check(err)
	return data
}

// letterCounter is an embedder by which texts are alike when their letters are.
type letterCounter struct{}

func (letterCounter) Model() index.Model {
	return index.Model{Name: "letters", Digest: "sha256:" + strings.Repeat("1", 64)}
}

func (letterCounter) Embed(text string) ([]float32, error) {
	vector := make([]float32, 32)
	for _, letter := range text {
		vector[letter%32]++
	}
	return vector, nil
}
