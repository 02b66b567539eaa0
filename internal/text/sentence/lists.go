package sentence

import "github.com/toolcrib/toolcrib/internal/text/lexicon"

// The words are in internal/text/lexicon/data/lists.txt.
var (
	asideOpenings   = lexicon.ListNamed("aside-openings")
	clauseOpenings  = lexicon.ListNamed("clause-openings")
	exampleOpenings = lexicon.ListNamed("example-openings")
	hangingWords    = lexicon.ListNamed("hanging-words")
)
