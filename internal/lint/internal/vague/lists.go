package vague

import "github.com/toolcrib/toolcrib/internal/text/lexicon"

// The words are in internal/text/lexicon/data/lists.txt.
var (
	ownPronouns         = lexicon.ListNamed("own-pronouns")
	pluralVerbs         = lexicon.ListNamed("plural-verbs")
	tellingEmptyNouns   = lexicon.ListNamed("telling-empty-nouns")
	tellingGenericVerbs = lexicon.ListNamed("telling-generic-verbs")
)
