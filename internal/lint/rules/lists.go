package rules

import "github.com/toolcrib/toolcrib/internal/text/lexicon"

// The words are in internal/text/lexicon/data/lists.txt.
var (
	booleanWords       = lexicon.ListNamed("boolean-words")
	contextParameters  = lexicon.ListNamed("context-parameters")
	definitionHolders  = lexicon.ListNamed("definition-holders")
	formKeywords       = lexicon.ListNamed("form-keywords")
	knownFormats       = lexicon.ListNamed("known-formats")
	nullWords          = lexicon.ListNamed("null-words")
	positionNouns      = lexicon.ListNamed("position-nouns")
	receiverParameters = lexicon.ListNamed("receiver-parameters")
	secretKeys         = lexicon.ListNamed("secret-keys")
	valueKeywords      = lexicon.ListNamed("value-keywords")
	variadicParameters = lexicon.ListNamed("variadic-parameters")
)
