package vague

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A suggested name takes at most this many words from the description.
const mostObjectWords = 3

var quantityNouns = lexicon.ListNamed("quantity-nouns")

// Better returns the words of a name that says what a vague one does not, or nothing if the tool gives no ground for
// one. It takes the object from the opening, or else from a required parameter such as order_id.
// A wrong suggestion is worse than none, so unless the opening has the name's own verb, isKnown must confirm that
// the server's names use the object.
func Better(n *reading.Name, opening *reading.Sentence, required []string, isKnown func(noun string) bool) []string {
	verb := n.Verb
	object := opening.Object[max(len(opening.Object)-mostObjectWords, 0):]
	keepsVerb := n.Action != "manage" && lexicon.Of(verb).IsVerb() && !slices.Contains(object, verb)
	switch {
	case len(opening.Verbs) > 1 || strings.ContainsAny(opening.Text, "、/") || slices.ContainsFunc(object, words.IsRun):
		return nil
	case keepsVerb && len(opening.Verbs) == 1 && !agree(n.Main.Verb, opening.Verbs[0]):
		return nil
	case !keepsVerb && (len(opening.Verbs) == 0 || strings.ContainsAny(opening.Text, ",:")):
		return nil
	case !keepsVerb:
		verb = opening.Verbs[0].Base // "Run a SQL query" makes run_sql_query of query.
	}
	for _, object := range [][]string{object, identifiedBy(required)} {
		// Neither perform_search nor recommend_recommendations says more than its verb.
		if len(object) == 0 || strings.HasPrefix(object[len(object)-1], verb) || verb == "perform" {
			continue
		}
		head := words.Singular(object[len(object)-1])
		isSaid := len(opening.Terms) == 0 || slices.Contains(opening.Terms, lexicon.Noun(head))
		sameVerb := keepsVerb && len(opening.Verbs) == 1 && opening.Verbs[0].Action == n.Action
		isNoObject := quantityNouns.Has(head) || keepsVerb && lexicon.Is(head, lexicon.Machinery) && !sameVerb
		if isNoObject || !isSaid || !sameVerb && !isKnown(head) {
			continue
		}
		better := append([]string{verb}, object...)
		last := len(object)
		if pluralVerbs.Has(verb) && !lexicon.Is(lexicon.Noun(better[last]), lexicon.Mass) {
			better[last] = words.Plural(better[last])
		}
		suggested := reading.Vocabulary{}.Name(strings.Join(better, "_"), nil)
		fault, _ := Judge(&suggested)
		if fault == NoFault {
			return better
		}
	}
	return nil
}

func agree(a, b *lexicon.Verb) bool {
	shareClass := a.Class == b.Class && a.Class != lexicon.Other
	bothRead := a.Effect == policy.EffectRead && b.Effect == a.Effect
	return a.Action == b.Action || shareClass || bothRead
}

func identifiedBy(required []string) []string {
	for _, parameter := range slices.Backward(required) {
		split := words.Split(parameter)
		if len(split) > 1 && len(split) <= mostObjectWords+1 && split[len(split)-1] == "id" {
			return split[:len(split)-1]
		}
	}
	return nil
}

// Split returns the words of a name for each action of a catch-all tool: "cancel" makes cancel_order of manage_order.
// It returns nothing unless there are several, and some have a verb.
func Split(n *reading.Name, s *reading.Selector) [][]string {
	var subject []string
	for i, word := range n.Words {
		if !n.IsVerb(i) && !lexicon.Is(words.Singular(word), lexicon.CatchAll) && word != "tool" && len(word) > 2 {
			subject = append(subject, word)
		}
	}
	var names [][]string
	for _, value := range s.Names {
		if len(value.Words) > 1 {
			names = append(names, value.Words)
		} else if len(value.Words) == 1 && len(subject) > 0 && !slices.Contains(subject, value.Words[0]) {
			names = append(names, slices.Concat(value.Words, subject))
		}
	}
	if len(names) < 2 || !slices.ContainsFunc(names, func(name []string) bool { return lexicon.IsCommand(name[0]) }) {
		return nil
	}
	return names
}
