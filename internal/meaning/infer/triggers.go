package infer

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var (
	switchOpenings     = lexicon.ListNamed("switch-openings")
	harmlessSwitchCues = lexicon.ListNamed("harmless-switch-cues")
	switchPrefixes     = lexicon.ListNamed("switch-prefixes")
)

// switchesOnWrite returns the description of a flag that has stored data changed, or "". Its name and its description
// must open with the same verb, as in auto_import: "Whether to import what is found".
func switchesOnWrite(parameter schema.Parameter, v reading.Vocabulary) string {
	if !schema.HasType(parameter.Node, "boolean") && parameter.Get("anyOf") == nil {
		return ""
	}
	name := slices.DeleteFunc(words.Split(parameter.Key), switchPrefixes.Has)
	if len(name) == 0 || !schema.HasType(parameter.Keyword("type").Parent(), "boolean") {
		return ""
	}
	named := lexicon.Of(name[0])
	if named.Verb == nil || named.Form != lexicon.Plain || !named.Verb.Lasting {
		return ""
	}
	first := sentence.First(parameter.Description())
	said := strings.ToLower(first)
	for opening := switchOpenings.Opening(said); opening != ""; opening = switchOpenings.Opening(said) {
		said = said[len(opening):]
	}
	lead := v.Description(said).Lead
	if lead.Changes() && lead.Verb.Action == named.Verb.Action && !harmlessSwitchCues.HasAny(words.Split(said)) {
		return first
	}
	return ""
}

// triggersWrite returns the words that show a parameter to ask for a change or to name a file to write, or "".
func triggersWrite(parameter schema.Parameter, key string) string {
	if lexicon.Is(key, lexicon.TriggerKey) {
		return parameter.Key
	}
	mayName := func(part string) bool { return strings.Contains(key, part) }
	if !slices.ContainsFunc(pathStems, mayName) {
		return ""
	}
	parts := words.Split(parameter.Key)
	namesFile := len(parts) > 0 && lexicon.Is(parts[len(parts)-1], lexicon.PathKey) ||
		strings.HasSuffix(key, "filename")
	if namesFile && len(parts) > 1 && lexicon.Is(parts[0], lexicon.OutputKey) {
		return parameter.Key
	}
	const mostSentences = 2
	count := 0
	for text := range sentence.Prose(parameter.Description()) {
		if savesFile(text, namesFile) || namesFile && isDestination(text) {
			return text
		}
		count++
		if count == mostSentences {
			break
		}
	}
	return ""
}

var (
	destinationOpenings = lexicon.ListNamed("destination-openings")
	localPlaces         = lexicon.ListNamed("local-places")
)

// isDestination reports whether a sentence calls a path the place on this machine where a result goes.
func isDestination(text string) bool {
	lower := strings.ToLower(text)
	return destinationOpenings.OccursIn(lower) && localPlaces.OccursIn(lower)
}

// savesFile reports whether a sentence about a parameter says that a call writes a file.
// namesFile says that the parameter's own name shows it to be one.
func savesFile(text string, namesFile bool) bool {
	saves, before := false, ""
	for word := range lexicon.Words(text) {
		switch {
		case !saves && (lexicon.Is(word, lexicon.Negation) || notSavingWords.Has(word)):
			return false
		case savingVerbs.Has(word) && strings.Contains(text, word+"-"):
			// A compound such as "save-to-disk" names a use, and says nothing of what the call does.
		case savingVerbs.Has(word), word == "download" && before == "to":
			saves = true
		case savedParticiples.Has(word):
			saves = saves || presentBe.Has(before) && (word != "stored" || before == "be")
		case before == "to" && placingVerbs.Has(word):
			saves = true
		case fileNouns.Has(word):
			namesFile = true
		}
		before = word
	}
	return saves && namesFile
}
