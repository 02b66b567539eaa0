package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "dangling-reference", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A `$ref` leads to nothing, to another document, or only back to itself.",
		Why: "The model cannot see what the value should be, and validators refuse to compile the schema. " +
			"Clients fetch no other document. If the `$ref` is in an output schema, the TypeScript SDK fails either " +
			"when it lists the tools or on every call. If the `$ref` is in a definition that nothing uses, the " +
			"finding is a warning.",
		Bad: exampleSchema("properties:\n  status: {$ref: \"#/components/schemas/status\"}"),
		Good: exampleSchema("properties:\n  status: {$ref: \"#/$defs/status\"}\n$defs:\n" +
			"  status: {type: string, enum: [open, paid]}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, s := range checkedSchemas.Of(p, t).both() {
			// One missing definition is one defect, however often it is referred to.
			reported := map[string]*lint.Finding{}
			for _, problem := range s.problems {
				if !problem.Reference {
					continue
				}
				if reported[problem.Node.Text] == nil {
					reported[problem.Node.Text] = p.Report(t, problem.Node, "%s", problem.Message).
						WithHelp("%s", problem.Help).As(lint.Warning)
				}
				if !problem.Unused {
					reported[problem.Node.Text].As(lint.Error)
				}
			}
		}
	},
})
