package words

import "strings"

// Singular removes the ending of a plural or of a verb's third person from a lower-case word. Unlike Stem, it keeps
// "reviewer" apart from "review" and "staged" from "stage", which in names are different things.
func Singular(word string) string {
	switch word {
	case "children":
		return "child"
	case "people":
		return "person"
	case "indices":
		return "index"
	case "analyses":
		return "analysis"
	case "statuses", "aliases":
		return word[:len(word)-2]
	case "ids", "prs", "apis", "uris", "emojis", "wikis", "menus", "skus", "cookies", "movies", "caches":
		return word[:len(word)-1]
	case "news", "series", "alias", "canvas", "https", "kubernetes", "postgres", "always", "does", "analytics",
		"statistics", "logistics",
		"economics", "saas", "paas":
		return word
	}
	n := len(word)
	switch {
	case n < 4 || word[n-1] != 's' || word[n-2] == 's' || word[n-2] == 'u' || word[n-2] == 'i':
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:n-3] + "y"
	case strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"), strings.HasSuffix(word, "sses"),
		strings.HasSuffix(word, "xes"):
		return word[:n-2]
	}
	return word[:n-1]
}

// Plural adds the regular ending to a lower-case noun.
func Plural(noun string) string {
	last := len(noun) - 1
	switch {
	case last < 1 || noun[last] == 's':
		return noun
	case noun[last] == 'y' && !strings.Contains("aeou", noun[last-1:last]):
		return noun[:last] + "ies"
	case noun[last] == 'x' || strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "sh"):
		return noun + "es"
	}
	return noun + "s"
}
