package rules

import (
	"sync"

	"github.com/toolcrib/toolcrib/internal/model/schema"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A description is the text of a tool or of a part of its schema.
type description struct {
	*document.Node
	*prose.Reading
}

// readings holds a *prose.Reading for each text, as generated schemas repeat most of theirs.
var readings = &lint.PerServer[*sync.Map]{Compute: func(*lint.Pass, *catalog.Server) *sync.Map {
	return new(sync.Map)
}}

// descriptionsOf holds a tool's description and each one in its input schema: all the prose that a model is shown.
var descriptionsOf = &lint.PerVisit[[]description]{Compute: func(p *lint.Pass, t *catalog.Tool) []description {
	sites := inputSites.Of(p, t)
	known := readings.Of(p, t.Server)
	texts := make([]description, 0, len(sites)+1)
	if t.Description != "" {
		texts = append(texts, description{t.At("description"), prose.ReadTool(t.Description)})
	}
	for _, site := range sites {
		text := site.Node.Get("description")
		if text.Str() != "" {
			reading, found := known.Load(text.Text)
			if !found {
				reading, _ = known.LoadOrStore(text.Text, prose.ReadParameter(text.Text))
			}
			texts = append(texts, description{text, reading.(*prose.Reading)})
		}
	}
	return texts
}}

// A statement is text about one parameter, and the node that holds it.
type statement struct {
	text string
	in   *document.Node
}

// mostDocumented bounds the parameters that are looked for in a tool's description.
const mostDocumented = 100

// statementsOn returns a property's own description and, for a top-level one, what the tool's description says of it.
func statementsOn(t *catalog.Tool, site *schema.Site) (statements [2]statement) {
	statements[0] = statement{site.Node.Get("description").Str(), site.Node.Get("description")}
	if site.IsProperty() && site.Parent.Parent == nil && len(site.Node.Parent().Members()) <= mostDocumented {
		statements[1] = statement{prose.SaidOf(t.Description, site.Node.Key), t.Definition.Get("description")}
	}
	return statements
}

// describedThing says whose description a node is, for the start of a message.
func describedThing(t *catalog.Tool, text *document.Node) string {
	owner := text.Parent()
	if owner != t.Definition && owner.Parent().Key == "properties" {
		return "the description of the parameter " + quoteCut(owner.Key)
	} else if owner != t.Definition {
		return "a description in the schema"
	}
	return "the description"
}

const whatToDescribe = "say what the tool does, what it returns and when to use it"
