package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "illegal-name", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool's name has a character that a target does not allow.",
		Why: "MCP allows dots, but most model APIs do not, and they refuse the whole request: one such name " +
			"disables every other tool." +
			targetSeverities,
		Bad:  "- name: orders.list\n  inputSchema: {type: object, properties: {}}\n",
		Good: "- name: orders_list\n  inputSchema: {type: object, properties: {}}\n",
	},
	Tool: reportDefects(hosts.NameCharacters, hosts.NameStart),
})
