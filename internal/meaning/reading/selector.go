package reading

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A Selector is a parameter whose value chooses what a call does, such as "action".
type Selector struct {
	schema.Parameter
	Values []string
	// Described says that the values come from the description, so that there may be more.
	Described bool
	// Names holds the reading of each value.
	Names []Name
}

// mostSelectors bounds the work on one tool, however references multiply its schema.
const mostSelectors = 200

// Selectors returns those of a tool's parameters that are selectors.
func (v Vocabulary) Selectors(parameters []schema.Parameter) []Selector {
	var selectors []Selector
	for _, parameter := range parameters {
		if !isSelector(parameter.Key) || len(selectors) == mostSelectors {
			continue
		}
		s := Selector{Parameter: parameter, Values: parameter.Values()}
		if len(s.Values) == 0 {
			isParameter := func(value string) bool {
				return slices.ContainsFunc(parameters, func(p schema.Parameter) bool {
					return p.Key == value
				}) && !lexicon.IsCommand(value)
			}
			s.Values = slices.DeleteFunc(parameter.DescribedValues(), isParameter)
			s.Described = true
		}
		for _, value := range s.Values {
			s.Names = append(s.Names, v.Name(value, nil))
		}
		selectors = append(selectors, s)
	}
	return selectors
}

// isSelector takes "action" as the last word of a key, so that "transaction" is none.
func isSelector(key string) bool {
	joined := words.Key(key)
	return lexicon.Is(joined, lexicon.SelectorKey) ||
		strings.HasSuffix(joined, "action") && slices.Contains(words.Split(key), "action")
}

// IsHTTP reports whether the selector chooses the method of a request.
func (s *Selector) IsHTTP() bool {
	isMethod := func(value string) bool { return changingMethods.Has(value) }
	isOther := func(value string) bool {
		return !httpMethods.Has(strings.ToLower(value))
	}
	inLowerCase := !slices.ContainsFunc(s.Values, isOther) &&
		(slices.Contains(s.Values, "post") || slices.Contains(s.Values, "put"))
	return methodKeys.Has(words.Key(s.Key)) && (inLowerCase || slices.ContainsFunc(s.Values, isMethod))
}
