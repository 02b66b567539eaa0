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
	ID: "read-marked-destructive", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A tool that only reads is marked destructive. Each server gets at most one finding.",
		Why: "Because of that mark, a host asks for approval before every call, and hides the tool when the user " +
			"allows only reads. The usual causes are an SDK's default hints and a generator that takes every POST " +
			"for a write.",
		Bad: "- name: search_orders\n  description: Search orders by text.\n  inputSchema: {type: object}\n" +
			"  annotations: {destructiveHint: true}\n",
		Good: "- name: search_orders\n  description: Search orders by text.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: true}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		hint := t.Annotations.Get("destructiveHint")
		if !hint.IsTrue() || infer.Declared(t) != policy.EffectDestructive || t.Governance.Effect != "" {
			return
		}
		found := inferredEffect.Of(p, t)
		if !found.Firm || found.Effect != policy.EffectRead {
			return
		}
		f := p.Report(t, hint, "%q is %s, but seems only to read: %s",
			t.Name, markedAs(t, "destructive"), evidenceIn(t, found.Evidence))
		f.WithHelp("%s", forSource(t,
			"if it changes nothing, set readOnlyHint: true and drop destructiveHint; "+
				"otherwise say in the description what it changes",
			"say in the summary what it deletes; if it changes nothing, use GET or "+orSetItsEffect))
		markRead(f)
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		return fmt.Sprintf("%s are marked destructive, but seem only to read: %s",
			term.Count(tools, "tool"), foldedToolNames(findings))
	}),
})
