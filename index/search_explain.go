package index

import "slices"

// Explanation says how a result got its score.
type Explanation struct {
	// Named is set when the whole query is the tool's "id", its "name", another "spelling" of
	// either, or a "typo" for one, or when the query has a "mention" of one. Such a tool is lifted above all others.
	Named string `json:"named,omitempty"`
	// Terms are the query's terms that the tool holds.
	Terms []TermMatch `json:"terms"`
	// NameBonus grows with the share of the tool's name that the query holds.
	NameBonus float64 `json:"name_bonus"`
	// ServiceBonus grows with how well the other tools of its server match.
	ServiceBonus float64 `json:"service_bonus"`
	// Allowance makes up for a tool's having no examples, where others have some.
	Allowance float64 `json:"allowance,omitzero"`
	// Words is the sum of the terms' scores, the two bonuses and the allowance.
	Words float64 `json:"words"`
	// Similarity is the cosine between the query's vector and the tool's, in a search by meaning.
	Similarity *float64 `json:"similarity,omitempty"`
	// Text is the score before signals: Words, or its fusion with Similarity.
	Text    float64  `json:"text"`
	Signals []Signal `json:"signals"`
}

// TermMatch is one term's part in a score.
type TermMatch struct {
	// Term is a word's stem, or one or two CJK characters.
	Term string `json:"term"`
	// Typed is the query's word, when Term only stands in for it. Relation then says how:
	// "synonym", "translation", "related", "prefix" or "typo".
	Typed    string `json:"typed,omitempty"`
	Relation string `json:"relation,omitempty"`
	// Fields are the parts of the tool that hold the term.
	Fields []string `json:"fields"`
	Score  float64  `json:"score"`
}

func (r *search) explain(results []candidate) []*Explanation {
	places := make([]int, len(results))
	for i, result := range results {
		places[i] = result.place
	}
	explanations := make([]*Explanation, len(results))
	for i, matches := range r.text.query.Explain(places) {
		place := places[i]
		e := &Explanation{
			Named:   r.named[place].String(),
			Terms:   make([]TermMatch, len(matches)),
			Words:   roundScore(r.text.words.at(place)),
			Text:    roundScore(r.text.at(place)),
			Signals: slices.AppendSeq([]Signal{}, r.signals(place)),
		}
		bonus := r.text.words.own[place]
		if bonus > 0 {
			bonus -= r.text.query.Allowance(place)
			e.Allowance = roundScore(r.text.query.Allowance(place))
		}
		for j, match := range matches {
			bonus -= match.Score
			e.Terms[j] = TermMatch{
				Term: match.Term, Typed: match.Typed, Relation: string(match.Relation), Score: roundScore(match.Score),
			}
			for _, field := range match.Fields {
				e.Terms[j].Fields = append(e.Terms[j].Fields, field.String())
			}
		}
		e.NameBonus = roundScore(max(bonus, 0))
		e.ServiceBonus = roundScore(r.text.words.at(place) - r.text.words.own[place])
		if r.text.cosines != nil {
			e.Similarity = new(roundScore(r.text.cosines[place]))
		}
		explanations[i] = e
	}
	return explanations
}
