package enrich

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/notes"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// How much of a tool a prompt shows. Lengths are in characters.
const (
	longestName          = 200
	longestDescription   = 1000
	longestParameterText = 100
	longestBrief         = 160
	longestChoice        = 40
	mostParameters       = 24
	mostChoices          = 24
	mostRequiredInBrief  = 8
)

// describe returns a tool as one line of JSON, which its text cannot break out of. Annotations are left out, so that
// the model judges the effect for itself.
func describe(tool *catalog.Tool, name string) string {
	line := document.NewObject(textMember("name", name, longestName))
	if title := tool.Definition.Get("title").Str(); title != "" {
		line.Append(textMember("title", title, longestName))
	}
	line.Append(textMember("description", tool.Description, longestDescription))
	parameters := document.NewObject()
	top := schema.Parameters(tool.InputSchema)
	addParameters(parameters, "", top)
	for _, parent := range top[:min(len(top), mostParameters)] {
		addParameters(parameters, parent.Key+".", parent.Fields())
	}
	if len(parameters.Members()) > 0 {
		line.Append(parameters.Named("parameters"))
	}
	return string(line.AppendJSON(nil))
}

// describeBriefly is describe for a tool that is only there to be compared with.
func describeBriefly(tool *catalog.Tool) string {
	line := document.NewObject(
		textMember("name", tool.Name, longestName),
		textMember("description", tool.Description, longestBrief),
	)
	if required := tool.InputSchema.Get("required").Strings(); len(required) > 0 {
		line.Append(textMember("required", term.List(required, mostRequiredInBrief), longestBrief))
	}
	return string(line.AppendJSON(nil))
}

func textMember(key, text string, longest int) *document.Node {
	return document.NewString(term.Cut(notes.OneLine(text), longest)).Named(key)
}

// addParameters adds parameters while there is room, the required ones first.
func addParameters(list *document.Node, prefix string, parameters []schema.Parameter) {
	for _, wantRequired := range []bool{true, false} {
		for _, parameter := range parameters {
			if len(list.Members()) == mostParameters {
				return
			}
			key := term.Cut(prefix+parameter.Key, longestName)
			if parameter.Required {
				key += "*"
			}
			if parameter.Required == wantRequired && list.Get(key) == nil {
				list.Append(document.NewString(describeParameter(parameter)).Named(key))
			}
		}
	}
}

// describeParameter returns, for example, "string (open | closed), default open: Which tickets to list."
func describeParameter(parameter schema.Parameter) string {
	typeNode := parameter.Keyword("type")
	types := slices.DeleteFunc(append(typeNode.Strings(), typeNode.Str()), func(name string) bool { return name == "" })
	text := term.Cut(strings.Join(types, " or "), longestChoice)
	if values := parameter.Values(); len(values) > 0 {
		var shown []string
		for _, value := range values[:min(len(values), mostChoices)] {
			shown = append(shown, term.Cut(value, longestChoice))
		}
		if len(values) > mostChoices {
			shown = append(shown, "…")
		}
		text += " (" + strings.Join(shown, " | ") + ")"
	}
	if value := parameter.Keyword("default"); value != nil && value.Text != "" && !value.Is(document.Null) {
		text += ", default " + term.Cut(value.Text, longestChoice)
	}
	if description := notes.OneLine(parameter.Description()); description != "" {
		text += ": " + term.Cut(description, longestParameterText)
	}
	return notes.OneLine(strings.TrimLeft(text, ",: "))
}
