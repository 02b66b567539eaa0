package words

import (
	"strings"
	"unicode"
)

// Style is a way to join the words of an identifier. Its value is its own example.
type Style string

// The styles. A name of one lower-case word has none.
const (
	NoStyle   Style = ""
	Snake     Style = "snake_case"
	Kebab     Style = "kebab-case"
	Camel     Style = "camelCase"
	Pascal    Style = "PascalCase"
	Screaming Style = "UPPER_CASE"
	Mixed     Style = "a mixed style"
)

// StyleOf returns an identifier's style. Only what follows the last dot or slash counts, as the rest is a namespace.
func StyleOf(identifier string) Style {
	identifier = strings.Trim(identifier[strings.LastIndexAny(identifier, "./:")+1:], "_$")
	underscore := strings.Contains(identifier, "_")
	hyphen := strings.Contains(identifier, "-")
	upper := strings.IndexFunc(identifier, unicode.IsUpper)
	lower := strings.ContainsFunc(identifier, unicode.IsLower)
	switch {
	case underscore && hyphen, strings.Contains(identifier, " "), upper >= 0 && lower && (underscore || hyphen):
		return Mixed
	case upper >= 0 && !lower:
		return Screaming
	case underscore:
		return Snake
	case hyphen:
		return Kebab
	case upper == 0:
		return Pascal
	case upper > 0:
		return Camel
	}
	return NoStyle
}

// Join makes an identifier of lower-case words. Without a style of its own, it is in snake case.
func (s Style) Join(split []string) string {
	switch s {
	case Kebab:
		return strings.Join(split, "-")
	case Screaming:
		return strings.ToUpper(strings.Join(split, "_"))
	case Camel, Pascal:
		var joined strings.Builder
		for i, word := range split {
			letters := []rune(word)
			if i > 0 || s == Pascal {
				letters[0] = unicode.ToUpper(letters[0])
			}
			joined.WriteString(string(letters))
		}
		return joined.String()
	}
	return strings.Join(split, "_")
}

// CommonestStyle returns the style that most identifiers have, and of equals the one that gets there first.
func CommonestStyle(identifiers []string) Style {
	uses, commonest := map[Style]int{}, NoStyle
	for _, identifier := range identifiers {
		style := StyleOf(identifier)
		if style != NoStyle {
			uses[style]++
			if uses[style] > uses[commonest] {
				commonest = style
			}
		}
	}
	return commonest
}
