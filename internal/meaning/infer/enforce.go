package infer

import (
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Declared returns what a tool's annotations say, with MCP's defaults: not read-only, and destructive unless it says
// otherwise. A tool with neither hint is undeclared.
func Declared(t *catalog.Tool) policy.Effect {
	readOnly := t.Annotations.Get("readOnlyHint")
	destructive := t.Annotations.Get("destructiveHint")
	switch {
	case readOnly.IsTrue():
		return policy.EffectRead
	case destructive.IsFalse():
		return policy.EffectWrite
	case readOnly.Is(document.Bool) || destructive.IsTrue():
		return policy.EffectDestructive
	}
	return policy.EffectUndeclared
}

// Enforced returns the effect that runtimes enforce, and who decided it. Only the config can lower an effect.
func Enforced(t *catalog.Tool, inferred Inference) (policy.Effect, policy.EffectSource) {
	if t.Governance.Effect != "" {
		return t.Governance.Effect, policy.SourceConfig
	}
	effect, source := Declared(t), policy.SourceAnnotations
	if effect == policy.EffectUndeclared {
		if t.Governance.ServerEffect == policy.EffectDestructive {
			return policy.EffectDestructive, policy.SourceMeta
		}
		return effect, policy.SourceNone
	}
	own := t.Governance.ServerEffect
	if own != "" && own.Danger() > effect.Danger() {
		effect, source = own, policy.SourceMeta
	}
	raised := inferred.raises(t)
	if raised.Danger() > effect.Danger() {
		effect, source = raised, policy.SourceInferred
	}
	return effect, source
}

// raises returns the least effect that firm evidence allows. A write is taken to have said readOnlyHint: false.
func (i Inference) raises(t *catalog.Tool) policy.Effect {
	switch {
	case !i.Firm || i.Effect == policy.EffectRead:
		return policy.EffectRead
	case i.Effect == policy.EffectWrite && t.Annotations.Get("destructiveHint").IsFalse():
		return policy.EffectWrite
	}
	return policy.EffectDestructive
}
