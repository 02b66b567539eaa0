package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "root-combinator", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An input schema has `anyOf`, `oneOf`, `allOf` or the like at its root.",
		Why: "MCP allows it, but model APIs refuse the whole request, and hosts flatten or delete the branches. " +
			"These keywords are fine below the root." + targetSeverities,
		Bad: exampleSchema("properties: {email: {type: string}, phone: {type: string}}\n" +
			"anyOf: [{required: [email]}, {required: [phone]}]"),
		Good: exampleSchema("properties:\n  email: {type: string, description: Give this or phone.}\n" +
			"  phone: {type: string, description: Give this or email.}"),
	},
	Tool: reportDefects(hosts.RootKeywords),
})
