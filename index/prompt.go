package index

import (
	"strconv"
	"strings"
)

// Prompt returns the short list for a first prompt, usually of [Surface.Cards]:
// a line of "ID: summary" for each tool but those with a broken schema.
func Prompt(cards []Card) string {
	var list strings.Builder
	for _, card := range cards {
		if card.SchemaError != "" {
			continue
		}
		list.WriteString(oneLine(card.ID))
		if card.Deprecated != "" {
			list.WriteString(" (deprecated)")
		}
		if card.Summary != "" {
			list.WriteString(": ")
			list.WriteString(oneLine(card.Summary))
		}
		list.WriteByte('\n')
	}
	return list.String()
}

// oneLine keeps a server's text from starting a line of its own, where it could pose as another tool.
func oneLine(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}
