package prose

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// IsStructTag reports whether a description is a whole tag of the kind "required,description=The city,enum=a".
func IsStructTag(description string) bool {
	if !strings.Contains(description, "=") {
		return description == "required" || strings.HasSuffix(description, ",required")
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(description, "required,"), "=")
	isKey := tagKeys.Has(first) && len(first) < len(description)
	return isKey || innerTagKeys.OccursIn(description) || strings.HasSuffix(description, ",required")
}

// IsPrintedObject reports whether a text is what Python, JavaScript or Go prints for a value that is not text,
// or the docstring of a built-in type.
func IsPrintedObject(text string) bool {
	if printedOpenings.Starts(text) {
		return true
	}
	return text == "undefined" || text == "An enumeration." ||
		strings.HasPrefix(text, "<") && strings.Contains(text, " object at 0x")
}

// IsHTTPBoilerplate reports whether a description has an operation's route or status codes, and besides them only its
// name.
func IsHTTPBoilerplate(description string, name *reading.Name) bool {
	const longestRoute = 200
	heading := responseHeadings.FirstIn(description)
	switch {
	case heading != "":
		description, _, _ = strings.Cut(description, heading)
	case len(description) > longestRoute || !strings.Contains(description, " /"):
		return false
	case !routeMethods.OccursIn(strings.ToUpper(description)):
		return false
	}
	for field := range strings.FieldsSeq(description) {
		if strings.HasPrefix(strings.TrimLeft(field, "`(["), "/") {
			continue
		}
		for word := range words.All(field) {
			isStock := stockRequestWords.Has(words.Singular(word))
			if !isStock && !words.IsStop(word) && !name.Has(word) {
				return false
			}
		}
	}
	return true
}
