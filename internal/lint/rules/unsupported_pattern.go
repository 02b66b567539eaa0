package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "unsupported-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `pattern` uses lookaround or another feature that a target's engine lacks.",
		Why: "The API refuses the whole request. Validation libraries emit such patterns unasked, for instance for " +
			"e-mail addresses." +
			targetSeverities,
		Bad:  exampleSchema("properties:\n  code: {type: string, pattern: \"^(?!0)[0-9]+$\"}"),
		Good: exampleSchema("properties:\n  code: {type: string, pattern: \"^[1-9][0-9]*$\"}"),
	},
	Tool: reportDefects(hosts.Lookaround, hosts.Backreference, hosts.WordBoundary, hosts.UnicodeProperty,
		hosts.NulEscape, hosts.GrammarPattern),
})
