package reading

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	read        = policy.EffectRead
	write       = policy.EffectWrite
	destructive = policy.EffectDestructive
	unknown     = policy.EffectUnknown
)

// An Act is one thing that a tool's text says the tool does. Its methods take nil for no act.
type Act struct {
	// Verb is nil if the evidence is no verb, such as a parameter's name.
	Verb   *lexicon.Verb
	Effect policy.Effect
	// Firm says that the evidence is strong enough to contradict what a server declares.
	Firm bool
	// ByObject says that the verb's object decided the effect.
	ByObject bool
	// InList says that the verb is one of three or more alternatives: "list, add or remove".
	InList bool
	// Transient says that only the session changes.
	Transient bool
	Evidence
}

// Reads reports whether the act only reads.
func (a *Act) Reads() bool { return a != nil && a.Effect == read }

// Changes reports whether the act writes or destroys.
func (a *Act) Changes() bool { return a != nil && (a.Effect == write || a.Effect == destructive) }

// SurelyReads is Reads on firm evidence.
func (a *Act) SurelyReads() bool { return a.Reads() && a.Firm }

// SurelyChanges is Changes on firm evidence.
func (a *Act) SurelyChanges() bool { return a.Changes() && a.Firm }

// Runs reports whether the verb is one like "run", whose object says what is done.
func (a *Act) Runs() bool { return a != nil && a.Verb != nil && a.Verb.Class == lexicon.Run }

// ByVerb reports whether the verb alone decided the effect.
func (a *Act) ByVerb() bool { return a.Verb.Effect != unknown && !a.ByObject }

// Lasts reports whether the act is a change to stored data, and cannot be mere talk of the tool's own output.
func (a *Act) Lasts() bool {
	if !a.Changes() || a.Verb == nil {
		return false
	}
	makesOrSends := a.Verb.Class == lexicon.Create || a.Verb.Class == lexicon.Send
	return a.Verb.Lasting || a.ByObject && a.Firm && makesOrSends
}

// Erases reports whether the act loses data, and does not just cancel, reset or take something off a list.
func (a *Act) Erases() bool {
	return a.Effect == destructive && (a.Verb == nil || a.Verb.Class != lexicon.Stop && a.Verb.Lasting)
}

// markList extends inList to the verb that opens each list. Two verbs are steps more often than choices: "find and
// delete".
func markList(acts []Act) []Act {
	for i := range acts {
		acts[i].InList = len(acts) > 2 && (acts[i].InList || i+1 < len(acts) && acts[i+1].InList)
	}
	return acts
}

// longestObject is the most tokens that are searched for the object of a verb.
const longestObject = 8

// objectOf returns the noun phrase after the verb at i, passing over other verbs in a list: "create or update a file".
func objectOf(tokens []token, i int) []token {
	start := i + 1
	for at(tokens, start).Is(lexicon.Conjunction|lexicon.Pause) &&
		(at(tokens, start+1).IsVerb() || at(tokens, start+1).Is(lexicon.Conjunction)) {
		start++
		if tokens[start].IsVerb() {
			start++
		}
	}
	end := start
	const ending = lexicon.Preposition | lexicon.Conjunction | lexicon.Pause | lexicon.Divider
	for end < len(tokens) && end < start+longestObject && !tokens[end].Is(ending) && !tokens[end].subordinates() {
		end++
	}
	return tokens[start:end]
}

// newAct judges a verb by its object. An English phrase is named by its last noun, so that is tried first.
func newAct(verb *lexicon.Verb, object []token) Act {
	a := Act{Verb: verb, Effect: verb.Effect, Firm: verb.Effect != unknown}
	if verb.Class == lexicon.Start || verb.Class == lexicon.Stop || transientVerbs.Has(verb.Base) {
		a.Transient = connectingVerbs.Has(verb.Base) || at(object, len(object)-1).Is(lexicon.Session)
		if at(object, len(object)-1).Is(lexicon.Overlay) {
			return Act{Verb: verb, Effect: write, ByObject: true}
		}
	}
	if len(verb.Senses) == 0 {
		return a
	}
	if verb.Effect != unknown {
		// "Create a search index" creates: only the head of the phrase can overrule a verb with a meaning of its own.
		object = object[max(0, len(object)-1):]
	}
	saysWrite := func(t token) bool { return writeLabels.Has(t.word) }
	if verb.Class == lexicon.Run && slices.ContainsFunc(object, saysWrite) {
		a.Effect, a.Firm, a.ByObject = write, true, true
		return a
	}
	for _, noun := range slices.Backward(object) {
		for _, s := range verb.Senses {
			if s.Objects[words.Singular(noun.word)] {
				a.Effect, a.Firm, a.ByObject = s.Effect, s.Firm, true
				return a
			}
		}
	}
	for _, s := range verb.Senses {
		if s.Objects == nil {
			a.Effect, a.Firm = s.Effect, s.Firm
			break
		}
	}
	return a
}

// actAt judges the verb at tokens[i] of text, and quotes it with its object.
func actAt(text string, tokens []token, i int) Act {
	object := objectOf(tokens, i)
	a := newAct(tokens[i].Verb, object)
	end := tokens[i].end
	if len(object) > 0 {
		end = object[len(object)-1].end
	}
	last := destination(tokens, i)
	if last > 0 && !a.SurelyChanges() {
		a.Effect = write
		a.Firm = true
		a.ByObject = true
		end = tokens[last].end
	}
	if a.Verb.Base == "create" && a.Firm && slices.ContainsFunc(object, func(t token) bool { return t.word == "new" }) {
		a.ByObject = true
	}
	a.Quote = text[tokens[i].start:end]
	return a
}

// destination returns the place of "file" in "export the report to a local file", or 0.
func destination(tokens []token, verb int) int {
	if !exportingVerbs.Has(tokens[verb].Verb.Base) {
		return 0
	}
	for i := verb + 1; i < len(tokens) && !tokens[i].Is(lexicon.Divider|lexicon.Negation) &&
		!tokens[i].subordinates(); i++ {
		next := at(tokens, i+1)
		if !destinationPrepositions.Has(tokens[i].word) || next.IsVerb() && !next.Verb.Noun {
			continue
		}
		for j := i + 1; j < min(i+5, len(tokens)) && !tokens[j].Is(lexicon.Preposition|lexicon.Pause); j++ {
			if tokens[j].Is(lexicon.Place) {
				return j
			}
		}
	}
	return 0
}

// Where evidence stands.
const (
	InName        = "name"
	InDescription = "description"
	InParameter   = "parameter"
)

// Evidence is a piece of a tool's definition.
type Evidence struct {
	// Where is "name", "description" or "parameter". Parameter then says which.
	Where, Parameter string
	// Quote is empty if a parameter's name is all the evidence.
	Quote string
	Node  *document.Node
}

// String gives the evidence as a clause: the name says "delete".
func (e Evidence) String() string {
	quote := sentence.Shorten(term.Unwrap(e.Quote), longestQuote)
	switch {
	case e.Where == "":
		return "nothing in the name, description or parameters says what it does"
	case e.Where != InParameter:
		return fmt.Sprintf("the %s says %q", e.Where, quote)
	case quote == "":
		return fmt.Sprintf("it takes the parameter %q", e.Parameter)
	case strings.Contains(quote, " "):
		return fmt.Sprintf("the parameter %q says %q", e.Parameter, quote)
	}
	return fmt.Sprintf("the parameter %q can be %q", e.Parameter, quote)
}

const longestQuote = 70
