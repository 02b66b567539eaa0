package prose

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A description longer than this says something, even if it starts with a reminder or repeats the name.
const mostEmptyBytes = 160

// IsBlank reports whether a description has nothing that can be seen.
func IsBlank(description string) bool {
	return !strings.ContainsFunc(description, func(r rune) bool { return r > ' ' && !isBlankRune(r) })
}

// IsPlaceholder reports whether a description is only something left where one should be.
func IsPlaceholder(description string) bool {
	text := strings.TrimSpace(description)
	if len(text) > mostEmptyBytes || IsBlank(text) {
		return strings.HasPrefix(text, "Lorem ipsum")
	}
	for _, marks := range [...][2]string{{"{{", "}}"}, {"${", "}"}, {"{", "}"}, {"<", ">"}, {"%", "s"}} {
		inner, found := strings.CutPrefix(text, marks[0])
		if found && strings.HasSuffix(inner, marks[1]) &&
			!strings.ContainsAny(strings.Trim(inner, " {}"), " <:") {
			return true
		}
	}
	if isReminder(text) ||
		strings.HasPrefix(strings.ToLower(text[:min(len(text), len("lorem ipsum"))]), "lorem ipsum") {
		return true
	}
	// "Add a description here" is one, and "Add a todo" is not.
	orders, describes := false, false
	for word := range words.All(text) {
		switch {
		case reminderOrders.Has(word):
			orders = true
		case word == "description", word == "docstring":
			describes = true
		default:
			if !placeholderWords.Has(word) && !words.IsStop(word) && !words.IsNumber(word) {
				return false
			}
		}
	}
	return describes || !orders
}

// isReminder tells "TODO: describe" and "TODO add a description" from "Todo list".
func isReminder(text string) bool {
	text = strings.TrimLeft(text, "[(<#/* ")
	marker := firstWord(text)
	if !reminderMarks.Has(marker) {
		return false
	}
	rest := text[len(marker):]
	return strings.IndexAny(rest, ":：(])") == 0 || strings.HasPrefix(rest, " - ") ||
		isUpper(text[1]) && describingWords.HasAny(words.Split(rest))
}

// Echoes reports whether a description only says the name again, in any order, language or synonym.
func Echoes(description string, name *reading.Name) bool {
	if len(description) > mostEmptyBytes || len(name.Words) == 0 {
		return false
	}
	repeated := 0
	for word := range lexicon.Words(description) {
		switch {
		case name.Has(word):
			repeated++
		case !words.IsStop(word) && !echoPadding.Has(word):
			return false
		}
	}
	return repeated > 0
}
