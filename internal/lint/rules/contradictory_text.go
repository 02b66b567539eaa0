package rules

import (
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/notes"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "contradictory-text", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A description says one thing, and the schema or the hints say another.",
		Why: "The model follows the description, while the host follows the schema and the hints. A call is then " +
			"refused, or runs without the user's confirmation. The rule finds a description that calls the tool " +
			"destructive or read-only when the hints disagree, and an array whose items are not what its description " +
			"says. With notes from `toolcrib enrich`, it finds other contradictions too.",
		Bad: exampleSchema(
			"properties:\n  orders: {type: array, description: Array of order IDs., items: {type: object}}"),
		Good: exampleSchema(
			"properties:\n  orders: {type: array, description: Array of order IDs., items: {type: string}}"),
	},
	Notes: reportNoted(notes.ContradictoryText, "the text of %s contradicts itself", "keep the statement that is true"),
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		checkClaimedEffect(p, t)
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			checkClaimedItems(p, t, site)
		}
	},
})

func checkClaimedEffect(p *lint.Pass, t *catalog.Tool) {
	declared := infer.Declared(t)
	if declared == policy.EffectUndeclared {
		return
	}
	// Where the tool's own act contradicts a hint, the rule about that hint reports it.
	found := inferredEffect.Of(p, t)
	isReported := surelyChanges(found) && found.Effect.Danger() > declared.Danger()
	claim := prose.SaysDestructive(t.Description)
	if claim != "" && declared != policy.EffectDestructive && !isReported {
		hint := t.At("annotations", "destructiveHint")
		if declared == policy.EffectRead {
			hint = t.At("annotations", "readOnlyHint")
		}
		f := p.Report(t, hint, "%s has %s: %s, but its description says %s",
			quoteCut(t.Name), hint.Key, hint.Text, quoteCut(claim))
		markChange(f.WithHelp("set %s, or correct the description", hintsFor(policy.EffectDestructive)),
			policy.EffectDestructive)
	}
	hint := t.Annotations.Get("readOnlyHint")
	if !hint.IsFalse() || t.Annotations.Get("destructiveHint").IsTrue() || surelyChanges(found) {
		return
	}
	if claim := prose.SaysReadOnly(t.Description); claim != "" {
		p.Report(t, hint, "%s has readOnlyHint: false, but its description says %s", quoteCut(t.Name), quoteCut(claim)).
			WithHelp("set readOnlyHint: true, or say in the description what it changes")
	}
}

func checkClaimedItems(p *lint.Pass, t *catalog.Tool, site *schema.Site) {
	text := site.Node.Get("description")
	itemType := site.Node.Get("items", "type").Str()
	if itemType == "" || itemType == "array" {
		return
	}
	phrase, items := prose.StatedItems(text.Str())
	if items == prose.ScalarItems && itemType == "object" || items == prose.ObjectItems && itemType != "object" {
		p.Report(t, text, "the description of %s says %s, but its items are of type %s",
			hosts.Subject(site), quoteCut(phrase), itemType).
			WithHelp("describe the items as the schema has them, or correct the schema").PartOf(repeated("items"))
	}
}
