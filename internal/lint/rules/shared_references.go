package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A reference is an identifier in one of a tool's descriptions.
type reference struct {
	prose.Reference
	in *document.Node
}

// referencesOf holds the identifiers that a tool's description writes as code, and those that its parameters'
// descriptions point to.
var referencesOf = &lint.PerVisit[[]reference]{Compute: func(p *lint.Pass, t *catalog.Tool) []reference {
	var found []reference
	for _, text := range descriptionsOf.Of(p, t) {
		for _, r := range text.References {
			found = append(found, reference{r, text.Node})
		}
	}
	return found
}}

// toolsByName holds the first tool with each name, on any server.
var toolsByName = &lint.PerRun[map[string]*catalog.Tool]{Compute: func(p *lint.Pass) map[string]*catalog.Tool {
	byName := make(map[string]*catalog.Tool, len(p.Catalog.Tools))
	for _, t := range slices.Backward(p.Catalog.Tools) {
		byName[t.Name] = t
	}
	return byName
}}

// vocabularyOf holds the key of each property and listed value in the schemas of all of a server's tools.
var vocabularyOf = &lint.PerServer[map[string]bool]{Compute: func(
	p *lint.Pass, server *catalog.Server,
) map[string]bool {
	spelled := map[string]bool{}
	for _, t := range server.Tools {
		for _, site := range slices.Concat(inputSites.Of(p, t), schema.Sites(t.OutputSchema)) {
			if site.IsProperty() {
				spelled[site.Node.Key] = true
			}
			for _, value := range site.Node.Get("enum").Elements() {
				spelled[value.Text] = true
			}
			spelled[site.Node.Get("const").Str()] = true
		}
	}
	keys := make(map[string]bool, len(spelled))
	for word := range spelled {
		keys[words.Key(word)] = true
	}
	return keys
}}

// inVocabulary reports whether an identifier is, in some spelling, a property or value that the tool's server knows.
func inVocabulary(p *lint.Pass, t *catalog.Tool, identifier string) bool {
	return vocabularyOf.Of(p, t.Server)[words.Key(identifier)]
}
