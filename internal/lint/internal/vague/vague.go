// Package vague judges whether a name says what its tool does, and suggests one that would.
package vague

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// Fault is a way in which a name fails to say what its tool does.
type Fault int

// The faults.
const (
	NoFault Fault = iota
	// NoObject is a verb that could act on anything, alone: search, delete_many.
	NoObject
	// EmptyObject is such a verb with a noun that could be anything: get_data.
	EmptyObject
	// NoAction is a name whose only verb could mean anything: manage_orders, order_helper.
	NoAction
	// NoMeaning is a name with neither: info, tool1.
	NoMeaning
)

// Judge returns what is wrong with a name, and the word at fault.
func Judge(n *reading.Name) (Fault, string) {
	empty := ""
	for i, word := range n.Words {
		switch {
		case n.IsVerb(i) || isFiller(word):
		case isEmptyObject(n, i):
			empty = word
		default:
			return judgeAction(n)
		}
	}
	switch {
	case len(n.Words) == 0:
		return NoFault, ""
	case n.Verb == "" && len(n.Objects) > 1 && lexicon.Is(n.Objects[0], lexicon.Machinery) && n.Information != "":
		return NoFault, "" // job_status
	case n.Verb == "":
		return NoMeaning, empty
	case !lexicon.Is(n.Action, lexicon.Generic) || tellingGenericVerbs.Has(n.Verb) || slices.Contains(n.Words, "and"):
		return NoFault, ""
	case n.Verb == "manage":
		return NoAction, n.Verb
	case empty == "":
		return NoObject, n.Verb
	}
	return EmptyObject, empty
}

// judgeAction judges a name that has a real object. A catch-all may stand where its verb should: manage_orders,
// order_utils.
func judgeAction(n *reading.Name) (Fault, string) {
	said := n.Words
	if len(said) > 1 && said[len(said)-1] == "tool" {
		said = said[:len(said)-1]
	}
	last := said[len(said)-1]
	lacksVerb := n.Verb == "" || n.Main.Verb.MostlyNoun && len(said) == 2 || n.Main.Verb.Noun && !n.IsVerb(0)
	switch {
	case n.Verb == "manage" && (last == "manage" || last == "list" || !lexicon.IsCommand(last)):
		return NoAction, n.Verb
	case opensWithCatchAll(n):
		return NoAction, said[0]
	case lacksVerb && lexicon.Is(words.Singular(last), lexicon.CatchAll):
		return NoAction, last
	case n.Verb == "" && len(said) > 1 && !slices.ContainsFunc(said, func(word string) bool { return len(word) > 2 }):
		return NoMeaning, "" // Nothing but initials: gh_fs.
	}
	return NoFault, ""
}

// opensWithCatchAll spots process_invoice. In process_refund the object makes one act of it, and in process_info it is
// a noun.
func opensWithCatchAll(n *reading.Name) bool {
	first := lexicon.Of(n.Words[0])
	if !first.IsVerb() || first.Verb.Action != "manage" || n.Verb == "" || n.Facet != "" || n.Information != "" {
		return false
	}
	return n.IsVerb(0) && !n.Main.ByObject || !n.IsVerb(0) && n.Main.Verb.MostlyNoun && !first.Verb.Knows(n.Verb)
}

// isEmptyObject reports whether a word of the name could stand for anything, given its verb.
func isEmptyObject(n *reading.Name, i int) bool {
	noun := lexicon.Noun(strings.TrimRight(n.Words[i], "0123456789"))
	known := lexicon.Of(noun)
	switch {
	case known.Is(lexicon.Machinery | lexicon.CatchAll):
		// To run a query is one act, as to search one or to run an action is not.
		runsAnything := n.Action == "run" && (known.Is(lexicon.CatchAll) || noun == "api")
		managesAnything := n.Action == "manage" && noun != "task" && noun != "job"
		searchesOne := n.Action == "search" && !n.Many
		return n.Verb == "" || managesAnything || runsAnything || searchesOne
	case noun == "list":
		return n.Words[i] == "list" && (n.Verb == "" || n.Action == "get")
	case noun == "name" || noun == "keyword":
		return i > 0 && n.Words[i-1] == "by"
	default:
		return known.Is(lexicon.Empty) && !tellingEmptyNouns.Has(n.Words[i])
	}
}

// isFiller reports whether a word of a name leaves it as vague as it was.
func isFiller(word string) bool {
	if ownPronouns.Has(word) {
		return false // The last two are as likely to be initials.
	}
	return words.IsStop(word) || lexicon.Is(word, lexicon.Filler|lexicon.Puff) || words.IsNumber(word) ||
		words.IsVersion(word) || len(word) == 1
}
