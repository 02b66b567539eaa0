package schema

import (
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/document"
)

// Brief spells a value as JSON, cut to a length that suits a message.
func Brief(value *document.Node) string {
	const mostCharacters = 72
	if text := value.Str(); len(text) > utf8.UTFMax*mostCharacters {
		value = document.NewString(text[:utf8.UTFMax*mostCharacters])
	}
	spelled, characters := value.String(), 0
	for i := range spelled {
		if characters++; characters > mostCharacters {
			return spelled[:i] + "…"
		}
	}
	return spelled
}

// Describe spells a scalar, and names the kind of anything else.
func Describe(value *document.Node) string {
	switch value.Kind() {
	case document.Array, document.Object, document.Absent:
		return value.Kind().String()
	}
	return Brief(value)
}

// label names a keyword's value, or a part of it, in a message.
func label(value *document.Node) string {
	if value.Parent().Is(document.Array) {
		return "each entry of " + label(value.Parent())
	}
	return Brief(value.StringFromKey())
}

// same is document.Equal with a short cut for strings, which most lists in a schema hold.
func same(a, b *document.Node) bool {
	if a.Is(document.String) || b.Is(document.String) {
		return a.Kind() == b.Kind() && a.Text == b.Text
	}
	return document.Equal(a, b)
}

// identity is equal for values that are the same.
func identity(value *document.Node) string {
	if value.Is(document.String) {
		return `"` + value.Text
	}
	return string(value.AppendCanonical(nil))
}
