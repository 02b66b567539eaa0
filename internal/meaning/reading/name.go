package reading

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

// A Name is what a tool's name says.
type Name struct {
	// Main is the likeliest verb, or nil. Others are those joined to it: get_or_create.
	Main   *Act
	Others []Act
	// Opens says that Main is never a noun and stands where a verb does: first, after a prefix, or last.
	Opens bool
	// EndsInNoun says that Main is the last word, and could be a noun.
	EndsInNoun bool
	// Information is the last word, if that names something to look at: order_status.
	Information string

	// Words are all of the name's words, in lower case and as far as possible in English.
	Words []string
	// Verb is Main's word, and Action stands for its synonyms. Both are empty if the description shows that word to be
	// a noun.
	Verb, Action string
	Phrase

	verbAt int
}

// Name reads an identifier, wherever its verb stands. lead, the verb of the description, settles doubts and may be nil.
func (v Vocabulary) Name(name string, lead *Act) Name {
	var buffer [12]token
	tokens, text := v.nameTokens(buffer[:0], name)
	n := Name{verbAt: -1}
	last := at(tokens, len(tokens)-1)
	if last.Is(lexicon.Information) {
		n.Information = last.word
	}
	i := v.mainVerb(name, tokens, lead)
	if i >= 0 {
		n.readActs(text, tokens, i)
	}
	if n.Main == nil || isNounBeside(n.Main, lead) {
		i = -1
	}
	n.readWords(text, tokens, i)
	n.readPhrase(0)
	return n
}

// isNounBeside spots the noun in mail_filter, "Create a filter".
func isNounBeside(main, lead *Act) bool {
	if lead == nil || !main.Verb.Noun || main.Verb.Action == lead.Verb.Action {
		return false
	}
	isLikelyNoun := main.Verb.MostlyNoun && main.Verb.Action != "manage" && !main.ByObject
	disagrees := main.Changes() != lead.Changes() && main.Verb.Effect != unknown
	return isLikelyNoun || disagrees
}

func (n *Name) readActs(text string, tokens []token, i int) {
	main, last := nameAct(text, tokens, i), len(tokens)-1
	mayBeNoun := main.Verb.MostlyNoun && (i > 0 || !main.ByObject)
	qualifiesLast := main.Verb.Noun && n.Information != "" && i > 0 && i == last-1 // app_deploy_status
	if mayBeNoun || main.Changes() && (qualifiesLast || tokens[i].Form != lexicon.Plain) {
		main.Firm = false
	}
	standsAsVerb := i == 0 || i == 1 && !tokens[0].IsVerb() || i == last
	n.Main = &main
	n.EndsInNoun = main.Verb.Noun && i > 0 && i == last
	n.Opens = !main.Verb.Noun && tokens[i].Form == lexicon.Plain && standsAsVerb
	for j := i + 2; j < len(tokens); j++ {
		t := tokens[j]
		if tokens[j-1].Is(lexicon.Conjunction) && t.Verb != nil && t.Form == lexicon.Plain && !t.Verb.MostlyNoun {
			n.Others = append(n.Others, nameAct(text, tokens, j))
		}
	}
}

// readWords fills Words. Unknown Chinese comes a character at a time, and is put together again.
func (n *Name) readWords(text string, tokens []token, verbAt int) {
	n.Words = make([]string, 0, len(tokens))
	isStray := func(t token) bool { return t.Entry == lexicon.Entry{Roles: lexicon.Chinese} }
	for i, t := range tokens {
		word := t.english(i == verbAt)
		if !t.Is(lexicon.Chinese) {
			word = strings.ReplaceAll(text[t.start:t.end], " ", "")
		}
		if i == verbAt {
			n.verbAt = len(n.Words)
			n.Verb = word
			n.Action = t.Verb.Action
		}
		before := at(tokens, i-1)
		if i > 0 && before.end == t.start && (!t.Is(lexicon.Chinese) || isStray(before) && isStray(t)) {
			n.Words[len(n.Words)-1] += word
		} else {
			n.Words = append(n.Words, word)
		}
	}
}

// IsVerb reports whether Words[i] is the name's verb, or one joined to it.
func (n *Name) IsVerb(i int) bool {
	isJoined := n.verbAt >= 0 && i == n.verbAt+2 && lexicon.Is(n.Words[i-1], lexicon.Conjunction) &&
		lexicon.Of(n.Words[i]).IsVerb()
	return i == n.verbAt || isJoined
}

// Has reports whether the name has a lower-case word, or a plural, synonym or translation of it.
func (n *Name) Has(word string) bool {
	noun, verb := lexicon.Noun(word), lexicon.Of(word).Verb
	sameAct := verb != nil && n.Main != nil && (verb.Action == n.Action || verb.Action == n.Main.Verb.Action)
	return sameAct || slices.ContainsFunc(n.Words, func(own string) bool { return lexicon.Noun(own) == noun })
}

func nameAct(text string, tokens []token, i int) Act {
	a := actAt(text, tokens, i)
	if i == len(tokens)-1 && i > 0 {
		// In workflow_run the object comes first.
		a = newAct(tokens[i].Verb, tokens[:i])
	}
	a.Where = InName
	if !a.ByObject {
		a.Quote = text[tokens[i].start:tokens[i].end]
	} else if a.Quote == "" {
		a.Quote = strings.TrimSpace(text[tokens[i-1].start:])
	}
	return a
}

// mainVerb returns the place of the word that is most likely the name's verb, or -1.
func (v Vocabulary) mainVerb(name string, tokens []token, lead *Act) int {
	best, bestScore, method := -1, 0, methodVerb(name)
	for i := range tokens {
		if tokens[i].Verb == nil {
			tokens[i].Verb = v.derived(tokens[i].word)
		}
		score := verbScore(tokens, i, lead)
		if score > 0 && tokens[i].word == method {
			score += 3
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// methodVerb returns "update" for a name of the form resource_updateResult or Resource.updateResult, and otherwise "".
func methodVerb(name string) string {
	start := strings.LastIndexAny(name, "_.") + 1
	end := strings.IndexFunc(name[start:], unicode.IsUpper)
	if start == 0 || end <= 0 {
		return ""
	}
	return name[start : start+end]
}

func verbScore(tokens []token, i int, lead *Act) int {
	t := tokens[i]
	last := i == len(tokens)-1 || i == len(tokens)-2 && tokens[i+1].word == "tool"
	if t.Verb == nil || at(tokens, i-1).Is(lexicon.Negation) {
		return 0
	}
	confirmed := lead != nil && (lead.Verb.Base == t.Verb.Base || i == 0 && lead.Verb.Action == t.Verb.Action)
	var score int
	switch {
	case t.Form == lexicon.Agent && last:
		score = 3
	case t.Form != lexicon.Plain && (t.Form != lexicon.ThirdPerson || !confirmed || i > 0):
		return 0
	case t.Verb.MostlyNoun && !confirmed && (at(tokens, i+1).Is(lexicon.Information) || i > 0 && !last):
		return 0
	case t.Verb.MostlyNoun:
		score = 1
	case t.Verb.Noun:
		score = 4
	default:
		score = 6
	}
	switch {
	case confirmed:
		score += 5
	case lead != nil && t.Verb.Effect != unknown && lead.Firm && lead.Reads() == (t.Verb.Effect == read):
		score += 3
		if lead.Verb.Class == t.Verb.Class {
			score += 2
		}
	}
	if last && i > 2 {
		// A long name is more often service_resource_verb.
		score++
	}
	switch {
	case i == 0 && !t.Verb.Noun && t.Verb.Effect == destructive:
		score += 7
	case i == 0 && !t.Verb.MostlyNoun:
		score += 3
	case last && trailingVerbs.Has(t.word) &&
		!slices.ContainsFunc(tokens[:i], func(t token) bool { return t.word == "get" }):
		// These are never nouns, so list_item_delete deletes.
		score += 4
	}
	if at(tokens, i-1).Is(lexicon.Preposition) || questionVerbs.Has(tokens[0].word) {
		// As in how_to_deploy and can_delete.
		return 0
	}
	return score
}

// derived knows a verb that undoes or repeats a change, such as unpin, by the verb that it is made from.
// It also finds the verb in words that are run together: deletefile.
func (v Vocabulary) derived(word string) *lexicon.Verb {
	for _, verb := range gluedVerbs {
		if rest, has := strings.CutPrefix(word, verb); has && len(rest) > 3 && rest[0] != 'd' && rest != "able" {
			return lexicon.Of(verb).Verb
		}
	}
	for _, prefix := range verbPrefixes {
		rest, has := strings.CutPrefix(word, prefix)
		if !has || len(rest) < 3 {
			continue
		}
		root := lexicon.Of(rest)
		if !root.IsVerb() {
			continue
		}
		undoesChange := prefix == "un" && root.Verb.Effect != read
		if undoesChange || !root.Verb.Noun && root.Verb.Effect == write {
			return &lexicon.Verb{
				Base: prefix + root.Verb.Base, Action: prefix + root.Verb.Action, Class: lexicon.Other, Effect: write,
			}
		}
	}
	return nil
}
