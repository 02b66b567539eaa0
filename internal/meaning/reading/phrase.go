package reading

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A Phrase is what a name says besides its verb.
type Phrase struct {
	// Objects are the words that carry meaning, each as lexicon.Noun gives it, in order.
	Objects []string
	// Head is the object that is acted on: "comment" in add_review_comment_to_issue.
	Head string
	// Many says that the tool lists things, or that its head is plural.
	Many bool
	// Facet is a word such as "info" that follows the objects.
	Facet string
}

// After returns the name as it reads without its first few words, which only name the server.
func (n Name) After(prefix int) Name {
	n.readPhrase(prefix)
	return n
}

func (n *Name) readPhrase(prefix int) {
	p := Phrase{Objects: make([]string, 0, len(n.Words))}
	headIsFinal, all := false, false
	for i := prefix; i < len(n.Words); i++ {
		word, isLast := n.Words[i], i == len(n.Words)-1
		noun := lexicon.Noun(word)
		switch {
		case n.IsVerb(i), lexicon.Is(word, lexicon.Puff), words.IsVersion(word), isLast && isTag(word):
		case lexicon.Is(word, lexicon.Preposition):
			headIsFinal = p.Head != ""
		case words.IsStop(word) && !tellingPronouns.Has(word),
			word == "的", word == "tool" && isLast && p.Head != "" && n.Action != "run":
		case lexicon.Is(noun, lexicon.Facet) && p.Head != "" && n.endsPhrase(i):
			p.Facet = noun
		case noun == "identifier" && i > 0 && n.Words[i-1] == "by",
			word == "all" && (n.Action == "get" || n.Action == "list"):
			all = all || word != "id"
		case (noun == "list" || noun == "tree") && isLast && n.Action != "" && n.Main.Verb.Action == "get" &&
			p.Head != "":
			n.Action = "list" // get_order_list is list_orders.
		default:
			p.Objects = append(p.Objects, noun)
			if !headIsFinal {
				p.Head = noun
				p.Many = words.Singular(word) != word && !lexicon.Is(noun, lexicon.Mass)
			}
		}
	}
	p.Many = p.Many || all || n.Action == "list"
	n.Phrase = p
}

// isTag reports whether the last word of a name only numbers it, as in search_2 and search_b.
func isTag(word string) bool { return word == "b" || len(word) == 1 && words.IsNumber(word) }

// endsPhrase reports whether nothing but facets, the verb or a new phrase follows the word at i.
func (n *Name) endsPhrase(i int) bool {
	for i++; i < len(n.Words) && i != n.verbAt && !lexicon.Is(n.Words[i], lexicon.Preposition); i++ {
		if !lexicon.Is(words.Singular(n.Words[i]), lexicon.Facet|lexicon.Puff) && !words.IsVersion(n.Words[i]) {
			return false
		}
	}
	return true
}

// SharedPrefix returns the leading words, such as a product's name, that most of a server's names start with.
func SharedPrefix(names []*Name) []string {
	const fewestNames = 2
	var prefix []string
	for {
		uses, commonest := map[string]int{}, ""
		for _, n := range names {
			at := len(prefix)
			if len(n.Words) > at+1 && n.HasPrefix(prefix) && !lexicon.Of(n.Words[at]).IsVerb() {
				word := n.Words[at]
				uses[word]++
				if uses[word] > uses[commonest] {
					commonest = word
				}
			}
		}
		if uses[commonest] < fewestNames || 4*uses[commonest] < 3*len(names) {
			return prefix
		}
		prefix = append(prefix, commonest)
	}
}

// HasPrefix reports whether a name's words start with prefix and go on.
func (n *Name) HasPrefix(prefix []string) bool {
	return len(n.Words) > len(prefix) && slices.Equal(n.Words[:len(prefix)], prefix)
}
