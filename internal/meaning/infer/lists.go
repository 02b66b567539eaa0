package infer

import "github.com/toolcrib/toolcrib/internal/text/lexicon"

// The words are in internal/text/lexicon/data/lists.txt.
var (
	bodyKeys         = lexicon.ListNamed("body-keys")
	commandCues      = lexicon.ListNamed("command-cues")
	erasingVerbs     = lexicon.ListNamed("erasing-verbs")
	fileNouns        = lexicon.ListNamed("file-nouns")
	legibleWords     = lexicon.ListNamed("legible-words")
	makingVerbs      = lexicon.ListNamed("making-verbs")
	methodKeys       = lexicon.ListNamed("method-keys")
	notSavingWords   = lexicon.ListNamed("not-saving-words")
	passingVerbs     = lexicon.ListNamed("passing-verbs")
	pathStems        = lexicon.ListNamed("path-stems")
	placingVerbs     = lexicon.ListNamed("placing-verbs")
	presentBe        = lexicon.ListNamed("present-be")
	previewNouns     = lexicon.ListNamed("preview-nouns")
	programNouns     = lexicon.ListNamed("program-nouns")
	queryLanguages   = lexicon.ListNamed("query-languages")
	readingMethods   = lexicon.ListNamed("reading-methods")
	savedParticiples = lexicon.ListNamed("saved-participles")
	savingVerbs      = lexicon.ListNamed("saving-verbs")
	unboundedWords   = lexicon.ListNamed("unbounded-words")
	yieldingVerbs    = lexicon.ListNamed("yielding-verbs")
)
