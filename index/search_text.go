package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/engine/rank"
)

// The part that a sentence encoder has in a score, for a query in a language that it reads, and for one that it
// sees only as the English of its words.
const (
	meaningShare    = 0.7
	translatedShare = 0.2
)

// exactShare is how much of a query a tool must hold to be an exact match.
const exactShare = 0.85

// textScores is how well each tool's text matches a query, by place.
type textScores struct {
	query *rank.Query
	// own is each tool's score by words, and words that with what it gains from its service.
	own, words []float64
	// cosines is nil in a search by words alone, and total is then words.
	cosines []float64
	total   []float64
	// understood says that a sentence encoder has read the query in its own words.
	understood bool
}

// scoreText embeds the query as it was typed, and looks up the words of expanded, which may have more.
func (s *Surface) scoreText(query, expanded string) (textScores, error) {
	text := textScores{query: s.prepared().view.Query(expanded)}
	text.own = text.query.Scores()
	if text.words = text.own; len(s.search.serviceEnds) > 1 {
		text.words = text.query.Zeros()
		addServices(text.words, text.own, s.search.serviceEnds)
	}
	text.total = text.words
	data := &s.bundle.search
	if data.embedder == nil {
		return text, nil
	}
	traits, gist, foreign := TraitsOf(data.embedder), rank.Gist(query), 0.0
	if !traits.Chinese {
		foreign = text.query.ChineseShare()
	}
	asked := gist
	if traits.Sentences {
		asked = traits.QueryPrompt + rank.Readable(query, traits.Chinese)
	}
	// Any text has a vector, and nonsense lies as near to some tool as a fair paraphrase does.
	if judge, ok := data.embedder.(interface{ Knows(string) bool }); ok && !slices.ContainsFunc(strings.Fields(gist), judge.Knows) {
		asked = ""
	}
	vector, err := data.embedder.Embed(asked)
	if err != nil {
		return textScores{}, fmt.Errorf("embedding the query: %w", err)
	}
	if text.cosines, err = data.vectors.Similarities(vector, s.positions); err != nil {
		return textScores{}, err
	}
	if !traits.Sentences {
		text.total = rank.FuseStatic(text.words, text.cosines)
		return text, nil
	}
	text.total = rank.Fuse(text.words, text.cosines, meaningShare+float64(foreign*(translatedShare-meaningShare)))
	text.understood = asked != "" && foreign < 0.5
	text.keepExactMatch()
	return text, nil
}

// keepExactMatch keeps the best tool by words in front if it has every word of the query. An encoder has no meaning
// for a rare term or a product's name, and would put tools that merely sound alike before it.
func (t *textScores) keepExactMatch() {
	if len(t.words) == 0 {
		return
	}
	leader := slices.Index(t.words, slices.Max(t.words))
	e := t.query.Evidence(leader)
	if e.Asked > 0 && e.Held >= exactShare*e.Asked {
		t.total[leader] = slices.Max(t.total) + 2*scoreStep
	}
}
