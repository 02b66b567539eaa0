package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "contradictory-hints", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A tool is marked both read-only and destructive. Each server gets at most one finding.",
		Why: "MCP lets readOnlyHint win, but a host that looks at destructiveHint first asks for approval. Some " +
			"SDKs set destructiveHint: true unless told otherwise. An effect under `_meta.toolcrib` counts as a hint.",
		Bad: "- name: get_order\n  description: Get one order.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: true, destructiveHint: true}\n",
		Good: "- name: get_order\n  description: Get one order.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: true}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		const help = "keep the one that is true"
		declared := infer.Declared(t)
		own := t.Governance.ServerEffect
		hint := t.Annotations.Get("destructiveHint")
		switch {
		case t.Governance.Effect != "":
		case declared == policy.EffectRead && hint.IsTrue():
			// If the tool does change something, false-read-only says which hint is wrong.
			found := inferredEffect.Of(p, t)
			if !surelyChanges(found) {
				f := p.Report(t, hint, "%q is marked both read-only and destructive", t.Name).WithHelp(help)
				if found.Firm {
					markRead(f)
				}
			}
		case own != "" && own.Danger() > declared.Danger():
			p.Report(t, t.At("_meta", "toolcrib", "effect"), "%q has the effect %s here, but %s in its annotations",
				t.Name, own,
				declared).WithHelp(help)
		}
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		return fmt.Sprintf("%s are marked both harmless and harmful: %s",
			term.Count(tools, "tool"), foldedToolNames(findings))
	}),
})
