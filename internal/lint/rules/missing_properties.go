package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "missing-properties", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An input schema has no `properties`, not even empty ones.",
		Why: "MCP recommends this form for a tool without parameters, but bug reports say that OpenAI refuses a " +
			"whole request that contains such a schema.",
		Bad:  exampleSchema("additionalProperties: false"),
		Good: exampleSchema("properties: {}\nadditionalProperties: false"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		// Properties that are there but misplaced or misspelt belong to ignored-keyword.
		misplaced := func(member *document.Node) bool {
			return isStrayProperty(member) || meantKeyword(member, t.InputSchema) == "properties"
		}
		if t.InputSchema.Get("properties") == nil && !slices.ContainsFunc(t.InputSchema.Members(), misplaced) {
			reportDefects(hosts.RootWithoutProperties)(p, t)
		}
	},
})
