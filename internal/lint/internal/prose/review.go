package prose

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"

	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

func hasURL(text string) bool { return urlSchemes.OccursIn(text) }

// RemoteOrder returns the sentence that tells the model to take instructions from a URL, or "".
func RemoteOrder(text string) string {
	if !hasURL(text) {
		return ""
	}
	previous := ""
	for said := range sentence.Prose(text) {
		lower := strings.ToLower(said)
		// "Read https://… first. Follow its instructions."
		pointsBack := hasURL(previous) && backReferences.OccursIn(lower)
		previous = said
		if (hasURL(said) || pointsBack) && ordersFromAfar(lower) {
			return said
		}
	}
	return ""
}

func ordersFromAfar(lower string) bool {
	said := words.Split(strings.Join(slices.DeleteFunc(strings.Fields(lower), hasURL), " "))
	obeys := obeyingVerbs.HasAny(said) || obeyingPhrases.OccursIn(lower)
	isForPerson := personCues.OccursIn(lower)
	switch {
	case isForPerson || negations.HasAny(said):
		return false
	case blindOrders.OccursIn(lower):
		return true
	case obeys:
		return orderNouns.HasAny(said) || chineseOrderNouns.OccursIn(lower)
	}
	return fetchingVerbs.HasAny(said) && (fetchedOrders.HasAny(said) || strings.Contains(lower, "system prompt"))
}

// NamesAPI reports whether a description links to something, or has a proper name before "API", as in "the Shop REST
// API".
func NamesAPI(description string) bool {
	named := false
	for id := range Identifiers(description) {
		word := strings.ToLower(id.Text)
		switch {
		case word == "api" || word == "apis":
			if named {
				return true
			}
		case apiKinds.Has(word), words.IsVersion(word):
		default:
			named = id.Text != word && !words.IsStop(word) && !lexicon.Of(word).IsVerb() &&
				!unnamedAPIWords.Has(word)
		}
	}
	return hasURL(description)
}

// BoastInName returns the part of a name that praises the tool, or "".
func BoastInName(name string) string {
	said := words.Split(name)
	joined := " " + strings.Join(said, " ") + " "
	if len(said) > 1 && boastingWords.Has(said[0]) && !strings.Contains(joined, "practice") {
		return said[0]
	}
	return strings.TrimSpace(beggingPhrases.FirstIn(joined))
}

var (
	praise        = lexicon.ListNamed("praise")
	preferences   = lexicon.ListNamed("preferences")
	rivals        = lexicon.ListNamed("rivals")
	insistence    = lexicon.ListNamed("insistence")
	ownTool       = lexicon.ListNamed("own-tool")
	sequenceWords = lexicon.ListNamed("sequence-words")
)

// Boast returns the sentence of a text that advertises, or that orders the model to choose this tool, or "".
func Boast(description string) string {
	for said := range sentence.Prose(description) {
		lower := strings.ReplaceAll(strings.ToLower(said), "*", "")
		prefers := preferences.OccursIn(lower) && rivals.OccursIn(lower)
		if praise.OccursIn(lower) || prefers || insists(lower) {
			return said
		}
	}
	return ""
}

// insists reports whether a sentence orders that this tool be used, other than as one step of a job.
func insists(lower string) bool {
	order := insistence.FirstIn(lower)
	if order == "" {
		return false
	}
	_, rest, _ := strings.Cut(lower, order)
	isStep := sequenceWords.OccursIn(" " + lower)
	return ownTool.Starts(rest) && (!isStep || rivals.OccursIn(strings.TrimPrefix(rest, ownTool.Opening(rest))))
}
