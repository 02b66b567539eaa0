package tokencount

import (
	"cmp"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

const mostParameters = 5

// Breakdown says where one tool's tokens go. Its four parts add up to the tool's cost.
type Breakdown struct {
	Description int `json:"description"`
	// SchemaDescriptions is the descriptions inside the input schema, at any depth.
	SchemaDescriptions int `json:"schema_descriptions"`
	Enums              int `json:"enums"`
	// Structure is the rest: names, types, constraints and punctuation.
	Structure int `json:"structure"`
	// Parameters holds the few costliest, each with its own descriptions and enums.
	Parameters []Parameter `json:"parameters"`
	// Parents holds those that were looked inside for being most of the tool, the outermost first.
	Parents []Parameter `json:"parents,omitempty"`
}

// Parameter is the cost of a parameter, named as "limit", "body.lines" or "$defs/Address".
type Parameter struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
}

// breakdown takes the parts out one after another, and recounts after each.
func (m Model) breakdown(d Definition, tokens int) *Breakdown {
	b := &Breakdown{Structure: tokens}
	b.Parameters, b.Parents = m.costliestParameters(d.InputSchema, tokens)
	remove := func(keywords []*document.Node) int {
		before := b.Structure
		b.Structure = min(before,
			m.count(Definition{Name: d.Name, InputSchema: d.InputSchema}, trim.Removing(keywords)).
				tokens)
		return before - b.Structure
	}
	s := trim.Analyze(d.InputSchema)
	b.Description = remove(nil)
	descriptions := s.Keywords("description")
	if len(descriptions) > 0 {
		b.SchemaDescriptions = remove(descriptions)
	}
	enums := s.Keywords("enum")
	if len(enums) > 0 {
		b.Enums = remove(append(descriptions, enums...))
	}
	return b
}

// costliestParameters looks inside a parameter that is most of the tool, as a "body" often is.
func (m Model) costliestParameters(root *document.Node, toolTokens int) (parameters, parents []Parameter) {
	const mostLevels = 4
	type priced struct {
		Parameter
		node *document.Node
	}
	var all []priced
	writer := newTypeScriptWriter(root)
	add := func(prefix string, nodes []*document.Node, depth int) {
		for _, node := range nodes {
			all = append(all, priced{Parameter{prefix + node.Key, m.propertyCost(writer, node, depth)}, node})
		}
		slices.SortStableFunc(all, func(a, b priced) int { return b.Tokens - a.Tokens })
	}
	add("", root.Get("properties").Members(), 0)
	if !m.rendersTypeScript() { // there, a definition is part of each parameter that uses it
		add("$defs/", root.Get("$defs").Members(), 0)
		add("definitions/", root.Get("definitions").Members(), 0)
	}
	for depth := 1; depth < mostLevels && len(all) > 0 && all[0].Tokens > toolTokens*2/3; depth++ {
		wrapper := all[0]
		inner := cmp.Or(wrapper.node.Get("properties"), wrapper.node.Get("items", "properties")).Members()
		if len(inner) == 0 {
			break
		}
		all = all[1:]
		parents = append(parents, wrapper.Parameter)
		add(wrapper.Name+".", inner, depth)
	}
	parameters = make([]Parameter, min(len(all), mostParameters))
	for i := range parameters {
		parameters[i] = all[i].Parameter
	}
	return parameters, parents
}

func (m Model) propertyCost(writer *typeScriptWriter, node *document.Node, depth int) int {
	return m.countWritten(func(dst []byte) []byte {
		if !m.rendersTypeScript() {
			json := jsonWriter{likePython: m.IsClaude()}
			return json.append(json.appendSeparator(append(append(dst, node.Key...), '"'), ':'), node)
		}
		writer.text = dst
		writer.property(node, true, depth)
		return writer.text
	}).tokens
}
