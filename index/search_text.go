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
	words wordScores
	// cosines is nil in a search by words alone, and so is fused, which joins them with the scores by words.
	cosines, fused []float64
	// understood says that a sentence encoder has read the query in its own words.
	understood bool
}

// scoreText embeds the query as it was typed, and looks up the words of expanded, which may have more.
func (s *Surface) scoreText(query, expanded string) (textScores, error) {
	text := textScores{query: s.prepared().view.Query(expanded)}
	text.words = newWordScores(text.query, s.search.serviceEnds)
	data := &s.bundle.search
	if data.embedder == nil {
		return text, nil
	}
	traits := TraitsOf(data.embedder)
	gist := rank.Gist(query)
	foreign := 0.0
	if !traits.Chinese {
		foreign = text.query.ChineseShare()
	}
	asked := gist
	if traits.Sentences {
		asked = traits.QueryPrompt + rank.Readable(query, traits.Chinese)
	}
	// Any text has a vector, and nonsense lies as near to some tool as a fair paraphrase does.
	judge, ok := data.embedder.(interface{ Knows(string) bool })
	if ok && !slices.ContainsFunc(strings.Fields(gist), judge.Knows) {
		asked = ""
	}
	vector, err := data.embedder.Embed(asked)
	if err != nil {
		return textScores{}, fmt.Errorf("embedding the query: %w", err)
	}
	text.cosines, err = data.vectors.Similarities(vector, s.positions)
	if err != nil {
		return textScores{}, err
	}
	s.search.view.EvenOutCosines(text.cosines)
	byWords := text.query.Zeros(s.Len())
	text.words.eachAbove(new(0.0), func(place int, score float64) { byWords[place] = score })
	if !traits.Sentences {
		text.fused = rank.FuseStatic(byWords, text.cosines)
		return text, nil
	}
	text.fused = rank.Fuse(byWords, text.cosines, meaningShare+float64(foreign*(translatedShare-meaningShare)))
	text.understood = asked != "" && foreign < 0.5
	text.keepExactMatch(byWords)
	return text, nil
}

// keepExactMatch keeps the best tool by words in front if it has every word of the query. An encoder has no meaning
// for a rare term or a product's name, and would put tools that merely sound alike before it.
func (t *textScores) keepExactMatch(byWords []float64) {
	if len(byWords) == 0 {
		return
	}
	leader := slices.Index(byWords, slices.Max(byWords))
	e := t.query.Evidence(leader)
	if e.Asked > 0 && e.Held >= exactShare*e.Asked {
		t.fused[leader] = slices.Max(t.fused) + 2*scoreStep
	}
}

// at returns the score of the tool at a place, before any signal.
func (t *textScores) at(place int) float64 {
	if t.cosines != nil {
		return t.fused[place]
	}
	return t.words.at(place)
}

// highest returns the greatest result of at. There must be a tool.
func (t *textScores) highest() float64 {
	if t.cosines != nil {
		return slices.Max(t.fused)
	}
	return t.words.highest()
}

// eachAbove visits the tools whose score is above a cutoff, which the visits may raise.
func (t *textScores) eachAbove(cutoff *float64, visit func(place int, score float64)) {
	if t.cosines == nil {
		t.words.eachAbove(cutoff, visit)
		return
	}
	for place, score := range t.fused {
		if score > *cutoff {
			visit(place, score)
		}
	}
}
