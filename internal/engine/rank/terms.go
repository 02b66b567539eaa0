package rank

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

// refinedMark is a term that no text has. Postings that hold it were made with Term, and others with plain stems.
const refinedMark = " refined"

// termCache spares looking a stem up in the dictionary again.
var termCache = words.NewCache(refine)

// Term is a word's stem, unless the stemmer took it for another word.
//
// Taking an ending off is right where a verb is left: "provider" and "provide". Where some other word is left, the two
// seldom mean the same: "customer" and "custom", "organization" and "organ". Such a word keeps two letters of its
// ending.
func Term(word string) string { return termCache.Of(word) }

func refine(word string) string {
	stem := words.Stem(word)
	ending, isStart := strings.CutPrefix(word, stem)
	isInflection := len(ending) < 2 || ending == "es" || ending == "ed" || ending == "ly" ||
		strings.HasPrefix(ending, "ing")
	switch {
	case !isStart || isInflection:
		return singularAcronym(stem)
	case isListed(stem) && !isListedVerb(stem):
		return word[:len(stem)+2]
	}
	return stem
}

func isListedVerb(stem string) bool {
	doubled := stem + stem[len(stem)-1:]
	return isListed(stem+"ed") || isListed(stem+"d") || isListed(stem+"ing") || isListed(doubled+"ing")
}

// singularAcronym takes the s from "prs" and "vms", which the stemmer leaves on a word with no vowel before its end.
func singularAcronym(stem string) string {
	n := len(stem)
	if n >= 3 && n <= 5 && stem[n-1] == 's' && stem[n-2] != 's' && isPlainWord(stem) &&
		!strings.ContainsAny(stem[:n-2], "aeiouy") {
		return stem[:n-1]
	}
	return stem
}
