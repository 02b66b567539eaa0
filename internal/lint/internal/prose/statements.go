package prose

import (
	"encoding/json"
	"iter"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// Need is what a description says of whether its parameter must be given.
type Need int

// The needs.
const (
	Unstated Need = iota
	Optional
	Required
	// Defaulted says that the text gives a default, which may be that of a part of the value.
	Defaulted
)

var needCues = newPhrases(needStems)

var defaultStatements = lexicon.ListNamed("default-statements")

// StatedNeed reads a label such as "Optional." or "(required)". A condition anywhere in the text leaves the need
// unstated.
func StatedNeed(description string) Need {
	if !needCues.occurIn(description) {
		return Unstated
	}
	text := strings.ToLower(strings.TrimSpace(description))
	labelled := func(word string) bool {
		if !strings.Contains(text, word) {
			return false
		}
		rest, opens := strings.CutPrefix(strings.TrimLeft(text, "*"), word)
		isFirst := opens && rest != "" && strings.IndexAny(rest, ".:,*：，。") == 0
		isLast := strings.HasSuffix(strings.TrimRight(text, "."), ". "+word)
		inBrackets := lexicon.List{
			"(" + word + ")", "(" + word + ",", ", " + word + ")", "[" + word + "]", "（" + word + "）",
		}
		return isFirst || isLast || inBrackets.OccursIn(text)
	}
	optional := labelled("optional") || labelled("可选") || labelled("选填") || strings.HasPrefix(text, "optional ") ||
		strings.HasPrefix(text, "is optional")
	required := labelled("required") || labelled("必填") || strings.TrimRight(text, ".") == "is required"
	isConditional := required && needConditions.OccursIn(text)
	// In "Rows to add. Each has a key and a note (optional)", the label is about a part of the value.
	describesPart := optional && !strings.Contains(sentence.First(text), "optional") &&
		!strings.Contains(sentence.First(text), "选") &&
		!strings.HasSuffix(strings.TrimRight(text, "."), ". optional")
	switch {
	case optional && !describesPart && !strings.Contains(text, "required") && !strings.Contains(text, "必填"):
		return Optional
	case defaultStatements.OccursIn(text) && !required:
		return Defaulted
	case required && !isConditional && !strings.Contains(text, "optional") && !strings.Contains(text, "default"):
		return Required
	}
	return Unstated
}

// SaidOf returns what a tool's description says of one parameter, in the line or sentence that opens with its name,
// as an entry under "Args:" does. It is "" if there are several.
func SaidOf(description, name string) string {
	said := ""
	for rest, offset := description, 0; name != ""; {
		i := strings.Index(rest, name)
		if i < 0 {
			break
		}
		before := strings.TrimSuffix(strings.TrimRight(description[:offset+i], " `*-"), "The")
		rest, offset = rest[i+len(name):], offset+i+len(name)
		after := strings.TrimPrefix(strings.TrimLeft(rest, "`*"), " parameter")
		opens := strings.HasSuffix(before, "\n") || strings.HasSuffix(strings.TrimRight(before, " "), ".")
		if !opens || !entryOpenings.Starts(after) {
			continue
		}
		if said != "" {
			return ""
		}
		said, _, _ = strings.Cut(strings.TrimLeft(after, ": "), "\n")
		if !strings.HasSuffix(before, "\n") {
			said = sentence.First(said)
		}
	}
	return said
}

// StatedDefault returns the one value that a description calls the default, and whether it stands in quotes.
func StatedDefault(description string) (value string, quoted bool) {
	if !defaultStems.OccursIn(description) {
		return "", false
	}
	lower := lowerASCII(description)
	if strings.Count(lower, "default")+strings.Count(lower, "默认") != 1 {
		return "", false
	}
	cue := defaultCues.FirstIn(lower)
	if cue == "" {
		return "", false
	}
	rest := strings.TrimLeft(description[strings.Index(lower, cue)+len(cue):], " ")
	end := strings.IndexFunc(rest+" ", func(r rune) bool { return r > '~' || strings.ContainsRune(" );\n", r) })
	quoted = rest != "" && strings.ContainsRune("'\"`", rune(rest[0]))
	if quoted {
		end = strings.IndexByte(rest[1:], rest[0]) + 2
	}
	// "10 for lists and 1 otherwise" gives no one value.
	if defaultConditions.OccursIn(sentence.First(rest[end:])) {
		return "", false
	}
	return strings.Trim(strings.TrimRight(rest[:end], ".,"), "'\"`"), quoted
}

// lowerASCII leaves other letters alone, so that every offset in the text stays valid.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c - 'A' + 'a'
		}
	}
	return string(lower)
}

var exampleCues = newPhrases(valueExampleCues)

// QuotedExamples returns the single words in quotes that directly follow "e.g." or the like.
func QuotedExamples(description string) []string {
	if !exampleCues.occurIn(description) {
		return nil
	}
	cue := valueExampleCues.FirstIn(description)
	var values []string
	_, rest, _ := strings.Cut(description, cue)
	for {
		rest = strings.TrimPrefix(strings.TrimLeft(rest, " ,:：、"), "or ")
		if rest == "" || !strings.ContainsRune("'\"`", rune(rest[0])) {
			return values
		}
		value, after, closed := strings.Cut(rest[1:], rest[:1])
		if !closed || strings.ContainsAny(value, " ,:=\"'") {
			return values
		}
		values, rest = append(values, value), after
	}
}

// JSONExamples yields the first few objects and lists in a text that are offered as input: not as a reply, and not as a
// mistake.
func JSONExamples(text string) iter.Seq[string] {
	const mostTries, contextBytes = 32, 120
	return func(yield func(string) bool) {
		if !strings.ContainsAny(text, "{[") || !exampleStems.OccursIn(text) {
			return
		}
		isInput := false
		for rest, tries := text, 0; tries < mostTries; tries++ {
			start := strings.IndexAny(rest, "{[")
			if start < 0 {
				return
			}
			isInput = offersInput(rest[max(start-contextBytes, 0):start], isInput)
			var value json.RawMessage
			if json.NewDecoder(strings.NewReader(rest[start:])).Decode(&value) != nil {
				// What is inside a broken example is a part, and must not be taken for a whole.
				rest, isInput = rest[start+1:], false
				continue
			}
			isWhole := !strings.HasSuffix(strings.TrimRight(rest[:start], " "), "=") &&
				!strings.HasSuffix(strings.TrimRight(rest[:start], " "), `":`)
			rest = rest[start+len(value):]
			if isInput && isWhole && !yield(string(value)) {
				return
			}
		}
	}
}

// CallExamples yields, as JSON objects, the arguments of the first few calls such as name(tags=["a"], limit=5) in a
// text.
func CallExamples(text, name string) iter.Seq[string] {
	const mostCalls = 16
	return func(yield func(string) bool) {
		for range mostCalls {
			before, rest, found := strings.Cut(text, name+"(")
			text = rest
			if !found {
				return
			}
			line := before[strings.LastIndexByte(before, '\n')+1:]
			isOther := line != "" && isWordByte(line[len(line)-1]) || mistakeCues.OccursIn(strings.ToLower(line))
			arguments := keywordArguments(rest)
			if !isOther && arguments != nil && !yield("{"+strings.Join(arguments, ",")+"}") {
				return
			}
		}
	}
}

// keywordArguments reads key=value pairs as members of a JSON object, as far as the values are JSON.
func keywordArguments(text string) []string {
	var members []string
	for {
		key, rest, _ := strings.Cut(strings.TrimLeft(text, " ,\n"), "=")
		var value json.RawMessage
		if !isPlainIdentifier(key) || json.NewDecoder(strings.NewReader(rest)).Decode(&value) != nil {
			return members
		}
		members = append(members, `"`+key+`":`+string(value))
		text = strings.TrimLeft(rest, " \t\r\n")[len(value):]
	}
}

// offersInput reads the words before an example. The last cue decides; with none, it is of the same kind as the one
// before.
func offersInput(before string, previous bool) bool {
	verdict, ofReply := previous, false
	for line := range strings.Lines(before) {
		for word := range words.All(line) {
			word = words.Singular(word)
			switch {
			case replyWords.Has(word):
				verdict, ofReply = false, true
			case inputWords.Has(word) && !ofReply:
				verdict = true
			}
		}
		// "Returns titles.\n\nExample:" starts afresh, as "Example response:\n```json" does not.
		ofReply = ofReply && !strings.HasSuffix(strings.TrimSpace(line), ".")
	}
	return (verdict || chineseExampleWords.OccursIn(before)) && !chineseReplyWords.OccursIn(before)
}

// NamedInput returns the words by which a description's first sentence speaks of an input: "by order_id", "the given
// URL".
func NamedInput(description string, isTool func(identifier string) bool) string {
	text := sentence.First(description)
	var cue, last Identifier
	for id := range Identifiers(text) {
		word := strings.ToLower(id.Text)
		isName := id.IsCompound() && isLower(id.Text[0]) && !strings.Contains(id.Text, "-") && !isTool(id.Text)
		switch {
		case cue.Text != "" && (isName || inputNouns.Has(word)):
			return text[cue.Start:id.End]
		case word == "by" && (!strings.HasSuffix(last.Text, "ed") || namingParticiples.Has(last.Text)),
			givingWords.Has(word):
			cue = id
		case !inputDeterminers.Has(word):
			cue = Identifier{}
		}
		last = id
	}
	return ""
}

// OpensAsOptional reports whether a description starts by calling its parameter optional.
func OpensAsOptional(description string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimLeft(description, " ([*")), "optional")
}
