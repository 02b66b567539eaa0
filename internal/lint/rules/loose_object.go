package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "loose-object", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An object allows unlisted or optional properties, which a strict mode does not.",
		Why: "Both strict modes need `additionalProperties: false` on every object, and OpenAI's needs every " +
			"property in `required`. Otherwise they refuse the whole request.",
		Config: "targets: [openai-strict]\n",
		Bad:    exampleSchema("properties:\n  status: {type: string}"),
		Good: exampleSchema("properties:\n  status: {type: [string, \"null\"]}\nrequired: [status]\n" +
			"additionalProperties: false"),
	},
	Tool: reportDefects(hosts.OpenObject, hosts.OptionalProperty),
})
