package rules

import (
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// inferredEffect is what a tool's own text says that it does.
var inferredEffect = &lint.PerVisit[infer.Inference]{Compute: func(p *lint.Pass, t *catalog.Tool) infer.Inference {
	return infer.From(readingOf.Of(p, t))
}}

// surelyChanges reports whether there is firm evidence of a write or a deletion.
func surelyChanges(found infer.Inference) bool {
	return found.Firm && found.Effect != policy.EffectRead
}

// lacksEffect reports whether a tool could declare an effect, and neither it nor the config does.
func lacksEffect(t *catalog.Tool) bool {
	return t.Governance.Effect == "" && infer.Declared(t) == policy.EffectUndeclared && takesAnnotations(t)
}

// takesAnnotations reports whether a tool was stored in a form that has a place for them.
func takesAnnotations(t *catalog.Tool) bool {
	return t.Name != "" && !t.Server.NoSchemas && !t.ForModelAPI
}

// hintsFor spells the annotations that declare an effect.
func hintsFor(effect policy.Effect) string {
	switch effect {
	case policy.EffectRead:
		return "readOnlyHint: true"
	case policy.EffectWrite:
		return "readOnlyHint: false (and destructiveHint: false if it only adds)"
	default:
		return "readOnlyHint: false and destructiveHint: true"
	}
}

// unlessCorrected demotes a finding about a false hint when the config already enforces the true effect.
// The hint still misleads hosts that connect directly, but the server may be somebody else's.
func unlessCorrected(f *lint.Finding, t *catalog.Tool, found infer.Inference) {
	configured := t.Governance.Effect
	if configured != "" && configured.Danger() >= found.Effect.Danger() {
		f.As(lint.Note).WithHelp("the config corrects this in the bundle; for other hosts, set %s",
			hintsFor(found.Effect))
	}
}
