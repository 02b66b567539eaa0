package confusable

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

// Only this many of a tool's parameters are compared, so that one comparison has a bounded cost.
const mostParameters = 48

// arguments are what a tool takes.
type arguments []argument

type argument struct {
	schema.Parameter
	// concept is the same for spellings and synonyms of one name.
	concept string
}

// readArguments opens the objects, such as "body", in which generated tools wrap their parameters.
func readArguments(parameters []schema.Parameter) arguments {
	var args arguments
	for _, parameter := range parameters {
		fields := []schema.Parameter{parameter}
		if lexicon.Is(parameter.Key, lexicon.WrapperKey) && len(parameter.Fields()) > 0 {
			fields = parameter.Fields()
		}
		for _, field := range fields[:min(len(fields), mostParameters-len(args))] {
			args = append(args, argument{field, lexicon.Concept(field.Key)})
		}
	}
	return args
}

// accepts reports whether a value meant for another tool's argument has a place here. An "id" takes any "order_id".
func (args arguments) accepts(other argument) bool {
	return slices.ContainsFunc(args, func(own argument) bool {
		const id = "identifier"
		takesID := own.concept == id && strings.HasSuffix(other.concept, id) ||
			other.concept == id && strings.HasSuffix(own.concept, id)
		return own.concept == other.concept || takesID && own.Required && other.Required
	})
}

// unplacedIn counts the required arguments that have no place in other.
func (args arguments) unplacedIn(other arguments) int {
	count := 0
	for _, arg := range args {
		if arg.Required && !other.accepts(arg) {
			count++
		}
	}
	return count
}

// fit reports whether each tool has a place for all that the other requires.
func fit(a, b arguments) bool { return a.unplacedIn(b) == 0 && b.unplacedIn(a) == 0 }

// required is the same for tools that require the same arguments.
func (args arguments) required() string {
	var concepts []string
	for _, arg := range args {
		if arg.Required {
			concepts = append(concepts, arg.concept)
		}
	}
	slices.Sort(concepts)
	return strings.Join(concepts, " ")
}

// besides names the arguments that other has no place for.
func (args arguments) besides(other arguments) []string {
	var names []string
	for _, arg := range args {
		if !other.accepts(arg) {
			names = append(names, arg.Key)
		}
	}
	return names
}

// sharedWith names the arguments that other has under the very same name, the required ones first.
func (args arguments) sharedWith(other arguments) []string {
	var required, optional []string
	for _, arg := range args {
		switch {
		case !slices.ContainsFunc(other, func(o argument) bool { return o.Key == arg.Key }):
		case arg.Required:
			required = append(required, arg.Key)
		default:
			optional = append(optional, arg.Key)
		}
	}
	return append(required, optional...)
}

func nounsOf(text string) []string {
	var nouns []string
	for word := range lexicon.Words(text) {
		nouns = append(nouns, lexicon.Noun(word))
	}
	return nouns
}
