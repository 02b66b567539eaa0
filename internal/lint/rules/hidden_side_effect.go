package rules

import (
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "hidden-side-effect", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A tool's name or parameters show a risk that its description leaves out.",
		Why: "Models do not see annotations. A model chooses a tool by its description, and people read the " +
			"description when they approve a call.",
		Bad: "- name: purge_orders\n  description: Get the orders that are over a year old.\n" +
			"  inputSchema: {type: object}\n",
		Good: "- name: purge_orders\n" +
			"  description: Delete the orders that are over a year old. This cannot be undone.\n" +
			"  inputSchema: {type: object}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		found := inferredEffect.Of(p, t)
		if !found.Hidden || t.Governance.Effect == policy.EffectRead {
			return
		}
		risk, help := "changes anything", "say what it changes"
		if found.Effect == policy.EffectDestructive {
			risk = "is destructive"
			help = "say what is lost, and whether that can be undone"
		}
		f := p.Report(t, t.At("description"), "the description does not say that %q %s, but %s",
			t.Name, risk, found.Evidence)
		f.WithHelp("%s", help)
		if found.Evidence.Where == reading.InParameter {
			f.PartOf(bundledActions("have an action that deletes, which their descriptions leave out"))
		}
	},
})
