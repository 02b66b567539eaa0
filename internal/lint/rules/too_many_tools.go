package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "too-many-tools", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "More tools are offered at once than a target allows.",
		Why: "The API refuses the request, or the host drops the tools past its limit. If the config has routes, " +
			"the rule counts the tools of each route. Otherwise it counts the tools of each server, and then those " +
			"of all servers together." +
			targetSeverities,
		Config: "hosts: {openai: {tools: 1}}\n",
		Bad: "- name: list_orders\n  inputSchema: {type: object, properties: {}}\n- name: list_refunds\n" +
			"  inputSchema: {type: object, properties: {}}\n",
		Good: "- name: list_orders\n  inputSchema: {type: object, properties: {}}\n",
	},
	Catalog: func(p *lint.Pass) {
		reportLoads(p, hosts.Tools, "tools",
			"offer fewer at once: split them into routes or toolsets, or load them lazily with toolcrib index build",
			func(*catalog.Tool) int { return 1 })
	},
})
