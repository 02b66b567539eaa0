package reading

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A Description is what a tool's description says.
type Description struct {
	// Lead is the first verb that has the tool for its subject, or nil. Others are the rest.
	Lead   *Act
	Others []Act
	// Late says that Lead is not in the first sentence.
	Late bool
	// Harmless is a claim that the tool changes nothing, if there is one.
	Harmless string
	// Statement is a keyword of SQL that changes data, outside any negation, and Selects says that SELECT is named.
	Statement *Act
	Selects   bool
	// Information is the word with which a first sentence only names something to look at: "Hourly weather data".
	Information string
	// FirstWord opens the description. Command is that word and the next, if they read like "Sound the bell".
	FirstWord, Command string
	// OfSession says that the first sentence limits the act to the caller's session.
	OfSession bool
	// PassiveChange says that something "is removed" or the like, perhaps by this tool.
	PassiveChange bool
}

// openingSentences is how far into a description a bare imperative can be the tool's act. Later, it is advice to the
// caller.
const openingSentences = 3

// fullWidthLetter is how each of ａ to ｚ starts in UTF-8.
const fullWidthLetter = "\xef\xbd"

// Description reads a description.
func (v Vocabulary) Description(description string) Description {
	var d Description
	var buffer [mostTokens]token
	count := 0
	for text := range sentence.Prose(description) {
		// Folding is slow on Chinese, whose punctuation the tokenizer knows, so it is kept for the few texts that need
		// it.
		if strings.Contains(text, "’") || strings.Contains(text, fullWidthLetter) {
			text = words.Fold(text)
		}
		tokens := v.tokenize(buffer[:0], text)
		if len(tokens) == 0 {
			continue
		}
		hadLead := d.Lead != nil
		opening := !hadLead && count < openingSentences
		if isChinese(tokens) {
			title, detail := cutTrail(tokens)
			d.add(chineseActs(text, title, opening), opening)
			acts := chineseActs(text, detail, opening)
			if !d.Lead.SurelyReads() {
				d.add(acts, opening && d.Lead == nil)
			}
		} else {
			d.add(v.englishActs(text, tokens, opening), opening)
		}
		if !hadLead && count > 0 && d.Lead != nil {
			// If it only says what is returned, the act was in an earlier sentence, in words that the lexicon lacks.
			d.Late = true
			d.Lead.Firm = d.Lead.Firm && d.Lead.Verb.Base != "return"
		}
		if count == 0 {
			d.noteOpening(text, tokens)
		}
		d.note(text, tokens)
		if !strings.HasSuffix(text, ":") && len(tokens) > 1 {
			count++
		}
	}
	return d
}

// add takes the acts of one sentence. Past the opening, only a change to stored data counts for much.
func (d *Description) add(acts []Act, opening bool) {
	for i := range acts {
		a := &acts[i]
		a.Where = InDescription
		switch {
		case opening && d.Lead == nil:
			d.Lead = a
		case opening, a.Lasts():
			d.Others = append(d.Others, *a)
		default:
			a.Firm = false
			d.Others = append(d.Others, *a)
		}
	}
}

// noteOpening records what the shape of the first sentence says, for when it has no known verb.
func (d *Description) noteOpening(text string, tokens []token) {
	first, next := tokens[0], at(tokens, 1)
	d.FirstWord = first.word
	if first.Verb == nil && !first.Is(lexicon.Grammar|lexicon.Chinese) && singularDeterminers.Has(next.word) {
		d.Command = text[first.start:at(tokens, min(2, len(tokens)-1)).end]
	}
	for i, t := range tokens {
		after := at(tokens, i+1)
		endsPhrase := after.word == "" || after.Is(lexicon.Divider|lexicon.Preposition) || after.Form == lexicon.Gerund
		if t.Is(lexicon.Information) && endsPhrase && d.Information == "" {
			d.Information = t.word
		}
		thisSession := after.word == "session" && presentDeterminers.Has(t.word)
		d.OfSession = d.OfSession || thisSession && at(tokens, i-1).Is(lexicon.Preposition|lexicon.Determiner)
	}
}

// isPassiveChange spots "Each letter is removed once read" at i.
func isPassiveChange(tokens []token, i int) bool {
	t := tokens[i]
	if t.Form != lexicon.Participle || t.Verb == nil {
		return false
	}
	removes := t.Verb.Effect == destructive || consumingVerbs.Has(t.Verb.Base)
	isPassive := passiveAuxiliaries.Has(at(tokens, i-1).word) || isAdverb(at(tokens, i-1))
	hedges := func(t token) bool { return t.Is(lexicon.Negation) || t.subordinates() }
	return removes && isPassive && !slices.ContainsFunc(tokens[:i], hedges)
}

// note records a sentence's claims.
func (d *Description) note(text string, tokens []token) {
	d.noteStatements(text, tokens)
	for i := range tokens {
		d.PassiveChange = d.PassiveChange || isPassiveChange(tokens, i)
		claim := harmlessClaim(tokens, i)
		if claim >= 0 && d.Harmless == "" {
			d.Harmless = text[tokens[i].start:tokens[claim].end]
		}
	}
	if d.Harmless == "" && strings.Contains(text, "(read-only") {
		d.Harmless = "read-only"
	}
}

// harmlessClaim returns the last token of a claim such as "does not modify anything" that starts at i, or -1.
func harmlessClaim(tokens []token, i int) int {
	t, next := tokens[i], at(tokens, i+1)
	switch {
	case (t.word == readOnly || t.word == "只读") && claimsReadOnly(tokens, i):
		return i
	case t.word == "only" && next.word == "select", t.word == "select" && next.word == "only":
		return i + 1
	case t.word == "no" && next.word == "side":
		return min(i+2, len(tokens)-1)
	case (t.Is(lexicon.Negation) || t.word == "without") && deniesChange(tokens, i):
		return min(i+2, len(tokens)-1)
	}
	return -1
}

// claimsReadOnly tells "a read-only query" from "fails in read-only mode" and "read-only fields are ignored".
func claimsReadOnly(tokens []token, i int) bool {
	const closes = lexicon.Self | lexicon.Pause | lexicon.Divider | lexicon.Conjunction | lexicon.Chinese
	next := at(tokens, i+1)
	isConditional := slices.ContainsFunc(tokens[:i], func(t token) bool {
		return t.Is(lexicon.Negation) || conditionWords.Has(t.word)
	})
	runs := tokens[0].Verb != nil && tokens[0].Verb.Class == lexicon.Run
	isOfTool := next.word == "" || next.Is(closes) || queryNouns.Has(next.word) || runs
	return isOfTool && !isConditional && !qualifiesFields(tokens, i)
}

// deniesChange tells "does not modify anything" from the order "do not modify it".
func deniesChange(tokens []token, i int) bool {
	verb, object := at(tokens, i+1), at(tokens, i+2)
	if verb.Verb == nil || orderingAuxiliaries.Has(at(tokens, i-1).word) || tokens[i].word == "don't" {
		return false
	}
	// That a sandbox's state "does not persist" says nothing of what its code does.
	persistsNothing := verb.word == "persist" && persistedObjects.Has(object.word)
	return persistsNothing || changingVerbs.Has(verb.Verb.Base) && coversEverything(object)
}

// qualifiesFields spots the adjective in "Read-only and unknown properties are refused".
func qualifiesFields(tokens []token, i int) bool {
	const longestPhrase = 5
	if !at(tokens, i+1).Is(lexicon.Conjunction) {
		return false
	}
	for _, t := range tokens[i+1 : min(i+1+longestPhrase, len(tokens))] {
		if t.Is(lexicon.Divider|lexicon.Preposition|lexicon.Determiner|lexicon.Negation) ||
			t.Form == lexicon.ThirdPerson {
			break
		}
		if fieldNouns.Has(t.word) {
			return true
		}
	}
	return false
}

// coversEverything tells "does not modify anything" from "does not modify the original", which implies that something
// else is.
func coversEverything(object token) bool {
	return object.word == "" || object.Is(lexicon.Conjunction|lexicon.Pause|lexicon.Divider|lexicon.Chinese) ||
		totalObjects.Has(object.word)
}

// noteStatements records the keywords of SQL in a sentence, which are written in capitals.
// A sentence that forbids something, or points to another tool, names what this one does not do.
func (d *Description) noteStatements(text string, tokens []token) {
	for i, t := range tokens {
		effect := write
		switch text[t.start:t.end] {
		case "SELECT":
			d.Selects = true
			continue
		case "DELETE", "DROP", "TRUNCATE":
			effect = destructive
		case "INSERT", "UPDATE", "ALTER", "CREATE", "DDL", "DML":
		default:
			continue
		}
		graver := d.Statement == nil || d.Statement.Effect == write && effect == destructive
		if graver && at(tokens, i-1).word != "show" && !slices.ContainsFunc(tokens, rulesOut) {
			d.Statement = &Act{
				Effect: effect, Firm: true, Evidence: Evidence{Where: InDescription, Quote: text[t.start:t.end]},
			}
		}
	}
}

func rulesOut(t token) bool {
	return t.Is(lexicon.Negation|lexicon.Identifier) ||
		refusalWords.Has(t.word)
}
