package infer

import (
	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/document"
)

// Declared returns what a tool's annotations say, with MCP's defaults: not read-only, and destructive unless it says
// otherwise. A tool with neither hint is undeclared.
func Declared(t *catalog.Tool) index.Effect {
	readOnly, destructive := t.Annotations.Get("readOnlyHint"), t.Annotations.Get("destructiveHint")
	switch {
	case readOnly.IsTrue():
		return index.EffectRead
	case destructive.IsFalse():
		return index.EffectWrite
	case readOnly.Is(document.Bool) || destructive.IsTrue():
		return index.EffectDestructive
	}
	return index.EffectUndeclared
}

// Enforced returns the effect that runtimes enforce, and who decided it. Only the config can lower an effect.
func Enforced(t *catalog.Tool, inferred Inference) (index.Effect, index.EffectSource) {
	if t.Governance.Effect != "" {
		return t.Governance.Effect, index.SourceConfig
	}
	effect, source := Declared(t), index.SourceAnnotations
	if effect == index.EffectUndeclared {
		if t.Governance.ServerEffect == index.EffectDestructive {
			return index.EffectDestructive, index.SourceMeta
		}
		return effect, index.SourceNone
	}
	if own := t.Governance.ServerEffect; own != "" && own.Danger() > effect.Danger() {
		effect, source = own, index.SourceMeta
	}
	if raised := inferred.raises(t); raised.Danger() > effect.Danger() {
		effect, source = raised, index.SourceInferred
	}
	return effect, source
}

// raises returns the least effect that firm evidence allows. A write is taken to have said readOnlyHint: false.
func (i Inference) raises(t *catalog.Tool) index.Effect {
	switch {
	case !i.Firm || i.Effect == index.EffectRead:
		return index.EffectRead
	case i.Effect == index.EffectWrite && t.Annotations.Get("destructiveHint").IsFalse():
		return index.EffectWrite
	}
	return index.EffectDestructive
}
