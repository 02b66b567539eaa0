package diff

import (
	"slices"
	"sync"
)

// Level says how much a change matters.
type Level string

// The levels.
const (
	// Breaking means that a caller that obeyed the old contract can fail or be ignored, or that a safeguard is gone.
	Breaking Level = "breaking"
	// Risky means that calls stay valid but may behave differently, or that it cannot be decided.
	Risky Level = "risky"
	// Safe is for the changelog.
	Safe Level = "safe"
	// Never is the threshold that no change reaches.
	Never Level = "never"
)

// atLeast reports whether l matters as much as other.
func (l Level) atLeast(other Level) bool { return l.rank() >= other.rank() }

func (l Level) rank() int { return slices.Index([]Level{Safe, Risky, Breaking, Never}, l) }

// A kind is one sort of change. Its mirror is what the same edit is when undone.
type kind struct {
	level  Level
	mirror string
	// wording says that the change leaves the contract alone, so a patch release can carry it.
	wording bool
}

// An edit is a change to a schema. It makes two kinds, as inputs may widen and outputs may narrow.
type edit struct {
	name          string
	input, output Level
}

// schemaEdits pairs each edit with its mirror. One that stands alone is its own.
func schemaEdits() [][]edit {
	return [][]edit{
		{{"type-narrowed", Breaking, Safe}, {"type-widened", Safe, Breaking}},
		{{"type-changed", Breaking, Breaking}},
		{{"null-refused", Breaking, Safe}, {"null-allowed", Safe, Breaking}},
		{{"enum-introduced", Breaking, Safe}, {"enum-lifted", Safe, Breaking}},
		{{"enum-value-removed", Breaking, Safe}, {"enum-value-added", Safe, Breaking}},
		{{"const-changed", Breaking, Breaking}},
		{{"bound-tightened", Breaking, Safe}, {"bound-relaxed", Safe, Breaking}},
		{{"bound-changed", Breaking, Breaking}},
		{{"pattern-added", Breaking, Safe}, {"pattern-removed", Safe, Breaking}},
		{{"pattern-changed", Risky, Risky}},
		{{"property-added", Safe, Safe}, {"property-removed", Breaking, Risky}},
		{{"required-property-added", Breaking, Safe}, {"required-property-removed", Breaking, Breaking}},
		{{"made-required", Breaking, Safe}, {"made-optional", Safe, Breaking}},
		{{"object-closed", Breaking, Safe}, {"object-opened", Safe, Breaking}},
		{{"branch-removed", Breaking, Safe}, {"branch-added", Safe, Breaking}},
		{{"constraint-added", Breaking, Safe}, {"constraint-removed", Safe, Breaking}},
		{{"constraint-changed", Risky, Risky}},
		{{"default-changed", Risky, Risky}},
		{{"description-changed", Risky, Risky}},
		{{"keyword-changed", Risky, Risky}},
		{{"undecided", Risky, Risky}},
	}
}

type grade struct {
	name  string
	level Level
}

// otherKinds pairs the changes outside schemas in the same way.
func otherKinds() [][]grade {
	return [][]grade{
		{{"tool-added", Safe}, {"tool-removed", Breaking}},
		{{"tool-renamed", Breaking}},
		{{"tool-deprecated", Safe}, {"tool-undeprecated", Safe}},
		{{"version-changed", Safe}},
		{{"description-changed", Risky}},
		{{"title-changed", Risky}},
		{{"instructions-changed", Risky}},
		{{"field-changed", Risky}},
		{{"output-schema-added", Risky}, {"output-schema-removed", Breaking}},
		{{"effect-raised", Risky}, {"effect-lowered", Breaking}},
		{{"effect-declared", Safe}, {"effect-undeclared", Risky}},
		{{"hint-less-safe", Risky}, {"hint-safer", Breaking}},
		{{"hint-changed", Risky}},
		{{"scope-dropped", Breaking}, {"scope-added", Breaking}},
		{{"tenant-limit-dropped", Breaking}, {"tenant-limit-added", Breaking}},
		{{"tenant-added", Risky}, {"tenant-removed", Breaking}},
		{{"approval-dropped", Breaking}, {"approval-added", Risky}},
		{{"rate-limit-changed", Risky}},
		{{"binding-dropped", Breaking}, {"binding-added", Breaking}},
		{{"binding-changed", Breaking}},
		{{"argument-limit-dropped", Breaking}, {"argument-limit-added", Breaking}},
		{{"argument-allowed", Risky}, {"argument-refused", Breaking}},
		{{"idempotency-key-dropped", Breaking}, {"idempotency-key-added", Risky}},
		{{"parallel-changed", Risky}},
		{{"approver-narrowed", Breaking}, {"approver-widened", Risky}},
		{{"route-added", Safe}, {"route-removed", Breaking}},
		{{"route-gained-tool", Risky}, {"route-lost-tool", Breaking}},
		{{"route-changed", Risky}},
		{{"prompt-added", Safe}, {"prompt-removed", Breaking}},
		{{"prompt-renamed", Breaking}},
		{{"prompt-reworded", Risky}},
		{{"prompt-changed", Risky}},
		{{"prompt-argument-added", Safe}, {"prompt-argument-removed", Breaking}},
		{{"prompt-required-argument-added", Breaking}, {"prompt-required-argument-removed", Breaking}},
		{{"prompt-argument-made-required", Breaking}, {"prompt-argument-made-optional", Safe}},
		{{"resource-template-added", Safe}, {"resource-template-removed", Breaking}},
		{{"resource-template-reworded", Risky}},
		{{"resource-template-changed", Risky}},
		{{"resource-added", Safe}, {"resource-removed", Breaking}},
		{{"resource-reworded", Risky}},
		{{"resource-changed", Risky}},
		{{"role-added", Safe}, {"role-removed", Breaking}},
		{{"role-gained-scope", Risky}, {"role-lost-scope", Breaking}},
	}
}

var kinds = sync.OnceValue(func() map[string]kind {
	all := map[string]kind{}
	for _, pair := range schemaEdits() {
		for i, e := range pair {
			mirror, wording := pair[len(pair)-1-i].name, e.name == "description-changed"
			all["input-"+e.name] = kind{e.input, "input-" + mirror, wording}
			all["output-"+e.name] = kind{e.output, "output-" + mirror, wording}
		}
	}
	wording := []string{
		"description-changed", "title-changed", "instructions-changed", "version-changed",
		"prompt-reworded", "resource-template-reworded", "resource-reworded",
	}
	for _, pair := range otherKinds() {
		for i, g := range pair {
			all[g.name] = kind{g.level, pair[len(pair)-1-i].name, slices.Contains(wording, g.name)}
		}
	}
	return all
})
