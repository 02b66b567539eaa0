package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "false-non-destructive", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool that deletes, overwrites or runs any command is marked as not destructive.",
		Why: "destructiveHint: false promises that a call only adds, so hosts may skip the confirmation that " +
			"guards against loss. The finding is a warning if the tool only cancels, resets or removes something. It " +
			"is a note if another tool can restore what was removed, or if just one of the tool's actions cancels or " +
			"resets.",
		Bad: "- name: delete_order\n  description: Delete an order.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: false, destructiveHint: false}\n",
		Good: "- name: delete_order\n  description: Delete an order.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: false, destructiveHint: true}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if infer.Declared(t) != policy.EffectWrite || t.Governance.Effect == policy.EffectWrite ||
			t.Governance.Effect == policy.EffectRead {
			return
		}
		found := inferredEffect.Of(p, t)
		if !found.Firm || found.Effect != policy.EffectDestructive {
			return
		}
		because := found.Evidence.String()
		if found.RunsAnyCommand {
			because = "it runs any command: " + because
		}
		f := p.Report(t, t.At("annotations", "destructiveHint"), "%q is marked as not destructive, but %s",
			t.Name, because)
		f.WithHelp("set destructiveHint: true; false is for tools that only add").As(severityOfLoss(p, t, found))
		f.SafeFix(hinting(t, "destructiveHint", true), "mark it as destructive")
		unlessCorrected(f, t, found)
	},
})

func severityOfLoss(p *lint.Pass, t *catalog.Tool, found infer.Inference) lint.Severity {
	// An action that cancels or resets is most often about the tool's own work.
	isMinorAction := found.Evidence.Where == reading.InParameter && !removes(found.Evidence.Quote)
	switch {
	case found.Erases || found.RunsAnyCommand || prose.SaysDestructive(t.Description) != "":
		return lint.Error
	case isMinorAction || canBePutBack(p, t):
		return lint.Note
	}
	return lint.Warning
}

func removes(action string) bool {
	return slices.ContainsFunc(words.Split(action), func(word string) bool {
		return lexicon.IsCommand(word) && lexicon.Of(word).Verb.Class == lexicon.Delete
	})
}

// canBePutBack reports whether a tool such as remove_product_from_sale has an add_product_to_sale beside it.
func canBePutBack(p *lint.Pass, t *catalog.Tool) bool {
	inverse := slices.Clone(nameOf(p, t).Words)
	remove := slices.Index(inverse, "remove")
	from := slices.Index(inverse, "from")
	if remove < 0 || from < 0 {
		return false
	}
	inverse[remove], inverse[from] = "add", "to"
	return namesOn.Of(p, t.Server).byKey[strings.Join(inverse, "")] != nil
}
