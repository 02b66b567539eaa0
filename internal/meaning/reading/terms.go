package reading

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// mostTerms keeps the comparison of two sentences cheap.
const mostTerms = 48

// A Sentence is what one sentence says, in a form that can be held against a name or another sentence.
type Sentence struct {
	Text    string
	Chinese bool
	// Verbs holds the sentence's verb, and those joined to it.
	Verbs []*lexicon.Verb
	// Object holds the words of the verb's direct object, as far as possible in English.
	Object []string
	// Terms holds each noun once, and each pair of characters in unknown Chinese. It stops at a negation.
	Terms []string
}

// Opening reads the sentence that OpeningText returns.
func (t *Tool) Opening(boilerplate *sentence.Boilerplate) Sentence {
	return t.Vocabulary.Sentence(t.Vocabulary.OpeningText(t.Source, boilerplate))
}

// Sentence reads one sentence as the opening of a description.
func (v Vocabulary) Sentence(text string) Sentence {
	var buffer [mostTokens]token
	tokens := v.tokenize(buffer[:0], text)
	s := Sentence{Text: text, Chinese: isChinese(tokens), Terms: make([]string, 0, len(tokens))}
	if len(tokens) == 0 {
		return s
	}
	var acts []Act
	if s.Chinese {
		acts = chineseActs(text, tokens, true)
	} else {
		acts = v.englishActs(text, tokens, true)
	}
	for i, t := range tokens {
		switch {
		case t.Is(lexicon.Negation) && len(s.Terms) > 0, excludingWords.Has(t.word):
			return s
		case len(s.Verbs) < len(acts) && t.Verb == acts[len(s.Verbs)].Verb:
			s.Verbs = append(s.Verbs, t.Verb)
			if len(s.Verbs) == 1 {
				s.Object = objectWords(tokens, i)
			}
		case t.Entry == lexicon.Entry{Roles: lexicon.Chinese} && len(t.word) == len("字"):
			next := at(tokens, i+1)
			if next.Entry == t.Entry {
				s.addTerm(t.word + next.word)
			} else if at(tokens, i-1).Entry != t.Entry {
				s.addTerm(t.word)
			}
		case saysSomething(t) && !isFrame(t):
			s.addTerm(lexicon.Noun(t.english(false)))
		}
	}
	return s
}

func (s *Sentence) addTerm(term string) {
	if len(s.Terms) < mostTerms && !slices.Contains(s.Terms, term) {
		s.Terms = append(s.Terms, term)
	}
}

// Does reports whether one of the sentence's verbs means an action.
func (s *Sentence) Does(action string) bool {
	return slices.ContainsFunc(s.Verbs, func(verb *lexicon.Verb) bool { return verb.Action == action })
}

func saysSomething(t token) bool {
	const glue = lexicon.Preposition | lexicon.Subordinator | lexicon.Conjunction | lexicon.Pause | lexicon.Divider |
		lexicon.Identifier
	isChineseGlue := t.Is(lexicon.Chinese) && t.Standard == "" &&
		t.Is(lexicon.LeadIn|lexicon.Self|lexicon.Coverb|lexicon.StateAfter)
	return !t.Is(glue|lexicon.Padding|lexicon.Puff) && !isChineseGlue && !words.IsStop(t.word)
}

// isFrame reports whether a word only frames the real object, as in "a list of orders" and "details about an order".
func isFrame(t token) bool {
	noun := lexicon.Noun(t.english(false))
	return lexicon.Is(noun, lexicon.Facet) || collectionNouns.Has(noun)
}

// objectWords returns the direct object of the verb at i.
func objectWords(tokens []token, i int) []string {
	var object []string
	for _, t := range objectOf(tokens, i) {
		afterPlural := len(object) > 0 && words.Singular(object[len(object)-1]) != object[len(object)-1]
		endsPhrase := afterPlural ||
			len(object) > 0 && at(tokens, i+2).Is(lexicon.Preposition) && t.Form == lexicon.Gerund
		if endsPhrase && t.Form > lexicon.ThirdPerson || len(object) > 0 && t.Is(lexicon.Determiner) {
			break // "orders placed today"
		}
		i++
		if saysSomething(t) && !isFrame(t) {
			object = append(object, t.english(false))
		}
	}
	if len(object) == 0 && topicPrepositions.Has(at(tokens, i+1).word) {
		return objectWords(tokens, i+1)
	}
	return object
}
