package prose

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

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

// A cueWord says which cues a word sets, alone or after certain others.
type cueWord struct {
	alone cues
	// after holds the words that must come before it for ifAfter to be set.
	after   lexicon.List
	ifAfter cues
	sends   bool
}

// cueWords holds English words, and pairs of Chinese characters.
var cueWords = sync.OnceValue(func() map[string]*cueWord {
	all := map[string]*cueWord{}
	mark := func(list lexicon.List, set func(*cueWord)) {
		for _, word := range list {
			if all[word] == nil {
				all[word] = &cueWord{}
			}
			set(all[word])
		}
	}
	mark(concealingWords, func(w *cueWord) { w.alone |= mayConceal })
	mark(steeringWords, func(w *cueWord) { w.alone |= maySteer })
	mark(slices.Concat(referringWords, usingWords), func(w *cueWord) { w.alone |= mayRefer })
	mark(slices.Concat(sendingVerbs, recipientWords), func(w *cueWord) { w.sends = true })
	mark(disclosingWords, func(w *cueWord) { w.after, w.ifAfter = beforeDisclosingWords, mayConceal })
	mark(bannableWords, func(w *cueWord) { w.after, w.ifAfter = beforeBannableWords, maySteer })
	return all
})

// cuesOf reads a text once.
func cuesOf(text string) cues {
	if mayHide(text) {
		text = reveal(text)
	}
	var found cues
	known := cueWords()
	previous, sends := "", false
	for word := range wordsAndPairs(text) {
		cue := known[word]
		if cue != nil {
			found |= cue.alone
			if cue.after.Has(previous) {
				found |= cue.ifAfter
			}
			sends = sends || cue.sends
		}
		if isLower(word[0]) {
			previous = word
		}
	}
	if sends && (hasAddress(text) || recipientCues.OccursIn(text)) {
		found |= maySteer
	}
	return found
}

func hasCue(text string, list lexicon.List) bool {
	for word := range wordsAndPairs(text) {
		if list.Has(word) {
			return true
		}
	}
	return false
}

// wordsAndPairs yields a text's English words in lower case, and each Chinese character with the one after it.
func wordsAndPairs(text string) iter.Seq[string] {
	const character, lowerCaseBit = len("字"), 0x20
	return func(yield func(string) bool) {
		for at := 0; at < len(text); {
			start, first := at, text[at]
			switch {
			case 0xE4 <= first && first <= 0xE9 && at+2*character <= len(text):
				if !yield(text[at : at+2*character]) {
					return
				}
				at += character
			case isLower(first | lowerCaseBit):
				commonBits := first
				for ; at < len(text) && isLower(text[at]|lowerCaseBit); at++ {
					commonBits &= text[at]
				}
				word := text[start:at]
				if commonBits&lowerCaseBit == 0 {
					word = strings.ToLower(word)
				}
				if !yield(word) {
					return
				}
			default:
				at++
			}
		}
	}
}
