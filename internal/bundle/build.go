package bundle

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/parallel"
	"github.com/toolcrib/toolcrib/internal/term"
)

// Options are the choices of one build.
type Options struct {
	CatalogVersion string
	// Slim stores input schemas that accept the same values in fewer tokens.
	Slim bool
	// Require names the governance that every tool must have.
	Require []string
	// Embedder, if not nil, adds vectors for search by meaning.
	Embedder index.Embedder
	// Progress may be nil.
	Progress *term.Progress
}

// Build turns a catalog into the contents of a bundle. It refuses only a catalog that would make the bundle wrong.
func Build(c *catalog.Catalog, options Options) (Contents, error) {
	tools := sortedByID(c.Tools)
	if err := refusal(faults(c, tools)); err != nil {
		return Contents{}, err
	}
	contents := Contents{CatalogVersion: options.CatalogVersion, Slim: options.Slim, Routes: c.Routes, Roles: c.Roles}
	options.Progress.Step("making cards", len(tools))
	maker := newEntryMaker(c, options.Slim)
	contents.Tools = parallel.Map(tools, func(tool *catalog.Tool) Entry {
		defer options.Progress.Add(1)
		return maker.entry(tool)
	})
	cards := contents.Cards()
	if err := refusal(unmetRequirements(tools, cards, options.Require)); err != nil {
		return Contents{}, err
	}
	if options.Embedder != nil {
		contents.Model = options.Embedder.Model()
	}
	var err error
	contents.Search, err = searchData(tools, cards, options.Embedder, options.Progress)
	return contents, err
}

// Cards returns the card of each tool, sorted by ID.
func (c Contents) Cards() []index.Card {
	cards := make([]index.Card, len(c.Tools))
	for i := range c.Tools {
		cards[i] = c.Tools[i].Card
	}
	return cards
}

func sortedByID(tools []*catalog.Tool) []*catalog.Tool {
	return slices.SortedStableFunc(slices.Values(tools), func(a, b *catalog.Tool) int { return strings.Compare(a.ID, b.ID) })
}
