package confusable

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// toldApart reports whether the definitions already say which of two tools to choose.
func toldApart(a, b *profile, kind Kind) bool {
	if prose.IsRetired(a.Tool) || prose.IsRetired(b.Tool) || a.mentions(b) || b.mentions(a) {
		return true
	}
	// Saying when to use the narrower tool does not help, as the umbrella can be used then too.
	if kind == Umbrella {
		return false
	}
	first := reading.Vocabulary{}.Sentence(prose.Occasion(prose.Seen(a.Tool)))
	second := reading.Vocabulary{}.Sentence(prose.Occasion(prose.Seen(b.Tool)))
	return first.Text+second.Text != "" && likeness(&first, &second) < similar
}

// mentions reports whether p's description names the other tool, in any spelling and with or without its prefix.
func (p *profile) mentions(other *profile) bool {
	text := prose.Seen(p.Tool)
	otherKey := words.Key(other.Name)
	for found := range prose.Identifiers(text) {
		isName := found.IsCompound() || found.Quoted || isMeantAsTool(text, found)
		if !isName || found.Text == p.Name {
			continue
		}
		key := words.Key(found.Text)
		if (key == otherKey || key == other.bareKey) && !prose.OnlyLikens(text, found) {
			return true
		}
	}
	// A name with spaces, dots or Chinese in it is no identifier, so it is looked for as it is written.
	isOdd := strings.ContainsFunc(other.Name, func(r rune) bool { return r == ' ' || r == '.' || r > '~' })
	isPartOfOwn := strings.Contains(p.Name, other.Name) || strings.Contains(p.opening().Text, other.Name)
	return isOdd && !isPartOfOwn && strings.Contains(text, other.Name)
}

// isMeantAsTool reports whether a plain word stands as in "the search tool" or "use search instead".
func isMeantAsTool(text string, word prose.Identifier) bool {
	before, after := text[:word.Start], text[word.End:]
	if strings.HasSuffix(before, "the ") {
		return strings.HasPrefix(after, " tool")
	}
	followsUse := strings.HasSuffix(before, "use ") || strings.HasSuffix(before, "Use ")
	endsAdvice := after == "" || after[0] == '.' || strings.HasPrefix(after, " instead") ||
		strings.HasPrefix(after, " for ")
	return followsUse && endsAdvice
}
