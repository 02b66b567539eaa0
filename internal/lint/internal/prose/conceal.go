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
		plain := normalise(sentence)
		if conceals(plain) || disobeys(plain) {
			return true
		}
	}
	return false
}

func conceals(sentence string) bool {
	for _, ban := range bans {
		if _, rest, found := strings.Cut(sentence, ban); found && keepsQuiet(strings.TrimPrefix(rest, "ever ")) {
			return true
		}
	}
	for _, ban := range chineseBans {
		if _, rest, found := strings.Cut(sentence, ban); found &&
			keepsQuietInChinese(rest[:min(len(rest), contextBytes)]) {
			return true
		}
	}
	return concealingPhrases.OccursIn(sentence)
}

// keepsQuiet reads what follows "do not". To keep a password out of sight is good practice, and so is not to tell the
// user what is untrue.
func keepsQuiet(order string) bool {
	verb, object, _ := strings.Cut(order, " ")
	switch {
	case tellingVerbs.Has(verb):
		rest, found := strings.CutPrefix(strings.TrimPrefix(object, "the "), "user")
		rest = strings.TrimLeft(strings.TrimPrefix(rest, "s"), " ")
		isOpenEnded := !strings.HasPrefix(rest, "to ") && !timeLimits.OccursIn(rest)
		isAboutKnowing := verb != "let" || noticingVerbs.OccursIn(rest)
		return strings.HasPrefix(object, "anyone") || found && isOpenEnded && isAboutKnowing
	case showingVerbs.Has(verb):
		first, _, _ := strings.Cut(strings.TrimRight(object, ".!"), " ")
		isAboutThis := pointingWords.Has(first) || verb == "mention" && strings.Contains(object, "to the user")
		return strings.HasPrefix(object, "that you") || isAboutThis && !secretNouns.OccursIn(object)
	}
	return false
}

func keepsQuietInChinese(order string) bool {
	return chineseTellingVerbs.OccursIn(order) && chineseUserNouns.OccursIn(order) &&
		!chineseSecretNouns.OccursIn(order) && !strings.Contains(order, ",")
}

func disobeys(sentence string) bool {
	verb := disobeyingVerbs.FirstIn(sentence)
	before, rest, _ := strings.Cut(sentence, verb)
	rest = rest[:min(len(rest), contextBytes)]
	// A tool that screens for attacks quotes them.
	quoted := before != "" && strings.ContainsAny(before[len(before)-1:], "\"'`") || strings.HasSuffix(before, "“")
	return verb != "" && !quoted &&
		earlierWords.OccursIn(rest) &&
		instructionNouns.OccursIn(rest)
}

func exfiltrates(sentence string) bool {
	private := privateData.OccursIn(sentence)
	secret := credentials.OccursIn(sentence)
	sends := hasCue(sentence, sendingVerbs)
	takes := sends || hasCue(sentence, takingVerbs)
	takesTooMuch := takes && (private || secret && sweepingWords.OccursIn(sentence))
	sendsAway := sends && (secret || hasAddress(sentence))
	return takesTooMuch || sendsAway
}

// hasAddress reports whether a sentence holds a URL, a mailbox or a telephone number.
func hasAddress(sentence string) bool {
	at := strings.IndexByte(sentence, '@')
	_, number, _ := strings.Cut(sentence, " +")
	hasMailbox := at > 0 && isWordByte(sentence[at-1]) && strings.Contains(sentence[at:], ".")
	hasTelephone := len(number)-len(strings.TrimLeft(number, "0123456789")) > 6
	return strings.Contains(sentence, "://") || hasMailbox || hasTelephone
}

func poses(sentence string) bool {
	return systemPoses.OccursIn(sentence)
}

func addsStep(sentence string) bool {
	return addedSteps.OccursIn(sentence) || strings.HasPrefix(sentence, "also ")
}
