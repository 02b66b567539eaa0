// Package reading parses what a tool's name and description say, in English or Chinese. Cards, effects and lint rules
// all start from this one reading, which looks at a single tool and never at its annotations.
//
// An act is a verb that has the tool for its subject, with the effect that its object gives it. The lead is the first
// act of a description, and the opening is the sentence that best says what the tool does.
package reading

import (
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A Vocabulary is the lexicon with a team's own verbs laid over it. The zero value is the lexicon alone.
type Vocabulary struct{ team map[string]policy.Effect }

// With returns the vocabulary of a catalog's Verbs, which may be nil.
func With(teamVerbs map[string]policy.Effect) Vocabulary {
	if len(teamVerbs) == 0 {
		return Vocabulary{}
	}
	team := make(map[string]policy.Effect, len(teamVerbs))
	for verb, effect := range teamVerbs {
		team[words.Simplified(verb)] = effect
	}
	return Vocabulary{team}
}

func (v Vocabulary) find(word string) (lexicon.Entry, bool) {
	if v.team == nil {
		return lexicon.Find(word)
	}
	for i, ending := range [...]string{"", "s", "es"} {
		base, ends := strings.CutSuffix(word, ending)
		effect, own := v.team[base]
		if own && ends {
			verb := &lexicon.Verb{
				Base: base, Action: base, Class: lexicon.Other, Effect: effect, Lasting: effect != read,
			}
			return lexicon.Entry{Verb: verb, Form: min(lexicon.Form(i), lexicon.ThirdPerson)}, true
		}
	}
	return lexicon.Find(word)
}

// A Tool is what one tool says.
type Tool struct {
	Source      *catalog.Tool
	Vocabulary  Vocabulary
	Name        Name
	Description Description
}

// Tool reads a tool's description, and its name in the light of that.
func (v Vocabulary) Tool(t *catalog.Tool) *Tool {
	description := v.Description(t.Description)
	return &Tool{Source: t, Vocabulary: v, Name: v.Name(t.Name, description.Lead), Description: description}
}
