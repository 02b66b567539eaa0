package bundle

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/engine/crib"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// Options are the choices of one build.
type Options struct {
	CatalogVersion string
	// Slim stores input schemas that accept the same values in fewer tokens.
	Slim bool
	// TokenModel is how the cards count, by default o200k.
	TokenModel tokencount.Model
	// Require names the governance that every tool must have.
	Require []string
	// Embedder, if not nil, adds vectors for search by meaning.
	Embedder index.Embedder
	// Previous is the path of an earlier build, whose vectors are kept where they still hold. It need not exist.
	Previous string
	// Progress may be nil.
	Progress *term.Progress
}

// Build turns a catalog into the contents of a bundle. It refuses only a catalog that would make the bundle wrong.
func Build(c *catalog.Catalog, options Options) (Contents, error) {
	tools := sortedByID(c.Tools)
	if err := refusal(faults(c, tools)); err != nil {
		return Contents{}, err
	}
	contents := Contents{
		CatalogVersion: options.CatalogVersion, Slim: options.Slim, CardEdition: crib.CardEdition,
		Approver: c.Approver, Routes: c.Routes, Roles: c.Roles,
	}
	if options.TokenModel != tokencount.O200k {
		contents.TokenModel = string(options.TokenModel)
	}
	options.Progress.Step("making cards", len(tools))
	maker := newCardMaker(c)
	cards := parallel.Map(tools, func(tool *catalog.Tool) index.Card {
		defer options.Progress.Add(1)
		return maker.card(tool)
	})
	offered, unfit := offeredTools(tools, cards)
	if err := refusal(append(unfit, unmetRequirements(tools, cards, options.Require)...)); err != nil {
		return Contents{}, err
	}
	if options.Embedder != nil {
		contents.Model = options.Embedder.Model()
	}

	// Postings are gathered on one core, so the definitions are priced on the others meanwhile.
	var searchErr error
	var indexing sync.WaitGroup
	indexing.Go(func() { contents.Search, searchErr = searchData(offered, cards, options) })
	contents.Tools = make([]Entry, len(tools))
	parallel.For(len(tools), func(i int) { contents.Tools[i] = newEntry(tools[i], offered[i], cards[i], options) })
	indexing.Wait()
	return contents, searchErr
}

// newEntry completes a card with what follows from the definition's bytes.
func newEntry(tool, offered *catalog.Tool, card index.Card, options Options) Entry {
	shown := stored(offered, options.Slim)
	card.Tokens, card.Hash = options.TokenModel.Count(tokencount.DefinitionIn(shown)), tool.Hash()
	entry := Entry{Card: card, Definition: shown}
	if card.RestrictsArguments() {
		entry.Whole = stored(tool, options.Slim)
	}
	return entry
}

func stored(tool *catalog.Tool, slim bool) *document.Node {
	definition := tool.Definition
	if slim {
		if slimmed := tokencount.Slim(tokencount.DefinitionIn(definition)).InputSchema; slimmed != tool.InputSchema {
			definition = definition.Clone()
			definition.Set("inputSchema", slimmed)
		}
	}
	return definition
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
