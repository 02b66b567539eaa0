package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "false-read-only", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool that changes something is marked read-only.",
		Why: "Hosts run read-only tools without asking, and offer them in read-only modes. The finding is a " +
			"warning if only an optional parameter makes the change, if only the session changes, or if a pattern in " +
			"the config marks a tool that deletes as a read.",
		Bad: "- name: delete_order\n  description: Delete an order.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: true}\n",
		Good: "- name: delete_order\n  description: Delete an order.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: false, destructiveHint: true}\n",
	},
	Tool:  checkFalseReadOnly,
	Notes: reportNotedWrite,
})

// reportNotedWrite leaves alone a tool whose effect the config gives, since its owner has then looked at it.
func reportNotedWrite(p *lint.Pass, t *catalog.Tool) {
	isNotedWrite := t.Notes != nil && t.Notes.Quote != ""
	if !isNotedWrite || t.Governance.Effect != "" || infer.Declared(t) != policy.EffectRead {
		return
	}
	noted := catalog.NotedFinding{Model: t.Notes.Model, Quote: t.Notes.Quote}
	claim := fmt.Sprintf("%s is %s, but it changes something", quoteCut(t.Name), markedAs(t, "read-only"))
	f := p.Report(t, t.At("annotations", "readOnlyHint"), "%s", notedMessage(claim, noted, t))
	f.FromNotes(noted.Model, noted.Quote)
	f.WithHelp("set %s; if it really changes nothing, give it the effect read in the notes", hintsFor(t.Notes.Effect))
	adviseOnMethod(f, t)
}

// adviseOnMethod replaces the advice about hints, if the tool is an operation.
func adviseOnMethod(f *lint.Finding, t *catalog.Tool) {
	if t.Server.OpenAPI {
		f.WithHelp("clients repeat a %s freely, so use POST, PUT or DELETE; if it really changes nothing, reword "+
			"it or %s",
			methodOf(t), orSetItsEffect)
	}
}

func checkFalseReadOnly(p *lint.Pass, t *catalog.Tool) {
	configured := t.Governance.Effect == policy.EffectRead
	if !configured && infer.Declared(t) != policy.EffectRead {
		return
	}
	found := inferredEffect.Of(p, t)
	if !surelyChanges(found) {
		return
	}
	evidence := evidenceIn(t, found.Evidence)
	if configured {
		// The owner has the last word, but a wide pattern can catch a tool that was added later.
		if found.Effect == policy.EffectDestructive {
			p.Report(t, t.At(), "the config gives %q the effect read, but %s", t.Name, evidence).As(lint.Warning).
				WithHelp("narrow the pattern that matches it, or add a later entry with effect: destructive")
		}
		return
	}
	hint := t.At("annotations", "readOnlyHint")
	var f *lint.Finding
	if found.Optional {
		f = p.Report(t, hint, "%q is %s, but a call can write: %s", t.Name, markedAs(t, "read-only"), evidence)
		f.WithHelp("set readOnlyHint: false, or move %q to a tool of its own", found.Evidence.Parameter)
	} else {
		f = p.Report(t, hint, "%q is %s, but %s", t.Name, markedAs(t, "read-only"), evidence)
		f.WithHelp("set %s; if it really changes nothing, reword it", hintsFor(found.Effect))
	}
	if found.Optional || found.Transient {
		f.As(lint.Warning)
	}
	markChange(f, found.Effect)
	unlessCorrected(f, t, found)
	adviseOnMethod(f, t)
}
