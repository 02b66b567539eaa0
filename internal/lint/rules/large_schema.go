package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "large-schema", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An input schema is larger or deeper than a target allows.",
		Why: "OpenAI's strict mode refuses the whole request, and llama.cpp cannot build a grammar for a length " +
			"limit, such as `maxLength`, of 2,000. Codex quietly removes every description from the schema, then its " +
			"structure." + targetSeverities,
		Config: "targets: [openai-strict]\nhosts: {openai-strict: {enum_values: 3}}\n",
		Bad:    exampleSchema("properties:\n  country: {type: string, enum: [CN, DE, FR, US]}"),
		Good:   exampleSchema("properties:\n  country: {type: string, description: A two-letter country code.}"),
	},
	Tool: reportDefects(hosts.SchemaBytes, hosts.Properties, hosts.Depth, hosts.EnumValues, hosts.SchemaCharacters,
		hosts.LargeEnumCharacters, hosts.Repetitions),
})
