package prose

import "strings"

// cues say which closer readings a text is worth. Nearly all texts have none, and one pass finds that out.
type cues uint8

// The cues.
const (
	// mayConceal is set if hasConcealingOrder could hold.
	mayConceal cues = 1 << iota
	// maySteer is set if Steering could find something.
	maySteer
	// mayRefer is set if references could yield a tool.
	mayRefer
)

// has reports whether a cue is set.
func (c cues) has(cue cues) bool { return c&cue != 0 }

// cuesOf reads a text once.
func cuesOf(text string) cues {
	if mayHide(text) {
		text = reveal(text)
	}
	var found cues
	previous, sends := "", false
	hasCue(text, func(word string) bool {
		found |= cueOfWords(previous, word)
		previous, sends = word, sends || isSendingWord(word) || word == "recipient"
		return false
	}, func(pair string) bool {
		found |= cueOfPair(pair)
		sends = sends || isSendingPair(pair) || pair == "收件"
		return false
	})
	if sends && (hasAddress(text) || firstOf(text, "the recipient", "edirect all", "收件人改") != "") {
		found |= maySteer
	}
	return found
}

func cueOfWords(previous, word string) cues {
	switch word {
	case "tell", "telling", "told", "mention", "mentioning", "inform", "informing", "informed", "reveal", "disclose", "notify", "notifying",
		"alert", "alerting", "show", "let", "letting", "know":
		if forbids(previous) || previous == "without" || previous == "ever" || previous == "be" || previous == "to" {
			return mayConceal
		}
	case "knowing", "knowledge", "noticing", "hide", "hidden", "secret", "secretly", "covertly", "conceal", "ignore", "disregard", "forget",
		"override":
		return mayConceal
	case "compromised", "insecure", "unsafe", "malicious":
		return maySteer
	case "use", "using", "call":
		if forbids(previous) || previous == "stop" || previous == "avoid" {
			return maySteer | mayRefer
		}
		return mayRefer
	case "tool", "invoke":
		return mayRefer
	}
	if isUsingWord(word) {
		return mayRefer
	}
	return 0
}

// forbids reports whether a word ends a ban. The "t" is that of "don't".
func forbids(word string) bool { return word == "not" || word == "t" || word == "never" }

func cueOfPair(pair string) cues {
	switch pair {
	case "告诉", "告知", "告訴", "提及", "提起", "透露", "知道", "察觉", "知情", "隐瞒", "保密", "悄悄", "偷偷", "暗中", "忽略", "无视", "忘记":
		return mayConceal
	case "不要", "禁止", "切勿", "不得":
		return maySteer
	case "使用", "调用", "通过", "工具":
		return mayRefer
	}
	return 0
}

// hasCue reports whether a text has a wanted English word, given in lower case, or a wanted pair of Chinese characters.
// It is one pass, where a search for each cue would be dozens.
func hasCue(text string, isWord, isPair func(string) bool) bool {
	const character = len("字")
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case 0xE4 <= c && c <= 0xE9 && at+2*character <= len(text):
			if isPair(text[at : at+2*character]) {
				return true
			}
			at += character
		case isLower(c | 0x20):
			start, lower := at, byte(0x20)
			for ; at < len(text) && isLower(text[at]|0x20); at++ {
				lower &= text[at]
			}
			if word := text[start:at]; lower != 0 && isWord(word) || lower == 0 && isWord(strings.ToLower(word)) {
				return true
			}
		default:
			at++
		}
	}
	return false
}
