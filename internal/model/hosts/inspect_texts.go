package hosts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// inspectTexts applies the limits on the tool's name, its parameters' names and its description.
func (in *inspector) inspectTexts() {
	switch in.limit.Check {
	case NameCharacters:
		in.inspectCharacters(in.Name, in.Name.Str(), in.theName())
	case NameStart:
		in.inspectStart(in.Name, in.Name.Str(), in.theName(), NameCharacters)
	case NameLength:
		in.inspectNameLength()
	case DescriptionLength:
		length := utf8.RuneCountInString(in.Description.Str())
		if length > in.limit.Max {
			in.found(Defect{
				Node: in.Description, excess: length - in.limit.Max,
				Fact: fmt.Sprintf("the description has %d characters", length),
				Help: fmt.Sprintf("keep what the model needs to choose the tool within %d characters; "+
					"move the rest to its parameters or a resource", in.limit.Max),
			})
		}
	case ParameterNameCharacters, ParameterNameStart, ParameterNameLength:
		for _, parameter := range in.root.Get("properties").Members() {
			in.inspectParameterName(parameter)
		}
	}
}

func (in *inspector) inspectParameterName(parameter *document.Node) {
	const what = "the parameter name"
	length := utf8.RuneCountInString(parameter.Key)
	switch {
	case in.limit.Check == ParameterNameStart:
		in.inspectStart(parameter, parameter.Key, what, ParameterNameCharacters)
	case in.limit.Check == ParameterNameCharacters && length == 0:
		in.found(Defect{Node: parameter, AtKey: true, Fact: "a parameter's name is empty", Help: "name it"})
	case in.limit.Check == ParameterNameCharacters:
		in.inspectCharacters(parameter, parameter.Key, what)
	case length > in.limit.Max:
		in.found(Defect{
			Node: parameter, AtKey: true, excess: length - in.limit.Max,
			Fact: fmt.Sprintf("%s %s has %d characters", what, schema.Quote(parameter.Key), length),
			Help: fmt.Sprintf("shorten it to %d", in.limit.Max),
		})
	}
}

func (in *inspector) inspectCharacters(at *document.Node, name, what string) {
	const mostShown = 4
	allowed := in.limit.Characters
	illegal := func(r rune) bool { return !allowed.Allow(r) }
	var shown []string
	for _, r := range name {
		if illegal(r) && len(shown) < mostShown && !slices.Contains(shown, schema.Quote(string(r))) {
			shown = append(shown, schema.Quote(string(r)))
		}
	}
	if shown == nil {
		return
	}
	help := "use only " + allowed.String()
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		legal := strings.Join(strings.FieldsFunc(name, illegal), "_")
		if legal != "" {
			help += ", as in " + schema.Quote(legal)
		}
	} else if at == in.Name {
		help += `; "title" can hold a name in any script`
	}
	in.found(Defect{
		Node: at, AtKey: at != in.Name, excess: -len(allowed), Help: help,
		Fact: fmt.Sprintf("%s %s contains %s", what, schema.Quote(name), And(shown)),
	})
}

// inspectStart leaves a first character that may not stand anywhere to the check of characters.
func (in *inspector) inspectStart(at *document.Node, name, what string, characters Check) {
	first, _ := utf8.DecodeRuneInString(name)
	limit := in.host.Limit(characters)
	if name == "" || limit != nil && !limit.Characters.Allow(first) {
		return
	}
	if !Characters("_").Allow(first) || '0' <= first && first <= '9' {
		in.found(Defect{
			Node: at, AtKey: at != in.Name, Help: "start it with a letter or an underscore",
			Fact: fmt.Sprintf("%s %s starts with %s", what, schema.Quote(name), schema.Quote(string(first))),
		})
	}
}

func (in *inspector) inspectNameLength() {
	name := in.Name.Str()
	excess := utf8.RuneCountInString(in.host.FullName(in.Server, name)) - in.limit.Max
	if excess <= 0 || name == "" {
		return
	}
	length := utf8.RuneCountInString(name)
	help := fmt.Sprintf("shorten it to %d", length-excess)
	if excess >= length {
		help = "shorten the server's name, " + schema.Quote(in.host.NameOf(in.Server))
	} else if in.host.Prefixes() {
		help += ", or shorten the server's name, " + schema.Quote(in.host.NameOf(in.Server))
	}
	in.found(Defect{
		Node: in.Name, excess: excess, Fact: fmt.Sprintf("%s has %d characters", in.theName(), length), Help: help,
	})
}

func (in *inspector) theName() string { return "the " + cmp.Or(in.NameNoun, "name") }
