package bundle

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/engine/crib"
	"github.com/toolcrib/toolcrib/internal/engine/rank"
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
	if options.Embedder != nil {
		contents.Model = options.Embedder.Model()
	}
	options.Progress.Step("making cards", len(tools))
	b := &builder{options: options, maker: newCardMaker(c), search: newSearchBuilder(options)}
	b.entries = make([]Entry, 0, len(tools))
	catalog.InTurn(inOrderOfIDs(c.Servers), func(turn catalog.Turn) {
		for some := range slices.Chunk(sortedByID(turn.Tools), toolsAtOnce) {
			b.add(some)
		}
	})
	b.search.wait()
	err := cmp.Or(c.Err(), refusal(append(b.unfit, b.unmet...)))
	if err != nil {
		return Contents{}, err
	}
	contents.Tools = b.entries
	contents.headerWarnings = b.headerWarnings
	contents.Search, err = b.search.members()
	return contents, err
}

// toolsAtOnce is how many cards are made while the words of the tools before them are indexed.
const toolsAtOnce = 512

// A builder takes tools in order of ID, and keeps no part of their trees.
type builder struct {
	options Options
	maker   *cardMaker
	search  *searchBuilder
	entries []Entry
	// unfit holds the faults of restricted arguments, and unmet those of the governance that is required.
	unfit, unmet   []error
	headerWarnings []string
}

func (b *builder) add(tools []*catalog.Tool) {
	documents := make([]rank.Document, len(tools))
	for i, made := range parallel.Map(tools, b.makeTool) {
		documents[i] = made.document
		b.entries = append(b.entries, made.entry)
		b.unfit = append(b.unfit, made.unfit...)
		b.unmet = append(b.unmet, made.unmet...)
		if made.headerWarning != "" {
			b.headerWarnings = append(b.headerWarnings, made.headerWarning)
		}
	}
	b.search.add(documents)
}

// madeTool is all that a build takes from one tool.
type madeTool struct {
	entry         Entry
	document      rank.Document
	unfit, unmet  []error
	headerWarning string
}

func (b *builder) makeTool(tool *catalog.Tool) madeTool {
	defer b.options.Progress.Add(1)
	tools := []*catalog.Tool{tool}
	cards := []index.Card{b.maker.card(tool)}
	offered, unfit := offeredTools(tools, cards)
	return madeTool{
		entry:         newEntry(tool, offered[0], cards[0], b.options),
		document:      searchDocument(offered[0], &cards[0]),
		unfit:         unfit,
		unmet:         unmetRequirements(tools, cards, b.options.Require),
		headerWarning: headerWarning(tool),
	}
}

// inOrderOfIDs sorts servers as their tools' IDs are sorted.
func inOrderOfIDs(servers []*catalog.Server) []*catalog.Server {
	byPrefix := func(a, b *catalog.Server) int { return strings.Compare(a.Name+"/", b.Name+"/") }
	return slices.SortedStableFunc(slices.Values(servers), byPrefix)
}

// newEntry completes a card with what follows from the definition's bytes.
func newEntry(tool, offered *catalog.Tool, card index.Card, options Options) Entry {
	shown := stored(offered, options.Slim)
	card.Tokens = options.TokenModel.Count(tokencount.DefinitionIn(shown))
	card.Hash = tool.Hash()
	entry := Entry{Card: card, Definition: compact(shown)}
	if card.RestrictsArguments() {
		entry.Whole = compact(stored(tool, options.Slim))
	}
	return entry
}

func compact(definition *document.Node) []byte {
	return document.WithBuffer(definition.AppendJSON, bytes.Clone)
}

func stored(tool *catalog.Tool, slim bool) *document.Node {
	definition := tool.Definition
	if slim {
		slimmed := tokencount.Slim(tokencount.DefinitionIn(definition)).InputSchema
		if slimmed != tool.InputSchema {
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
	return slices.SortedStableFunc(slices.Values(tools), func(a, b *catalog.Tool) int {
		return strings.Compare(a.ID, b.ID)
	})
}
