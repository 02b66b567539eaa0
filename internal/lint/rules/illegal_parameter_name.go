package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "illegal-parameter-name", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A top-level parameter's name has a character or a length that a target does not allow.",
		Why: "Names taken from query strings, such as `$filter` and `ids[]`, make Anthropic and Gemini refuse " +
			"the whole request.",
		Bad:  exampleSchema("properties:\n  $filter: {type: string}"),
		Good: exampleSchema("properties:\n  filter: {type: string}"),
	},
	Tool: reportDefects(hosts.ParameterNameCharacters, hosts.ParameterNameStart, hosts.ParameterNameLength),
})
