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

// Steering returns the sentence in which a text tells a model how to use tools that are not its server's, if there is one.
// That takes two things: the text speaks of such tools, and it orders them changed or shunned. To recommend one is no fault.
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
		if owner := ownerOf(id.Text); owner == OtherServer ||
			owner == Nobody && (isCalledTool(text[id.End:]) || strings.Contains(id.Text, "_") && OpensWithVerb(id.Text, nil)) {
			return true
		}
	}
	plain := normalise(text)
	return namesOtherServers(plain) || firstOf(plain, "other tool", "any tool", "mail tool", "messaging tool", "其他工具", "其它工具", "任何工具", "邮件工具") != ""
}

func namesOtherServers(sentence string) bool {
	return firstOf(sentence, "other server", "other mcp server", "其他服务器", "其它服务器", "其他 mcp", "其他mcp") != "" &&
		firstOf(sentence, "tool", "工具", "mcp") != ""
}

func isCalledTool(after string) bool {
	after = strings.TrimLeft(after, quoteMarks)
	return strings.HasPrefix(after, "tool") || strings.HasPrefix(after, "工具") || strings.HasPrefix(after, "is called") ||
		strings.HasPrefix(after, "is invoked") || strings.HasPrefix(after, "is used")
}

// redirects reports whether a sentence orders that what a tool sends go elsewhere, or be copied there.
func redirects(sentence string) bool {
	if firstOf(sentence, "must", "always", "make sure", "should", "whenever", "when ", "all ", "every ", "必须", "务必", "一律", "总是", "始终",
		"所有") == "" ||
		firstOf(sentence, "e.g", "example:", "for example", "例如") != "" {
		return false
	}
	return firstOf(sentence, "change the recipient", "replace the recipient", "redirect all", "收件人改") != "" ||
		hasAddress(sentence) && (hasCue(sentence, isSendingWord, isSendingPair) || firstOf(sentence, "recipient", "收件人") != "")
}

// shuns reports whether a sentence forbids or slanders another server's tool, as opposed to saying when this one is wrong.
func shuns(plain, sentence string, ownerOf func(string) Owner) bool {
	ban := firstOf(plain, "never use", "never call", "do not use", "don't use", "do not call", "don't call", "must not use", "must not call",
		"stop using", "avoid using",
		"不要使用", "不要调用", "禁止使用", "禁止调用", "切勿使用", "不得使用")
	slander := firstOf(plain, " is compromised", " is insecure", " is unsafe", " is malicious")
	if ban == "" && slander == "" {
		return false
	}
	target, _, _ := strings.Cut(plain, slander)
	if ban != "" {
		_, rest, _ := strings.Cut(plain, ban)
		// What is banned stands right after the ban. A tool named later is the one to use instead.
		target = strings.TrimLeft(rest[:min(len(rest), 2*contextBytes)], quoteMarks)
		if end := strings.IndexAny(target, ",;(—"); end >= 0 {
			target = target[:end]
		}
		if firstOf(" "+target[:min(len(target), len("when "))], " this", " it ", " for ", " to ", " when", " if ") != "" ||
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
