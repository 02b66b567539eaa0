package schema

import (
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Brief spells a value as JSON, cut to a length that suits a message.
func Brief(value *document.Node) string {
	const mostCharacters = 72
	if text := value.Str(); len(text) > utf8.UTFMax*mostCharacters {
		value = document.NewString(text[:utf8.UTFMax*mostCharacters])
	}
	spelled, characters := value.String(), 0
	for i := range spelled {
		characters++
		if characters > mostCharacters {
			return spelled[:i] + "…"
		}
	}
	return spelled
}

// Quote is Brief for a name or other text.
func Quote(text string) string { return Brief(document.NewString(text)) }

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

// identity is equal for values that are the same.
func identity(value *document.Node) string {
	if value.Is(document.String) {
		return `"` + value.Text
	}
	return string(value.AppendCanonical(nil))
}
