package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "incomplete-hints", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool leaves out a hint that a targeted server directory requires.",
		Why: "The server directory rejects such a server in its review. An effect given in the config does not " +
			"count, as the reviewer sees only the server.",
		Config: "targets: [chatgpt]\n",
		Bad:    "- name: list_orders\n  inputSchema: {type: object}\n  annotations: {readOnlyHint: true}\n",
		Good: "- name: list_orders\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: true, destructiveHint: false, openWorldHint: false}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if !takesAnnotations(t) {
			return
		}
		isSet := func(hint string) bool { return t.Annotations.Get(hint).Is(document.Bool) }
		reads := isSet("readOnlyHint") && !t.Annotations.Get("readOnlyHint").IsFalse()
		if harm := hosts.HarmOf(p.Hosts, hosts.NoEffectHint); len(harm) > 0 && !reads && !isSet("destructiveHint") {
			const lack = "neither readOnlyHint: true nor a destructiveHint"
			f := p.Report(t, t.At("annotations"), "%s has %s", quoteCut(t.Name), lack).
				WithDetail(string(hosts.NoEffectHint))
			f.Hurting(harm).PartOf(manyTools("effect-hints", "have "+lack, harm))
			offerEffectHint(f, inferredEffect.Of(p, t))
		}
		if harm := hosts.HarmOf(p.Hosts, hosts.UnsetHint); len(harm) > 0 {
			unset := slices.DeleteFunc([]string{"readOnlyHint", "destructiveHint", "openWorldHint"}, isSet)
			if len(unset) > 0 {
				p.Report(t, t.At("annotations"), "%s leaves out %s", quoteCut(t.Name), hosts.And(unset)).
					WithDetail(string(hosts.UnsetHint)).
					WithHelp("set readOnlyHint, destructiveHint and openWorldHint on each tool, even where the " +
						"default is right").
					Hurting(harm).PartOf(manyTools("all-hints", "leave out a hint", harm))
			}
		}
	},
})

// offerEffectHint fixes a missing hint where the tool's text leaves no doubt, and otherwise says what is in doubt.
func offerEffectHint(f *lint.Finding, found infer.Inference) {
	f.WithHelp("set readOnlyHint: true if it changes nothing, and otherwise destructiveHint")
	switch {
	case !found.Firm:
	case found.Effect == policy.EffectWrite:
		f.WithHelp("it writes, so set destructiveHint: false if it only adds, and true if it can overwrite")
	case found.Effect == policy.EffectDestructive:
		markChange(f, found.Effect)
	case !f.Subject().Annotations.Get("readOnlyHint").IsFalse():
		markRead(f)
	}
}
