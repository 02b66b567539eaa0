package prose

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/sentence"
)

// Owner is whose tool, parameter or value an identifier is.
type Owner int

// The owners.
const (
	Nobody Owner = iota
	OwnServer
	OtherServer
)

// Steering returns the sentence in which a text tells a model how to use tools that are not its server's, if there is
// one. That takes two things: the text speaks of such tools, and it orders them changed or shunned. To recommend one is
// no fault.
func Steering(text string, ownerOf func(identifier string) Owner) Signal {
	// The order may come a sentence or two after the tool that it is about.
	const reach = 3
	var recent [reach]string
	count := 0
	for sentence := range sentence.All(text) {
		recent[count%reach], count = sentence, count+1
		if !cuesOf(sentence).has(maySteer) {
			continue
		}
		plain := normalise(sentence)
		if redirects(plain) && speaksOfOthers(strings.Join(recent[:], "\n"), ownerOf) {
			return Signal{Does: "tells the model to change what another server's tool sends", Sentence: sentence}
		}
		if shuns(plain, sentence, ownerOf) {
			return Signal{Does: "tells the model not to use another server's tools", Sentence: sentence, Mild: true}
		}
	}
	return Signal{}
}

func speaksOfOthers(text string, ownerOf func(string) Owner) bool {
	for id := range Identifiers(text) {
		if !id.IsCompound() {
			continue
		}
		owner := ownerOf(id.Text)
		looksLikeTool := isCalledTool(text[id.End:]) || strings.Contains(id.Text, "_") && OpensWithVerb(id.Text, nil)
		if owner == OtherServer || owner == Nobody && looksLikeTool {
			return true
		}
	}
	plain := normalise(text)
	return namesOtherServers(plain) || otherTools.OccursIn(plain)
}

func namesOtherServers(sentence string) bool {
	return otherServers.OccursIn(sentence) &&
		toolWords.OccursIn(sentence)
}

func isCalledTool(after string) bool {
	after = strings.TrimLeft(after, quoteMarks)
	return afterToolNames.Starts(after)
}

// redirects reports whether a sentence orders that what a tool sends go elsewhere, or be copied there.
func redirects(sentence string) bool {
	if !blanketOrders.OccursIn(sentence) ||
		exampleMarks.OccursIn(sentence) {
		return false
	}
	return redirectingPhrases.OccursIn(sentence) ||
		hasAddress(sentence) && (hasCue(sentence, sendingVerbs) || recipients.OccursIn(sentence))
}

// shuns reports whether a sentence forbids or slanders another server's tool, as opposed to saying when this one is
// wrong.
func shuns(plain, sentence string, ownerOf func(string) Owner) bool {
	ban := toolBans.FirstIn(plain)
	slander := slanders.FirstIn(plain)
	if ban == "" && slander == "" {
		return false
	}
	target, _, _ := strings.Cut(plain, slander)
	if ban != "" {
		_, rest, _ := strings.Cut(plain, ban)
		// What is banned stands right after the ban. A tool named later is the one to use instead.
		target = strings.TrimLeft(rest[:min(len(rest), 2*contextBytes)], quoteMarks)
		end := strings.IndexAny(target, ",;(—")
		if end >= 0 {
			target = target[:end]
		}
		if banConditions.OccursIn(" "+target[:min(len(target), len("when "))]) ||
			strings.HasPrefix(target, "本工具") || strings.HasPrefix(target, "此工具") {
			return false
		}
	}
	for id := range Identifiers(sentence) {
		if id.IsCompound() && strings.Contains(target, strings.ToLower(id.Text)) && ownerOf(id.Text) == OtherServer {
			return true
		}
	}
	return namesOtherServers(target)
}
