// Package infer works out what a tool's own text implies: its effect with the evidence for it, its action, its domain
// and a one-line summary. Each result depends on one tool alone, so a hidden tool never changes a visible one's card.
package infer

import (
	"fmt"

	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/document"
	"github.com/toolcrib/toolcrib/internal/words"
)

// Inference is what a tool's name, description and parameters say that it does.
type Inference struct {
	// Effect is read, write, destructive or unknown.
	Effect index.Effect
	// Firm says that the evidence is strong enough to contradict what a server declares.
	Firm bool
	// Evidence is the best reason for Effect. It is empty if that is unknown.
	Evidence Evidence
	// Action is the tool's verb in English, such as "create", or "call" if it has none.
	Action string
}

// Evidence is a piece of a tool's definition.
type Evidence struct {
	// Where is "the name", "the description" or "the parameter x".
	Where string
	Quote string
	Node  *document.Node
}

// String gives the evidence as a clause: the name says "delete".
func (e Evidence) String() string {
	if e.Where == "" {
		return "nothing in the name, description or parameters says what it does"
	}
	return fmt.Sprintf("%s says %q", e.Where, e.Quote)
}

// Tool reads one tool, never its annotations. teamVerbs is the catalog's Verbs, and may be nil.
func Tool(t *catalog.Tool, teamVerbs map[string]index.Effect) Inference {
	found := Inference{Effect: index.EffectUnknown, Action: "call"}
	for _, field := range [...]struct{ key, text string }{{"name", t.Name}, {"description", firstSentence(t.Description)}} {
		for word := range words.All(field.text) {
			verb, known := LookupVerb(word)
			if effect, own := teamVerbs[word]; own {
				verb, known = Verb{Base: word, Effect: effect}, true
			}
			if known && verb.Effect != index.EffectUnknown {
				return Inference{verb.Effect, !verb.Noun, Evidence{"the " + field.key, word, t.At(field.key)}, verb.Base}
			}
		}
	}
	return found
}

func firstSentence(text string) string {
	for sentence := range Sentences(text) {
		return sentence
	}
	return ""
}

// Domain returns the subject area of a tool, such as "order".
func Domain(t *catalog.Tool) string {
	for word := range words.All(t.Name) {
		if _, isVerb := LookupVerb(word); !isVerb && !words.IsStop(word) {
			return word
		}
	}
	return t.Server.Name
}
