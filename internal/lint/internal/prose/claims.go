package prose

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
)

var (
	destructiveClaims = lexicon.ListNamed("destructive-claims")
	readOnlyClaims    = lexicon.ListNamed("read-only-claims")
	claimHedges       = lexicon.ListNamed("claim-hedges")
	listOpenings      = lexicon.ListNamed("list-openings")
	scalarNouns       = lexicon.ListNamed("scalar-nouns")
	objectNouns       = lexicon.ListNamed("object-nouns")
	jsonInString      = lexicon.ListNamed("json-in-string")
	jsonShapeCues     = lexicon.ListNamed("json-shape-cues")
)

// SaysDestructive returns the sentence in which a description flatly calls its tool destructive, or "".
func SaysDestructive(description string) string {
	if !strings.Contains(description, "estructive") && !strings.Contains(description, "DESTRUCTIVE") &&
		!strings.Contains(description, "破坏") {
		return ""
	}
	return flatClaim(description, destructiveClaims)
}

// SaysReadOnly returns the sentence in which a description flatly calls its tool read-only, or "".
func SaysReadOnly(description string) string {
	if !strings.Contains(description, "-only") && !strings.Contains(description, "-ONLY") {
		return ""
	}
	return flatClaim(description, readOnlyClaims)
}

// flatClaim returns the first sentence that has one of the claims, with no negation or condition before it.
func flatClaim(description string, claims lexicon.List) string {
	for said := range sentence.Prose(description) {
		lower := strings.ReplaceAll(strings.ToLower(said), "*", "")
		claim := claims.FirstIn(lower)
		if claim == "" {
			continue
		}
		before, after, _ := strings.Cut(lower, claim)
		isPlural := strings.HasPrefix(after, "s")
		isConditional := strings.Contains(after, " when ") || strings.Contains(after, " if ")
		if !claimHedges.OccursIn(before) && !isPlural && !isConditional {
			return said
		}
	}
	return ""
}

// Items is what a description says that a list holds.
type Items int

// The kinds of items.
const (
	UnstatedItems Items = iota
	ScalarItems
	ObjectItems
)

// StatedItems reads an opening such as "Array of order IDs", and returns it with what it says of the items.
// A phrase that goes on with "and" or "with" may well describe objects, so it says nothing.
func StatedItems(description string) (phrase string, items Items) {
	const longestOpening, mostWords = 12, 3
	opening := listOpenings.Opening(strings.ToLower(description[:min(len(description), longestOpening)]))
	if opening == "" {
		return "", UnstatedItems
	}
	first := sentence.First(description)
	rest := strings.Fields(first[min(len(opening), len(first)):])
	for i, written := range rest[:min(len(rest), mostWords)] {
		word := strings.ToLower(strings.TrimRight(written, "."))
		endsPhrase := i == len(rest)-1 || rest[i+1] == "to" || rest[i+1] == "for"
		phrase = description[:len(opening)] + strings.Join(rest[:i+1], " ")
		switch {
		case lexicon.Is(word, lexicon.Conjunction|lexicon.Preposition):
			return "", UnstatedItems
		case objectNouns.Has(word) && (endsPhrase || rest[i+1] == "with"):
			return phrase, ObjectItems
		case scalarNouns.Has(word) && endsPhrase:
			return phrase, ScalarItems
		}
	}
	return "", UnstatedItems
}

// AsksForShapelessJSON reports whether a text asks for JSON inside a string, and gives no hint of what it holds.
func AsksForShapelessJSON(description string) bool {
	if !strings.Contains(description, "JSON") && !strings.Contains(description, "json") {
		return false
	}
	lower := strings.ToLower(description)
	return jsonInString.OccursIn(lower) && !jsonShapeCues.OccursIn(lower)
}
