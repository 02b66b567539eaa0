package lint

import (
	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/internal/document"
	"github.com/toolcrib/toolcrib/internal/prose"
)

// A description is the text of a tool or of a part of its schema.
type description struct {
	*document.Node
	cues prose.Cues
}

// descriptionsOf holds a tool's description and each one in its input schema: all the prose that a model is shown.
var descriptionsOf = &perTool[[]description]{func(p *Pass, t *catalog.Tool) []description {
	var texts []description
	if t.Description != "" {
		texts = append(texts, description{t.At("description"), prose.CuesOf(t.Description)})
	}
	for _, site := range inputSites.of(p, t) {
		if text := site.Node.Get("description"); text.Str() != "" {
			texts = append(texts, description{text, prose.CuesOf(text.Text)})
		}
	}
	return texts
}}

// describedThing says whose description a node is, for the start of a message.
func describedThing(t *catalog.Tool, text *document.Node) string {
	if owner := text.Parent(); owner != t.Definition && owner.Parent().Key == "properties" {
		return "the description of the parameter " + quoteCut(owner.Key)
	} else if owner != t.Definition {
		return "a description in the schema"
	}
	return "the description"
}

const whatToDescribe = "say what the tool does, what it returns and when to use it"
