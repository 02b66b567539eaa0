package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "array-without-items", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An array in an input schema does not say what it holds.",
		Why: "That is valid JSON Schema, but OpenAI, Gemini and VS Code refuse the whole request for it." +
			targetSeverities,
		Bad:  exampleSchema("properties:\n  tags: {type: array}"),
		Good: exampleSchema("properties:\n  tags: {type: array, items: {type: string}}"),
	},
	Tool: reportDefects(hosts.ArrayWithoutItems),
})
