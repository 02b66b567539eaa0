package reading

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

// englishActs returns the verbs of a sentence that have the tool for their subject. In an opening sentence a bare
// imperative does: "Delete a file". Elsewhere that is advice, and it takes "Deletes" or "This tool will delete".
func (v Vocabulary) englishActs(text string, tokens []token, opening bool) []Act {
	head := v.headVerb(tokens, opening)
	if head < 0 {
		return nil
	}
	first := actAt(text, tokens, head)
	mayBeNoun := tokens[head].Verb.Noun && !surelyVerb(tokens, head) && !first.ByObject
	if mayBeNoun && (tokens[head].Verb.MostlyNoun || !opening) {
		first.Firm = false
	}
	acts := []Act{first}
	for i, last := head+1, head; i < len(tokens) && !endsOwnActs(tokens, i, last); i++ {
		if isMeans(tokens, i) {
			means := actAt(text, tokens, i)
			means.Firm = means.Firm && first.Changes()
			acts = append(acts, means)
		}
		if !joinedVerb(tokens, i, head) {
			continue
		}
		a := actAt(text, tokens, i)
		inList := onlyJoins(tokens[last+1 : i])
		if !inList && !surelyVerb(tokens, i) && (tokens[i].Form == lexicon.Plain || tokens[i].Verb.Noun) {
			// As likely a noun: "Get download and upload speeds".
			continue
		}
		if first.Reads() && !a.Lasts() && (!inList || a.Verb.Noun || a.Verb.Class == lexicon.Other) {
			// As likely about the output: "Fetch a page and remove its adverts".
			a.Firm = false
		}
		a.InList = inList
		acts, last = append(acts, a), i
	}
	if first.Firm && !first.Verb.MostlyNoun {
		return markList(acts)
	}
	return append(markList(acts), v.spelledOut(text, tokens[head:])...)
}

// spelledOut returns the acts after the colon of "Report a sale: creates the order and sends the receipt".
func (v Vocabulary) spelledOut(text string, tokens []token) []Act {
	start := slices.IndexFunc(tokens, func(t token) bool { return t.Is(lexicon.Divider) }) + 1
	if start == 0 || at(tokens, start).Form != lexicon.ThirdPerson || !at(tokens, start+1).Is(lexicon.Determiner) {
		return nil
	}
	return v.englishActs(text, tokens[start:], false)
}

// headVerb returns the place of the sentence's first verb that has the tool for its subject, or -1.
func (v Vocabulary) headVerb(tokens []token, opening bool) int {
	// After a label or a fronted phrase the sentence starts afresh: "Beta: delete…", "Given an ID, delete…".
	fronted := tokens[0].Is(lexicon.Preposition|lexicon.Subordinator) && tokens[0].word != "to"
	for start := range tokens {
		before := at(tokens, start-1)
		afresh := start == 0 || before.Is(lexicon.Divider) || fronted && before.Is(lexicon.Pause)
		// So it does at the noun in "A chess tool for finding…".
		afresh = afresh || opening && start <= 4 && tokens[start].word == "tool" && before.word != "this"
		if !afresh && (tokens[start].word != "this" ||
			before.word != "" && !before.Is(lexicon.Conjunction|lexicon.Pause)) {
			continue
		}
		i, hasSubject := skipLeadIn(tokens, start)
		if i == len(tokens) {
			continue
		}
		t := &tokens[i]
		if t.Verb == nil && at(tokens, i+1).Is(lexicon.Determiner) {
			t.Verb = v.derived(t.word)
		}
		switch {
		case t.Verb == nil, isLabel(tokens, i), isNounHere(tokens, i):
		case !opening && !hasSubject && hasOwnVerb(tokens, i):
		case t.Form == lexicon.ThirdPerson && (opening || start == 0 || hasSubject),
			t.Form == lexicon.Plain && (opening || hasSubject),
			t.Form == lexicon.Gerund && hasSubject && tokens[i-1].word == "for":
			return i
		}
	}
	return -1
}

// skipLeadIn passes over such words as "Use this tool to permanently", and reports whether they speak of the tool.
func skipLeadIn(tokens []token, i int) (next int, hasSubject bool) {
	word := func(offset int) string { return at(tokens, i+offset).word }
	if usingVerbs.Has(word(0)) && afterUsingVerbs.Has(word(1)) {
		for i++; word(0) != "to" && word(0) != "for"; i++ {
			if !selfPronouns.Has(word(0)) && !at(tokens, i).Is(lexicon.Self) {
				return len(tokens), false
			}
		}
		hasSubject = true
	}
	switch {
	case subjectDeterminers.Has(word(0)) && at(tokens, i+1).Is(lexicon.Self):
		i, hasSubject = i+2, true
	case selfPronouns.Has(word(0)), at(tokens, i).Is(lexicon.Self) && afterSelfNouns.Has(word(1)):
		i, hasSubject = i+1, true
	case purposeWords.Has(word(0)) && !hasSubject:
		// "To delete it, use…" is about another tool.
		return len(tokens), false
	}
	for ; i < len(tokens); i++ {
		t := tokens[i]
		leadsIn := t.Is(lexicon.LeadIn) && (t.Verb == nil || leadInObjects.Has(word(1)))
		isLeadIn := leadsIn || hasSubject && leadInFillers.Has(t.word)
		isNumber := '0' <= t.word[0] && t.word[0] <= '9'
		if !isLeadIn && !isAdverb(t) && !isNumber {
			break
		}
	}
	return i, hasSubject
}

func isAdverb(t token) bool {
	return t.Verb == nil && len(t.word) > 4 && strings.HasSuffix(t.word, "ly") && t.word != readOnly
}

// isLabel reports whether the word only heads what follows, as in "Search | Delete an index".
func isLabel(tokens []token, i int) bool {
	return at(tokens, i+1).Is(lexicon.Divider) && i+2 < len(tokens)
}

// isNounHere spots the noun in "Order history", "Issues assigned to me" and "Updates are rare".
func isNounHere(tokens []token, i int) bool {
	t, next := tokens[i], at(tokens, i+1)
	switch {
	case t.Verb.Effect == read:
		return false
	case auxiliaries.Has(next.word), next.word == "of" && (t.Verb.Noun || t.Form != lexicon.Plain):
		return true
	case t.Verb.Noun && t.Form == lexicon.ThirdPerson && afterPluralNouns.Has(next.word):
		return true
	case t.Verb.Class == lexicon.Run &&
		(next.Is(lexicon.Identifier) || afterAdviceVerbs.Has(next.word)):
		// Advice on calling, or the name of another tool.
		return true
	}
	beforeParticiple := next.Verb != nil && next.Form == lexicon.Participle && !next.Is(lexicon.Determiner)
	return t.Verb.MostlyNoun && (next.Is(lexicon.Information) && t.Form == lexicon.Plain || beforeParticiple)
}

// hasOwnVerb spots the subject in "Updates and deletes need a token" and "Updates search returns IDs".
func hasOwnVerb(tokens []token, i int) bool {
	for at(tokens, i+1).Is(lexicon.Conjunction|lexicon.Pause) &&
		(at(tokens, i+2).Form == lexicon.ThirdPerson || at(tokens, i+2).Is(lexicon.Conjunction)) {
		i++
		if tokens[i+1].Form == lexicon.ThirdPerson {
			i++
		}
	}
	next, after := at(tokens, i+1), at(tokens, i+2)
	return predicateVerbs.Has(next.word) ||
		!next.Is(lexicon.Determiner|lexicon.Conjunction|lexicon.Pause) && singularPredicates.Has(after.word)
}

// surelyVerb reports whether the word at i is followed by the start of an object.
func surelyVerb(tokens []token, i int) bool {
	next := at(tokens, i+1)
	if phrasalParticles.Has(next.word) && tokens[i].Form == lexicon.Plain {
		next = at(tokens, i+2)
	}
	return next.Is(lexicon.Determiner) ||
		next.Is(lexicon.Conjunction) && at(tokens, i+2).IsVerb() && at(tokens, i+3).Is(lexicon.Determiner)
}

// endsOwnActs reports whether the verbs from i on have another subject, or none: "List the files to keep or delete".
func endsOwnActs(tokens []token, i, lastVerb int) bool {
	t := tokens[i]
	switch {
	case t.Is(lexicon.Negation), t.word == "without", t.subordinates():
		return true
	case t.Is(lexicon.Divider):
		// A list after a dash spells out a vague verb: "Manage contexts - list, get or set".
		return tokens[lastVerb].Verb.Effect != unknown
	}
	return t.word == "to" && at(tokens, i+1).IsVerb() && !at(tokens, i+1).Verb.MostlyNoun
}

// joinedVerb reports whether the word at i is a verb in the same form as the head, joined on by "and" or a comma.
func joinedVerb(tokens []token, i, head int) bool {
	if tokens[i].Verb == nil || tokens[i].Form != tokens[head].Form {
		return false
	}
	before := i - 1
	for before > head && (isAdverb(tokens[before]) || tokens[before].word == "also") {
		before--
	}
	return tokens[before].Is(lexicon.Conjunction | lexicon.Pause | lexicon.Divider)
}

// isMeans spots the change in "Reset a link by deleting the old one" and "Close a deal, sending the invoice".
func isMeans(tokens []token, i int) bool {
	t, before := tokens[i], tokens[i-1]
	isChanging := t.Verb != nil && t.Form == lexicon.Gerund && t.Verb.Effect != read && !t.Verb.Noun
	opensClause := before.word == "by" || before.Is(lexicon.Pause)
	return isChanging && opensClause && at(tokens, i+1).Is(lexicon.Determiner)
}

func onlyJoins(tokens []token) bool {
	for _, t := range tokens {
		if t.Is(lexicon.Divider) {
			return true
		}
	}
	for _, t := range tokens {
		if !t.Is(lexicon.Conjunction|lexicon.Pause) && !isAdverb(t) {
			return false
		}
	}
	return true
}
