package rules

import (
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "undeclared-side-effect", Severity: lint.Warning,
	// Nothing in an OpenAPI description can declare what a POST does.
	SkipsOperations: true,
	Doc: lint.Doc{
		Summary: "A tool that changes something declares no effect.",
		Why: "Without readOnlyHint or destructiveHint, a host cannot tell this tool from a harmless one, and " +
			"people learn to approve everything. For a server that is not yours, give the effect in the config: " +
			"`toolcrib init --effects` drafts it.",
		Bad: "- name: cancel_order\n  description: Cancel an order.\n  inputSchema: {type: object}\n",
		Good: "- name: cancel_order\n  description: Cancel an order.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: false, destructiveHint: true}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if !lacksEffect(t) {
			return
		}
		found := inferredEffect.Of(p, t)
		if surelyChanges(found) {
			does := "changes something"
			if found.Effect == policy.EffectDestructive {
				does = "is destructive"
			}
			f := p.Report(t, t.At(), "%q %s and declares no effect: %s", t.Name, does, found.Evidence).
				WithHelp("annotate it with %s", hintsFor(found.Effect))
			markChange(f, found.Effect)
			if found.Chosen {
				f.PartOf(bundledActions("have actions that change something, and declare no effect"))
			}
		}
	},
})
