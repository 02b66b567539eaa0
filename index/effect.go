package index

// Effect is what calling a tool does to the world.
type Effect string

// The effects. A card's enforced effect is never EffectUnknown, and an inferred one is never EffectUndeclared.
const (
	// EffectRead changes nothing.
	EffectRead Effect = "read"
	// EffectWrite changes something and destroys nothing.
	EffectWrite Effect = "write"
	// EffectDestructive may delete or overwrite.
	EffectDestructive Effect = "destructive"
	// EffectUndeclared means that neither the owner nor the server said. It is handled like EffectDestructive.
	EffectUndeclared Effect = "undeclared"
	// EffectUnknown means that the tool's text gave no evidence.
	EffectUnknown Effect = "unknown"
)

// Danger orders effects: 0 for a read, 1 for a write and 2 for anything else.
func (e Effect) Danger() int {
	switch e {
	case EffectRead:
		return 0
	case EffectWrite:
		return 1
	default:
		return 2
	}
}
