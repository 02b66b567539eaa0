package rank

import (
	"iter"
	"math"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	// shortestGuessed is the fewest letters of a word that may be a typo or the start of another.
	shortestGuessed = 4
	// shortestPrefix is the fewest letters of a term that stands in for a longer word that it starts.
	shortestPrefix   = 5
	mostGuessedWords = 16
	mostCompletions  = 8
)

// addGuesses reads a word as the start of a longer one and, unless it is good English, as a typo.
func (r *queryReader) addGuesses(word string, knownWords int) {
	if len(word) < shortestGuessed {
		return
	}
	// The more of a query is understood, the likelier it is that an unknown word is a value, such as a city.
	doubt := 1 / math.Sqrt(math.Sqrt(float64(max(knownWords, 1))))
	readings, _ := r.slot(r.view.postings.termOf(word))
	guess := func(number int, term string, weight float64, relation Relation) bool {
		if _, typed := r.slotOf[term]; typed || !r.view.holds(number) {
			return false
		}
		*readings = append(*readings, reading{number, weight * doubt, relation, word})
		return true
	}
	if !isEnglish(word) {
		for _, prefix := range typoPrefixes(word) {
			for number, term := range r.view.postings.startingWith(prefix) {
				if isTypoOf(word, term) {
					guess(number, term, typoWeight, Typo)
				}
			}
		}
	}
	completions := 0
	for number, term := range r.view.postings.startingWith(word) {
		if completions < mostCompletions && guess(number, term, prefixWeight, Prefix) {
			completions++
		}
	}
}

// typoPrefixes returns the ways in which a word one slip away from this one can start.
func typoPrefixes(word string) []string {
	prefixes := []string{word[:1], word[1:3], word[1:2] + word[:1]}
	for letter := 'a'; letter <= 'z'; letter++ {
		prefixes = append(prefixes, string(letter)+word[1:3], string(letter)+word[:2])
	}
	return prefixes
}

// isTypoOf reports whether one slip in word hides a word whose stem is term. A slip changes how a word
// is stemmed, so stems cannot be compared: the word is mended where it leaves term, and then stemmed.
func isTypoOf(word, term string) bool {
	at := 0
	for at < len(word) && at < len(term) && word[at] == term[at] {
		at++
	}
	if at == len(term) {
		// The slip is in the ending, as in "filse".
		return at >= shortestGuessed && len(word)-at <= 2 || at >= 3 && mendsToEnglish(term, word[at:])
	}
	if len(term) < 3 || len(term) > len(word)+1 {
		return false
	}
	// After any one slip, the term's next letter is close by in the word. This turns most terms away cheaply.
	if at+2 < len(term) && strings.IndexByte(word[at:min(at+3, len(word))], term[at+1]) < 0 {
		return false
	}
	mends := func(middle string, resume int) bool {
		// Stemming may change a word's last letter, as in "queri".
		wanted := term[at : len(term)-1]
		n := min(len(middle), len(wanted))
		return resume <= len(word) && middle[:n] == wanted[:n] && strings.HasPrefix(word[resume:], wanted[n:]) &&
			hasTerm(word[:at]+middle+word[resume:], term)
	}
	missing := term[at : at+1]
	if mends(missing, at) || at+1 < len(word) && mends(string([]byte{word[at+1], word[at]}), at+2) {
		return true
	}
	// Many short words differ by one letter: "bank" is no slip for "back", nor "white" for "wait".
	if len(word) <= shortestGuessed {
		return false
	}
	return mends("", at+1) || (len(word) > shortestGuessed+1 || len(word) == len(term)) && mends(missing, at+1)
}

// mendsToEnglish reports whether one slip in ending hides an English word of that stem, as in "park" and "ign".
func mendsToEnglish(stem, ending string) bool {
	const longestEnding = len("ifications")
	if len(ending) > longestEnding {
		return false
	}
	for mended := range Slips(ending) {
		if word := stem + string(mended); isListedOrPlural(word) && hasTerm(word, stem) {
			return true
		}
	}
	return false
}

func hasTerm(word, term string) bool { return words.Stem(word) == term || Term(word) == term }

// isPlainWord reports whether a word is of English letters alone, and of a length that a person would type.
func isPlainWord(word string) bool {
	const longest = 32
	return len(word) <= longest && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// Slips yields key with one letter dropped, added or changed, or two swapped. It reuses the slice.
func Slips(key string) iter.Seq[[]byte] {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	return func(yield func([]byte) bool) {
		var mended []byte
		try := func(at int, middle string, resume int) bool {
			if resume > len(key) {
				return true
			}
			mended = append(append(append(mended[:0], key[:at]...), middle...), key[resume:]...)
			return yield(mended)
		}
		for at := range len(key) + 1 {
			if !try(at, "", at+1) || at+1 < len(key) && !try(at, key[at+1:at+2]+key[at:at+1], at+2) {
				return
			}
			for i := range len(alphabet) {
				if !try(at, alphabet[i:i+1], at) || !try(at, alphabet[i:i+1], at+1) {
					return
				}
			}
		}
	}
}
