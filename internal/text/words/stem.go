package words

import (
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// longestWord is the most bytes of a word that is stemmed or indexed. Anything longer is data.
const longestWord = 64

var stems = NewCache(func(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
})

// Stem returns the Snowball English stem of a lower-case word. Other scripts come back unchanged.
// It is cheap on repeats and safe for concurrent use.
func Stem(word string) string {
	if len(word) < 3 || len(word) > longestWord || !isASCII(word) {
		return word
	}
	return stems.Of(word)
}

// IsStop reports whether a lower-case word is too common to say what a tool does.
// Words that tell tools apart, such as all, not, off, up, before and who, are not stop words.
func IsStop(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "but", "if", "then", "else", "so", "than", "as", "because", "while",
		"of", "at", "by", "for", "with", "about", "into", "onto", "to", "from", "in", "on", "through", "during", "via",
		"i", "me", "my", "myself", "we", "us", "our", "ours", "you", "your", "yours", "yourself",
		"he", "him", "his", "she", "her", "hers", "it", "its", "itself", "they", "them", "their", "theirs",
		"this", "that", "these", "those", "there", "here", "what", "which", "whom", "whose", "when", "where", "why",
		"how",
		"am", "is", "are", "was", "were", "be", "been", "being", "have", "has", "had", "having", "do", "does", "did",
		"doing",
		"can", "could", "will", "would", "shall", "should", "may", "might", "must",
		"any", "some", "such", "each", "both", "also", "just", "very", "too", "please", "etc",
		"i'm", "i'd", "i've", "i'll", "we're", "we'd", "we've", "we'll", "you're", "you'd", "you've", "you'll",
		"they're", "they've":
		return true
	}
	return false
}
