package index

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// demand is the most that a query asks to be done.
type demand int

const (
	demandUnclear demand = iota
	// demandNothing is for a query with no verb, such as "card comments", which most often wants to see the thing.
	demandNothing
	demandRead
	demandChange
	demandRemove
)

// The factors for a tool that does more than the query asks, or what the query asks to undo.
const (
	readVersusWrite     = 0.85
	readVersusRemoval   = 0.7
	changeVersusRemoval = 0.85
	undoVersusRedo      = 0.5
)

// longestBareQuery is the most words of a query that is taken to have no verb. A longer one more likely has a verb
// that the lexicon lacks.
const longestBareQuery = 5

var (
	// openRequests have the form of a question, and may ask for anything.
	openRequests = lexicon.ListNamed("open-requests")
	// questionOpenings ask for a fact. One that starts with a space must open the query.
	questionOpenings = lexicon.ListNamed("question-openings")
	// beforeNoun holds words after which a verb is a noun, and beforeVerb those after which a noun is a verb.
	beforeNoun   = lexicon.ListNamed("before-noun")
	beforeVerb   = lexicon.ListNamed("before-verb")
	undoingWords = lexicon.ListNamed("undoing-words")
	removalWords = lexicon.ListNamed("removal-words")
)

// intent is what a query's verbs ask for.
type intent struct {
	demand demand
	// command is the verb that opens the query, if that is an order to change or remove something.
	command string
	// asked holds the verbs that the query has in their plain forms.
	asked []*lexicon.Verb
	// undone is the act that the query asks to undo, as "split" is in "undo the split", or nil.
	undone *lexicon.Verb
}

// intentOf reads a query's verbs. Only their plain forms count, as "which orders were deleted?" asks for no deletion.
func intentOf(query string) intent {
	said := slices.Collect(lexicon.Words(query))
	found := intent{undone: undoneIn(said)}
	asksForAction := false
	for i, word := range said {
		previous, next := wordAt(said, i-1), wordAt(said, i+1)
		if entry := lexicon.Of(word); entry.Verb != nil && entry.Form == lexicon.Plain {
			found.asked = append(found.asked, entry.Verb)
		}
		phrase := previous + " " + word
		asksForAction = asksForAction || openRequests.Has(phrase)
		if questionOpenings.Has(phrase) {
			found.demand = max(found.demand, demandRead)
		}
		// "The refund" is a noun, and 已删除 a state.
		isNoun := lexicon.Is(previous, lexicon.Determiner|lexicon.StateBefore) || beforeNoun.Has(previous)
		if isNoun {
			continue
		}
		own := demandOfWord(previous, word, next)
		found.demand = max(found.demand, own)
		opensQuery := i == 0 || i == 1 && beforeVerb.Has(previous)
		if own >= demandChange && opensQuery {
			found.command = word
		}
	}
	switch {
	case found.demand != demandUnclear || asksForAction:
	case strings.ContainsAny(query, "?？"):
		found.demand = demandRead
	case isBare(said):
		found.demand = demandNothing
	}
	return found
}

func wordAt(said []string, i int) string {
	if i < 0 || i >= len(said) {
		return ""
	}
	return said[i]
}

func demandOfWord(previous, word, next string) demand {
	entry := lexicon.Of(word)
	verb := entry.Verb
	switch {
	case entry.Is(lexicon.Question):
		return demandRead
	case removalWords.Has(word):
		return demandRemove
	case verb == nil || entry.Form != lexicon.Plain:
		return demandUnclear
	}
	standsAsVerb := words.IsRun(word) || beforeVerb.Has(previous) || lexicon.Is(next, lexicon.Determiner)
	switch {
	case verb.MostlyNoun && !standsAsVerb:
		return demandUnclear
	case verb.Effect == EffectDestructive:
		return demandRemove
	case verb.Effect != EffectRead:
		return demandChange
	case verb.Class == lexicon.Compute || verb.Noun && previous != "":
		return demandUnclear
	}
	return demandRead
}

// isBare reports whether a query with no sure verb is only the name of a thing. A first word that can be a verb, or
// that a determiner or a particle follows, may well be one.
func isBare(said []string) bool {
	if len(said) == 0 || len(said) > longestBareQuery {
		return false
	}
	first := lexicon.Of(said[0])
	endsInPlural := words.Singular(said[len(said)-1]) != said[len(said)-1]
	mayOpenWithVerb := first.Verb != nil && first.Form == lexicon.Plain && !endsInPlural
	return !mayOpenWithVerb && !lexicon.Is(wordAt(said, 1), lexicon.Determiner|lexicon.Particle)
}

// undoneIn returns the act that is named soon after a word such as "undo", or nil.
func undoneIn(said []string) *lexicon.Verb {
	const reach = 4
	at := slices.IndexFunc(said, undoingWords.Has)
	if at < 0 {
		return nil
	}
	for _, word := range said[at+1 : min(at+1+reach, len(said))] {
		verb := lexicon.Of(word).Verb
		if verb != nil && !verb.MostlyNoun && verb.Effect != EffectRead {
			return verb
		}
	}
	return nil
}

// expand adds to a request to undo something the verbs that would do so: "undo the split" also asks to merge.
func (i intent) expand(query string) string {
	if i.undone == nil {
		return query
	}
	return query + " " + strings.Join(lexicon.Opposites(i.undone.Action), " ")
}

// likelyEffect is what a tool most likely does. Most tools declare nothing, and MCP calls any unqualified write
// destructive, so unless the owner has spoken, the tool's own words are the better guide. It permits nothing.
func likelyEffect(card *Card) Effect {
	if card.EffectSource != SourceConfig && card.Effect != EffectRead && card.InferredEffect != EffectUnknown {
		return card.InferredEffect
	}
	return card.Effect
}

// signal lowers a tool that does more than the query asks.
func (i intent) signal(card *Card) Signal {
	effect := likelyEffect(card)
	switch {
	case i.redoes(card):
		return Signal{"intent", undoVersusRedo, "the tool does what the query asks to undo"}
	case i.demand == demandRead && effect == EffectWrite:
		return Signal{"intent", readVersusWrite, "the query asks to read, and the tool writes"}
	case i.demand == demandRead && effect == EffectDestructive:
		return Signal{"intent", readVersusRemoval, "the query asks to read, and the tool is destructive"}
	case i.demand == demandNothing && effect == EffectWrite:
		return Signal{"intent", readVersusWrite, "the query asks for no change, and the tool writes"}
	case i.demand == demandNothing && effect == EffectDestructive:
		return Signal{"intent", readVersusRemoval, "the query asks for no change, and the tool is destructive"}
	case i.demand == demandChange && effect == EffectDestructive:
		return Signal{"intent", changeVersusRemoval, "the query asks for no removal, and the tool is destructive"}
	}
	return Signal{}
}

// redoes reports whether a tool's name has the act that the query asks to undo, and no word that turns it round.
func (i intent) redoes(card *Card) bool {
	if i.undone == nil {
		return false
	}
	hasAct := false
	for word := range lexicon.Words(card.Name()) {
		entry := lexicon.Of(word)
		switch {
		case undoingWords.Has(word):
			return false
		case entry.Verb == nil || entry.Form != lexicon.Plain:
		case entry.Verb.Action == i.undone.Action:
			hasAct = true
		case !entry.Verb.MostlyNoun && !hasAct:
			// In delete_split, the act is what another verb works on.
			return false
		}
	}
	return hasAct
}

// opposes reports whether the query asks only for what undoes a tool's action: "delete the bucket" has every subject
// of create_bucket.
func (i intent) opposes(card *Card) bool {
	if i.redoes(card) {
		return true
	}
	own := lexicon.Of(card.Action).Verb
	if own == nil || own.Effect == EffectRead {
		return false
	}
	isOpposite := false
	for _, verb := range i.asked {
		if verb.Action == own.Action {
			return false
		}
		isOpposite = isOpposite || verb.Effect != EffectRead && lexicon.Opposite(verb.Action, own.Action)
	}
	return isOpposite
}

// exceeds reports whether the query orders more than a tool seems to do: a removal from one that removes nothing, or
// a change from one that only looks things up. A tool that computes an answer can well "create a chart".
func (i intent) exceeds(card *Card) bool {
	ordered, own := lexicon.Of(i.command).Verb, lexicon.Of(card.Action).Verb
	if ordered == nil {
		return false
	}
	effect := likelyEffect(card)
	if ordered.Class == lexicon.Delete {
		return effect == EffectRead || effect == EffectWrite
	}
	looksUp := own != nil && own.Effect == EffectRead && own.Class != lexicon.Compute
	return effect == EffectRead && looksUp && ordered.Effect != EffectUnknown
}
