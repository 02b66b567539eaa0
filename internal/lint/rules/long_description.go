package rules

import (
	"cmp"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "long-description", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A tool's description or a server's instructions are longer than a target allows.",
		Why: "Claude Code cuts the text, so neither the model nor tool search sees its end, where the cautions " +
			"often stand." + targetSeverities,
		Config: "targets: [claude-code]\nhosts: {claude-code: {description_length: 40}}\n",
		Bad: "- name: list_orders\n  description: This tool can be used to list the orders of one customer.\n" +
			"  inputSchema: {type: object, properties: {}}\n",
		Good: "- name: list_orders\n  description: List one customer's orders.\n" +
			"  inputSchema: {type: object, properties: {}}\n",
	},
	Tool: reportDefects(hosts.DescriptionLength),
	Server: func(p *lint.Pass, s *catalog.Server) {
		length := utf8.RuneCountInString(s.Instructions)
		harm := hosts.HarmOf(p.Hosts, hosts.InstructionsLength).Over(length)
		if len(harm) > 0 {
			p.ReportServer(s, cmp.Or(s.List.Parent().Get("instructions"), s.List),
				"the server's instructions have %d characters", length).
				WithHelp("keep them within %d characters; move the rest to the tools' descriptions or a resource",
					harm.Tightest()).Hurting(harm)
		}
	},
})
