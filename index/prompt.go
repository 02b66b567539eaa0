package index

import (
	"strconv"
	"strings"
)

// Prompt returns the short list for a first prompt: a line of "ID: summary" for each tool that can be loaded.
func (s *Surface) Prompt() string {
	var list strings.Builder
	for _, position := range s.positions {
		card := &s.bundle.cards[position]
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
