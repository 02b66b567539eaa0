package index

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var (
	// beforeService holds the words after which a name is where something is to be done: "an invoice in Ledgerly".
	beforeService = lexicon.ListNamed("before-service")
	// nameKeys holds the words of parameters that take a name, such as that of a city or a company.
	nameKeys = lexicon.ListNamed("name-keys")
)

// longestPlainRequest is the most words of a query whose few words around a name show what the name is.
const longestPlainRequest = 10

// namesAnotherService reports whether the query asks for the job of the tool at a place on a service that the tool says
// nothing of, as "create a Trackly issue" does of another tracker's create_issue. lacked holds the query's words that
// look like names and that the tool lacks. Such a name may be a value instead, if the tool has a parameter for it.
func (r *search) namesAnotherService(place int, lacked []string) bool {
	said := strings.Fields(r.query)
	if len(lacked) == 0 || len(said) > longestPlainRequest {
		return false
	}
	card := r.surface.cardAt(place)
	if nameKeys.HasAny(singulars(card.Parameters)) {
		return false
	}
	subjects := slices.DeleteFunc(singulars(card.Name()), func(word string) bool {
		return lexicon.IsCommand(word) || words.IsStop(word)
	})
	isSubject := func(token string) bool { return lexicon.List(subjects).HasAny(singulars(token)) }
	for i, token := range said {
		if !lexicon.List(lacked).HasAny(words.Split(token)) {
			continue
		}
		previous := strings.ToLower(wordAt(said, i-1))
		opensObject := i == 0 || lexicon.Is(previous, lexicon.Determiner) || lexicon.Of(previous).IsVerb()
		qualifiesSubject := opensObject && isSubject(wordAt(said, i+1))
		placesSubject := beforeService.Has(previous) && isSubject(wordAt(said, i-2))
		if qualifiesSubject || placesSubject {
			return true
		}
	}
	return false
}

func singulars(text string) []string {
	all := words.Split(text)
	for i, word := range all {
		all[i] = words.Singular(word)
	}
	return all
}
