package prose

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var (
	closedSetCues = lexicon.ListNamed("closed-set-cues")
	choiceNouns   = lexicon.ListNamed("choice-nouns")
	formNouns     = lexicon.ListNamed("form-nouns")
	notChoices    = lexicon.ListNamed("not-choices")
	openSetCues   = lexicon.ListNamed("open-set-cues")
)

// StatedChoices returns the values that a description gives as the only ones, or nil.
func StatedChoices(description string) []string {
	const longest = 1000
	mayList := strings.ContainsAny(description, ",|、，\n") || strings.Contains(description, " or ")
	if !mayList || len(description) > longest {
		return nil
	}
	description = strings.ReplaceAll(description, "``", "`")
	lower := lowerASCII(description)
	values := choicesAfterCue(description, lower)
	if values == nil {
		values = choicesAfterLabel(description, lower)
	}
	if len(values) < 2 || openSetCues.OccursIn(lower) {
		return nil
	}
	return values
}

// choicesAfterCue reads the list that follows words such as "must be one of".
func choicesAfterCue(description, lower string) []string {
	cue := closedSetCues.FirstIn(lower)
	if cue == "" {
		return nil
	}
	start := strings.Index(lower, cue)
	rest := strings.TrimPrefix(description[start+len(cue):], " the following")
	list := readChoices(strings.TrimLeft(rest, " :：[("))
	// Without a colon, the bare words of "can be slow or costly" may be prose.
	isIntroduced := strings.HasSuffix(cue, ":") || strings.IndexAny(rest, ":：") == 0 || strings.Contains(cue, "one of")
	// "If it is a checkbox, the value must be true or false" is about one case.
	isConditional := strings.Contains(lower[:start], "if ") || strings.Contains(lower[:start], "when ")
	if isConditional || !isIntroduced && !list.quoted {
		return nil
	}
	return list.values
}

// choicesAfterLabel reads the list that opens a description, or follows its first colon or bracket.
// Bare words count only between bars, or after a noun such as "status".
func choicesAfterLabel(description, lower string) []string {
	opening := readChoices(description)
	if opening.piped || opening.quoted && opening.endsWithOr {
		return opening.values
	}
	start := strings.IndexAny(description, ":(：（")
	if start < 0 {
		return nil
	}
	list := readChoices(strings.TrimLeft(description[start:], " :(：（"))
	label := words.Split(lower[:start])
	namesChoice := choiceNouns.HasAny(label) || strings.Contains(lower[:start], "valid ")
	isQuotedAfterColon := list.quoted && list.endsWithOr && description[start] == ':'
	if namesChoice && list.values == nil && strings.HasPrefix(description[start:], ":\n") {
		list.values = schema.BulletsIn(description)
	}
	if (list.piped || isQuotedAfterColon || namesChoice) && !slices.ContainsFunc(list.values, namesForm) {
		return list.values
	}
	return nil
}

// namesForm reports whether a word in a list is a way to give a value, as in "Status (name or ID)",
// or has a dot, as examples of paths and qualified names do.
func namesForm(word string) bool {
	return formNouns.Has(strings.ToLower(word)) || strings.Contains(word, ".")
}

// A choiceList is a list of single words and how it was written.
type choiceList struct {
	values                    []string
	quoted, piped, endsWithOr bool
}

// readChoices reads the list that opens text. It returns no values unless the list ends cleanly.
func readChoices(text string) choiceList {
	list := choiceList{quoted: true}
	for {
		value, rest, quoted := cutChoice(text)
		if value == "" || slices.Contains(list.values, value) || !quoted && notChoices.Has(strings.ToLower(value)) {
			return choiceList{}
		}
		list.values = append(list.values, value)
		list.quoted = list.quoted && quoted
		rest = skipGloss(rest)
		text = strings.TrimLeft(rest, " ,|、，")
		separator := rest[:len(rest)-len(text)]
		list.piped = list.piped || strings.Contains(separator, "|")
		text, list.endsWithOr = cutOr(text, list.endsWithOr)
		switch {
		case len(text) < len(rest) && strings.TrimSpace(rest[:len(rest)-len(text)]) != "":
		case rest == "" || strings.IndexAny(rest, ".)];。）；\n") == 0:
			return list
		default:
			return choiceList{}
		}
	}
}

func cutOr(text string, seen bool) (string, bool) {
	for _, or := range [...]string{"or ", "或"} {
		if rest, found := strings.CutPrefix(text, or); found {
			return strings.TrimLeft(rest, " "), true
		}
	}
	return text, seen
}

// cutChoice takes one value, in quotes or bare, off the start of text.
func cutChoice(text string) (value, rest string, quoted bool) {
	if text != "" && strings.IndexByte("'\"`", text[0]) >= 0 {
		value, rest, closed := strings.Cut(text[1:], text[:1])
		// A placeholder such as <id> or YYYY-MM-DD stands for many values.
		if !closed || strings.ContainsAny(value, "<>{}[]*=:/") || strings.Contains(value, "YY") {
			return "", "", false
		}
		return value, rest, true
	}
	end := 0
	for end < len(text) && (isWordByte(text[end]) || text[end] == '-') {
		end++
	}
	return text[:end], text[end:], false
}

// skipGloss passes over an explanation in brackets after a value, as in "asc (the default)".
func skipGloss(text string) string {
	inner := strings.TrimLeft(text, " ")
	for _, brackets := range [...][2]string{{"(", ")"}, {"（", "）"}} {
		_, after, closed := strings.Cut(inner, brackets[1])
		if closed && strings.HasPrefix(inner, brackets[0]) {
			return after
		}
	}
	return text
}
