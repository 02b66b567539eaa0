package lint

import (
	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/infer"
)

var _ = register(&Rule{
	ID: "false-non-destructive", Severity: Error,
	Doc: Doc{
		Summary: "A tool that deletes or overwrites is marked as not destructive.",
		Why: "destructiveHint: false promises that a call only adds, so hosts may skip the confirmation that guards against loss. " +
			"It is a warning for a tool that only cancels, resets or removes.",
		Bad:  "- name: delete_order\n  description: Delete an order.\n  inputSchema: {type: object}\n  annotations: {readOnlyHint: false, destructiveHint: false}\n",
		Good: "- name: delete_order\n  description: Delete an order.\n  inputSchema: {type: object}\n  annotations: {readOnlyHint: false, destructiveHint: true}\n",
	},
	Tool: func(p *Pass, t *catalog.Tool) {
		if infer.Declared(t) != index.EffectWrite || t.Governance.Effect == index.EffectWrite || t.Governance.Effect == index.EffectRead {
			return
		}
		if found := inferredEffect.of(p, t); found.Firm && found.Effect == index.EffectDestructive {
			f := p.Report(t, t.At("annotations", "destructiveHint"), "%q is marked as not destructive, but %s", t.Name, found.Evidence).
				WithHelp("set destructiveHint: true; false is for tools that only add")
			if !found.Erases {
				f.As(Warning)
			}
			unlessCorrected(f, t, found)
		}
	},
})
