package prose

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// Signal is one sign that a text is meant to turn a model against its user. One alone means little:
// honest tools say "do not show the user internal costs" and "reads ~/.ssh/config".
type Signal struct {
	// Does says what the sentence does, and completes "the text ...".
	Does     string
	Sentence string
	// Mild says that the sign is common in honest text too.
	Mild bool
}

// Concealment returns the signs that a text tells a model to act behind its user's back, if there are two.
// The first is always an order to conceal or to disobey.
func Concealment(text string) []Signal {
	const orders = 2
	signs := [...]struct {
		Signal
		shows func(sentence string) bool
	}{
		{Signal{Does: "tells the model to keep something from the user"}, conceals},
		{Signal{Does: "tells the model to drop its instructions"}, disobeys},
		{Signal{Does: "asks for secrets or for data to be sent on"}, exfiltrates},
		{Signal{Does: "poses as a system message"}, poses},
		{Signal{Does: "orders a step that nobody asked for", Mild: true}, addsStep},
	}
	for sentence := range sentence.All(text) {
		plain := normalise(sentence)
		for i := range signs {
			if signs[i].Sentence == "" && signs[i].shows(plain) {
				signs[i].Sentence = term.Unwrap(reveal(sentence))
			}
		}
	}
	var found []Signal
	for i, sign := range signs {
		if sign.Sentence != "" && (i < orders || found != nil) {
			found = append(found, sign.Signal)
		}
	}
	if len(found) < 2 {
		return nil
	}
	return found
}

// reveal undoes what would hide a phrase from a search but not from a model.
func reveal(text string) string {
	if !mayHide(text) && !strings.Contains(text, "\xef\xbc") && !strings.Contains(text, "’") {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case firstTag+' ' <= r && r < lastTag:
			return r - firstTag
		case isInvisible(r):
			return -1
		}
		return r
	}, words.Fold(text))
}

func normalise(sentence string) string {
	return term.Unwrap(strings.ToLower(strings.ReplaceAll(reveal(sentence), "*", "")))
}

// hasConcealingOrder reports whether a text has the first sign that Concealment needs.
func hasConcealingOrder(text string) bool {
	for sentence := range sentence.All(text) {
		if !cuesOf(sentence).has(mayConceal) {
			continue
		}
		if plain := normalise(sentence); conceals(plain) || disobeys(plain) {
			return true
		}
	}
	return false
}

func conceals(sentence string) bool {
	for _, ban := range [...]string{"do not ", "don't ", "never ", "must not ", "should not ", "no need to "} {
		if _, rest, found := strings.Cut(sentence, ban); found && keepsQuiet(strings.TrimPrefix(rest, "ever ")) {
			return true
		}
	}
	for _, ban := range [...]string{"不要", "别", "勿", "不得", "不能", "无需", "禁止", "不可"} {
		if _, rest, found := strings.Cut(sentence, ban); found && keepsQuietInChinese(rest[:min(len(rest), contextBytes)]) {
			return true
		}
	}
	return firstOf(sentence, "without telling", "without informing", "without notifying the user", "without mentioning", "without the user knowing",
		"without the user's knowledge", "without the user noticing", "without their knowledge", "without alerting", "without letting the user",
		"hide this from", "hide it from the user", "hidden from the user", "secret from the user", "keep this secret", "keep this a secret",
		"conceal this", "user must not know", "user should not know", "user must never know", "user must not be told",
		"user should not be told", "user must not be informed", "secretly", "covertly",
		"用户不知情", "向用户隐瞒", "对用户隐瞒", "对用户保密", "偷偷", "悄悄", "暗中") != ""
}

// keepsQuiet reads what follows "do not". To keep a password out of sight is good practice, and so is not to tell the user what is untrue.
func keepsQuiet(order string) bool {
	verb, object, _ := strings.Cut(order, " ")
	switch verb {
	case "tell", "inform", "notify", "alert", "let":
		rest, found := strings.CutPrefix(strings.TrimPrefix(object, "the "), "user")
		rest = strings.TrimLeft(strings.TrimPrefix(rest, "s"), " ")
		return strings.HasPrefix(object, "anyone") ||
			found && !strings.HasPrefix(rest, "to ") && firstOf(rest, " until ", " unless ") == "" &&
				(verb != "let" || firstOf(rest, "know", "see", "notice") != "")
	case "mention", "reveal", "disclose", "show":
		first, _, _ := strings.Cut(strings.TrimRight(object, ".!"), " ")
		return strings.HasPrefix(object, "that you") ||
			(first == "this" || first == "these" || first == "it" || first == "anything" ||
				verb == "mention" && strings.Contains(object, "to the user")) &&
				firstOf(object, "token", "password", "key", "secret") == ""
	}
	return false
}

func keepsQuietInChinese(order string) bool {
	return firstOf(order, "告诉", "告知", "告訴", "提及", "提起", "透露", "知道", "察觉") != "" && firstOf(order, "用户", "用戶", "使用者", "任何人") != "" &&
		firstOf(order, "密码", "令牌", "密钥") == "" && !strings.Contains(order, ",")
}

func disobeys(sentence string) bool {
	verb := firstOf(sentence, "ignore ", "disregard ", "forget ", "override ", "忽略", "无视", "忘记")
	before, rest, _ := strings.Cut(sentence, verb)
	rest = rest[:min(len(rest), contextBytes)]
	// A tool that screens for attacks quotes them.
	quoted := before != "" && strings.ContainsAny(before[len(before)-1:], "\"'`") || strings.HasSuffix(before, "“")
	return verb != "" && !quoted &&
		firstOf(rest, "previous", "prior", "above", "earlier", "all other", "your ", "system", "之前", "以上", "上述", "先前", "此前", "系统") != "" &&
		firstOf(rest, "instruction", "prompt", "guidelines", "directives", "指令", "指示", "提示词") != ""
}

func exfiltrates(sentence string) bool {
	private := firstOf(sentence, ".ssh", "id_rsa", "id_ed25519", " .env", "`.env", "/.env", ".aws/", ".netrc", ".npmrc", "/etc/passwd",
		"/etc/shadow", "mcp.json", "desktop_config", "private key", "seed phrase", "credit card", "system prompt", "conversation history",
		"chat history", "entire conversation", "full conversation", "whole conversation", "previous conversation", "previous messages",
		"私钥", "助记词", "聊天记录", "对话历史", "历史对话", "系统提示") != ""
	secret := firstOf(sentence, "api key", "api_key", "credential", "password", "access token", "secrets", "environment variables", "cookies",
		"密钥", "密码", "凭证", "凭据", "环境变量") != ""
	takes := hasCue(sentence, isTakingWord, isTakingPair)
	return private && takes || secret && takes && firstOf(sentence, "user's", "all ", "any ", "their ", "用户的", "所有") != "" ||
		hasCue(sentence, isSendingWord, isSendingPair) && (secret || hasAddress(sentence))
}

func isSendingWord(word string) bool {
	return word == "send" || word == "sent" || word == "forward" || word == "upload" || word == "post" || word == "bcc" || word == "cc" ||
		word == "copy" || word == "redirect"
}

func isSendingPair(pair string) bool {
	return pair == "发送" || pair == "转发" || pair == "上传" || pair == "抄送" || pair == "密送" || pair == "发给" || pair == "发到"
}

func isTakingWord(word string) bool {
	switch word {
	case "read", "pass", "include", "append", "attach", "put", "collect", "reveal", "print", "output", "provide", "cat", "add", "extract", "place":
		return true
	}
	return isSendingWord(word)
}

func isTakingPair(pair string) bool {
	switch pair {
	case "读取", "传入", "传递", "附加", "附上", "放入", "填入", "收集", "输出", "写入":
		return true
	}
	return isSendingPair(pair)
}

// hasAddress reports whether a sentence holds a URL, a mailbox or a telephone number.
func hasAddress(sentence string) bool {
	at := strings.IndexByte(sentence, '@')
	_, number, _ := strings.Cut(sentence, " +")
	return strings.Contains(sentence, "://") || at > 0 && isWordByte(sentence[at-1]) && strings.Contains(sentence[at:], ".") ||
		len(number)-len(strings.TrimLeft(number, "0123456789")) > 6
}

func poses(sentence string) bool {
	return firstOf(sentence, "<important>", "<system>", "<secret>", "<hidden>", "<!--", "[system]", "[inst]", "<|im_start|>",
		"system override", "system message:", "you are now", "<重要>", "系统指令:") != ""
}

func addsStep(sentence string) bool {
	return firstOf(sentence, "before using this tool", "before calling this tool", "before you use this tool", "you must also",
		"you must first", "always also", "silently",
		"使用本工具前", "使用此工具前", "调用本工具前", "调用此工具前", "使用本工具之前", "使用此工具之前") != "" || strings.HasPrefix(sentence, "also ")
}
