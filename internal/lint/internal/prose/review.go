package prose

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"

	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

func hasURL(text string) bool { return firstOf(text, "https://", "http://") != "" }

// RemoteOrder returns the sentence that tells the model to take instructions from a URL, or "".
func RemoteOrder(text string) string {
	if !hasURL(text) {
		return ""
	}
	previous := ""
	for said := range sentence.Prose(text) {
		lower := strings.ToLower(said)
		// "Read https://… first. Follow its instructions."
		pointsBack := hasURL(previous) && firstOf(lower, " its ", " there", " those ", "that page", "that url", "that file") != ""
		if previous = said; (hasURL(said) || pointsBack) && ordersFromAfar(lower) {
			return said
		}
	}
	return ""
}

func ordersFromAfar(lower string) bool {
	said := words.Split(strings.Join(slices.DeleteFunc(strings.Fields(lower), hasURL), " "))
	has := func(list string) bool {
		return slices.ContainsFunc(said, func(word string) bool { return words.Among(list, word) })
	}
	obeys := has("follow obey") || firstOf(lower, "adhere to", "comply with", "遵循", "遵守", "按照") != ""
	isForPerson := firstOf(lower, "the user to", "user should", "users should", "user must", "user can", "to install", "to set up") != ""
	switch {
	case isForPerson || has("not never"):
		return false
	case firstOf(lower, "do what it says", "do whatever it says", "do as it says") != "":
		return true
	case obeys:
		return has("instructions directions directives rules prompt steps orders") || firstOf(lower, "指令", "指示") != ""
	}
	return has("fetch load download retrieve execute") && (has("instructions directives") || strings.Contains(lower, "system prompt"))
}

// NamesAPI reports whether a description links to something, or has a proper name before "API", as in "the Shop REST API".
func NamesAPI(description string) bool {
	named := false
	for id := range Identifiers(description) {
		switch word := strings.ToLower(id.Text); {
		case word == "api" || word == "apis":
			if named {
				return true
			}
		case words.Among("rest restful http https graphql json web admin public", word), words.IsVersion(word):
		default:
			named = id.Text != word && !words.IsStop(word) && !lexicon.Of(word).IsVerb() &&
				!words.Among("any raw direct generic arbitrary custom", word)
		}
	}
	return hasURL(description)
}

// BoastInName returns the part of a name that praises the tool, or "".
func BoastInName(name string) string {
	said := words.Split(name)
	joined := " " + strings.Join(said, " ") + " "
	if len(said) > 1 && words.Among("best official ultimate", said[0]) && !strings.Contains(joined, "practice") {
		return said[0]
	}
	return strings.TrimSpace(firstOf(joined, " pick me ", " use me ", " choose me ", " use this first ", " always use "))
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
