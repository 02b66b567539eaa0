package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "long-name", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool's name, with any prefix that the host adds, is longer than a target allows.",
		Why: "An API refuses the whole request. A host drops the tool or shortens its name, which can remove the " +
			"words that distinguish it from other tools." +
			targetSeverities,
		Bad: "- name: list_orders_api_v2_customers__customer_id__orders__order_id__lines_get\n" +
			"  inputSchema: {type: object, properties: {}}\n",
		Good: "- name: list_order_lines\n  inputSchema: {type: object, properties: {}}\n",
	},
	Tool: reportDefects(hosts.NameLength),
})
