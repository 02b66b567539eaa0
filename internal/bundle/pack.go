// Package bundle turns a catalog into cards and a bundle.
package bundle

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/engine/crib"
)

// Contents is everything that a bundle holds.
type Contents struct {
	CatalogVersion string
	Slim           bool
	CardEdition    int
	// TokenModel is how the cards count, or "" for o200k.
	TokenModel string
	Approver   index.ApproverScope
	Routes     map[string]index.Route
	Roles      map[string][]string
	// Tools are sorted by ID.
	Tools []Entry
	// Search holds the members under search/, by their full names.
	Search map[string][]byte
	// Model is the one that made the vectors in Search, if it has any.
	Model index.Model

	// headerWarnings are found while each tool has its schema.
	headerWarnings []string
}

// Entry is one tool.
type Entry struct {
	Card index.Card
	// Definition is compact JSON.
	Definition []byte
	// Whole is the definition with the parameters that the model does not see, if the card restricts its arguments.
	Whole []byte
}

// appendLine writes the entry's line of a block of definitions.
func (e *Entry) appendLine(dst []byte) []byte {
	if !e.Card.RestrictsArguments() {
		return append(dst, e.Definition...)
	}
	return fmt.Appendf(dst, "[%s,%s]", e.Definition, e.Whole)
}

// Seal packs the definitions and computes the digest of the contents.
func Seal(contents Contents) (*crib.Archive, error) {
	cards, err := encodeCards(contents.Tools)
	if err != nil {
		return nil, err
	}
	members := map[string][]byte{crib.CardsMember: cards}
	maps.Copy(members, contents.Search)
	// A reader of format 1 would ignore an approver and restricted arguments, so it must not open a bundle that has
	// them.
	format := 1
	if contents.Approver != "" || slices.ContainsFunc(contents.Tools, func(e Entry) bool {
		return e.Card.RestrictsArguments()
	}) {
		format = 2
	}
	// A reader of format 2 would take a path such as filter.shop_id for a name, and leave the nested parameter open.
	if slices.ContainsFunc(contents.Tools, restrictsNestedParameter) {
		format = 3
	}
	routes, err := json.Marshal(normalRoutes(contents.Routes), json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	header := crib.Header{
		CatalogVersion: contents.CatalogVersion, Slim: contents.Slim, CardEdition: contents.CardEdition,
		TokenModel: contents.TokenModel,
		Approver:   string(contents.Approver), Routes: routes, Roles: normalRoles(contents.Roles),
	}
	return crib.NewArchive(format, header, members, crib.Definitions{
		Count: len(contents.Tools), Append: func(dst []byte, i int) []byte { return contents.Tools[i].appendLine(dst) },
	})
}

// Pack returns the bytes of a bundle with these contents.
func Pack(contents Contents) ([]byte, error) {
	archive, err := Seal(contents)
	if err != nil {
		return nil, err
	}
	return archive.Bytes()
}

// encodeCards writes one card a line, so that line tools such as grep and diff work on the list.
func encodeCards(tools []Entry) ([]byte, error) {
	const usualCardBytes = 512
	text := bytes.NewBuffer(append(make([]byte, 0, usualCardBytes*len(tools)), '['))
	for i := range tools {
		card := &tools[i].Card
		if i > 0 {
			if card.ID <= tools[i-1].Card.ID {
				return nil, fmt.Errorf("%q is repeated or out of order", card.ID)
			}
			text.WriteByte(',')
		}
		text.WriteByte('\n')
		if err := json.MarshalWrite(text, card, jsontext.AllowInvalidUTF8(true), json.Deterministic(true)); err != nil {
			return nil, fmt.Errorf("%q: %w", card.ID, err)
		}
	}
	text.WriteString("\n]\n")
	return text.Bytes(), nil
}

// asSet sorts a list whose order means nothing, so that reordering it in the config keeps the digest.
func asSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

func normalRoutes(routes map[string]index.Route) map[string]index.Route {
	normal := make(map[string]index.Route, len(routes))
	for name, route := range routes {
		route.Allow = asSet(route.Allow)
		route.Deny = asSet(route.Deny)
		route.Pinned = asSet(route.Pinned)
		normal[name] = route
	}
	return normal
}

func normalRoles(roles map[string][]string) map[string][]string {
	normal := make(map[string][]string, len(roles))
	for name, scopes := range roles {
		normal[name] = asSet(scopes)
	}
	return normal
}
