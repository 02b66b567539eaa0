package lint

import (
	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/internal/document"
)

// descriptionsOf holds a tool's description and each one in its input schema: all the prose that a model is shown.
var descriptionsOf = &perTool[[]*document.Node]{func(p *Pass, t *catalog.Tool) []*document.Node {
	var texts []*document.Node
	if t.Description != "" {
		texts = append(texts, t.At("description"))
	}
	for _, site := range inputSites.of(p, t) {
		if text := site.Node.Get("description"); text.Str() != "" {
			texts = append(texts, text)
		}
	}
	return texts
}}

// describedThing says whose description a node is, for the start of a message.
func describedThing(t *catalog.Tool, description *document.Node) string {
	if owner := description.Parent(); owner != t.Definition && owner.Parent().Key == "properties" {
		return "the description of the parameter " + quoteCut(owner.Key)
	} else if owner != t.Definition {
		return "a description in the schema"
	}
	return "the description"
}

const whatToDescribe = "say what the tool does, what it returns and when to use it"
