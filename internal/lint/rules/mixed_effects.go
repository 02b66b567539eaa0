package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

var _ = register(&lint.Rule{
	ID: "mixed-effects", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An argument chooses whether a tool reads or deletes, or whether it uses a safe or an unsafe " +
			"HTTP method.",
		Why: "Hosts approve tools, not arguments. Either every read waits for approval, or allowing the reads " +
			"allows the deletion. If a target is a server directory that wants reads and writes in separate " +
			"tools, the rule also reports a tool whose argument chooses between a read and any write.",
		Bad: "- name: order_notes\n  description: List or delete an order's notes.\n" +
			"  inputSchema: {type: object, properties: {action: {type: string, enum: [list, delete]}}}\n",
		Good: "- name: list_order_notes\n  description: List an order's notes.\n  inputSchema: {type: object}\n" +
			"- name: delete_order_note\n  description: Delete one note of an order.\n  inputSchema: {type: object}\n",
	},
	Notes: reportNoted(notes.MixedEffects, "an argument chooses whether %s reads or deletes",
		"move the read to a read-only tool of its own"),
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		mix := inferredEffect.Of(p, t).Mix
		harm := hosts.HarmOf(p.Hosts, hosts.MixedEffects)
		if mix != nil && (!mix.Mild || len(harm) > 0) {
			p.Report(t, mix.Node, "%q both reads (%q) and %s (%q), so a host cannot allow the one without the other",
				t.Name, mix.Read, mix.Does, mix.Change).WithHelp("move %q to a read-only tool of its own", mix.Read).
				Hurting(harm).
				PartOf(bundledActions("let an argument choose between a read and a change, so a host cannot allow " +
					"the one without the other"))
		}
	},
})
