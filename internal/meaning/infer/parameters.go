package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A parameterReading is what a tool's parameters say.
type parameterReading struct {
	// choices are the acts that a parameter such as "action" chooses between.
	choices []reading.Act
	// unread says that some choice has no known verb, and partial that there may be more than the description lists.
	unread, partial bool
	// choosesReadToo says that a selector which every call sets has a read among its values.
	choosesReadToo bool
	// http says that the choices are HTTP methods.
	http bool
	// trigger is a parameter that has something written, such as a file. optional says that a call can leave it out.
	trigger  *reading.Act
	optional bool
	// program is a parameter that takes a shell command or code to run.
	program *reading.Act
	// statement is a parameter that takes SQL or the like, and statementText what its description says.
	statement     schema.Parameter
	statementText reading.Description
	// address takes a URL or a path, and anyMethod a method that no list of values bounds.
	address, anyMethod schema.Parameter
	hasBody            bool
	// hint is a parameter that only a tool which changes something is likely to have.
	hint *reading.Act
}

func readParameters(t *reading.Tool) parameterReading {
	var p parameterReading
	parameters := schema.Parameters(t.Source.InputSchema)
	for _, selector := range t.Vocabulary.Selectors(parameters) {
		p.readChoices(&selector)
	}
	for _, parameter := range parameters {
		p.read(parameter, t.Vocabulary)
		if lexicon.Is(parameter.Key, lexicon.WrapperKey) {
			for _, field := range parameter.Fields() {
				field.Required = field.Required && parameter.Required
				p.readTrigger(field, t.Vocabulary)
			}
		}
	}
	return p
}

func (p *parameterReading) read(parameter schema.Parameter, v reading.Vocabulary) {
	key := words.Key(parameter.Key)
	known := lexicon.Of(key)
	p.readTrigger(parameter, v)
	isFree := func() bool { return parameter.Keyword("enum") == nil && parameter.Keyword("const") == nil }
	switch {
	case known.Is(lexicon.AddressKey) && isFree():
		p.address = parameter
	case methodKeys.Has(key) && isFree() && len(parameter.DescribedValues()) == 0:
		p.anyMethod = parameter
	case bodyKeys.Has(key):
		p.hasBody = true
	}
	if p.program == nil && known.Is(lexicon.ProgramKey) && parameter.Keyword("enum") == nil {
		quote := saying(parameter, commandCues...)
		if quote != "" {
			p.program = parameterAct(parameter, quote, firm)
		}
	}
	if p.hint == nil && known.Is(lexicon.HintKey) {
		p.hint = parameterAct(parameter, "", weak)
	}
	takesStatement := known.Is(lexicon.StatementKey) ||
		key == "query" && opensQueries(sentence.First(parameter.Description()))
	if p.statement.Node == nil && takesStatement {
		p.statement, p.statementText = parameter, v.Description(parameter.Description())
		statement := p.statementText.Statement
		if statement != nil {
			statement.Evidence = parameterAct(parameter, parameter.Description(), firm).Evidence
		}
	}
}

func (p *parameterReading) readTrigger(parameter schema.Parameter, v reading.Vocabulary) {
	if p.trigger != nil {
		return
	}
	quote := cmp.Or(triggersWrite(parameter, words.Key(parameter.Key)), switchesOnWrite(parameter, v))
	if quote != "" {
		p.trigger = parameterAct(parameter, quote, firm)
		p.optional = !parameter.Required
	}
}

func parameterAct(parameter schema.Parameter, quote string, isFirm bool) *reading.Act {
	if quote == parameter.Key {
		quote = ""
	}
	evidence := reading.Evidence{
		Where: reading.InParameter, Parameter: parameter.Key, Quote: quote, Node: parameter.Node,
	}
	return &reading.Act{Effect: write, Firm: isFirm, Evidence: evidence}
}

// readChoices records the verbs among a selector's values.
func (p *parameterReading) readChoices(s *reading.Selector) {
	var choices []reading.Act
	unread := false
	for i, value := range s.Values {
		a := s.Names[i].Main
		if a != nil && a.Effect != unknown {
			a.Evidence = reading.Evidence{Where: reading.InParameter, Parameter: s.Key, Quote: value, Node: s.Node}
			choices = append(choices, *a)
		} else if !lexicon.Is(strings.ToLower(value), lexicon.Information) {
			unread = true
		}
	}
	isArithmetic := slices.Contains(s.Values, "subtract")
	if isArithmetic || s.Key == "mode" && 2*len(choices) <= len(s.Values) {
		return
	}
	p.choices = append(p.choices, choices...)
	p.unread = p.unread || unread
	p.http = p.http || s.IsHTTP()
	p.partial = p.partial || s.Described
	isAlwaysSet := s.Required || s.Keyword("default").Is(document.String)
	if isAlwaysSet && !s.Described && s.Key != "mode" && slices.ContainsFunc(s.Names, asksToRead) {
		p.choosesReadToo = true
	}
}

// asksToRead reports whether a selector's value is a read, such as "list" or "status".
func asksToRead(value reading.Name) bool {
	return value.Main.SurelyReads() || value.Main == nil && value.Information != ""
}

// saying returns the first sentence of a parameter's description if it holds one of the phrases, and otherwise "".
func saying(parameter schema.Parameter, phrases ...string) string {
	first := sentence.First(parameter.Description())
	lower := strings.ToLower(first)
	if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) }) {
		return first
	}
	return ""
}
