// Package lexicon is what toolcrib knows of English and Chinese words. The words themselves are in the files under
// data.
package lexicon

import (
	"cmp"
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// An Entry is all that is known of one word.
type Entry struct {
	Verb  *Verb
	Form  Form
	Roles Role
	// Standard is the English word that stands for this one and its synonyms, if the word is not itself that.
	Standard string
}

// Is reports whether the word has any of the roles.
func (e Entry) Is(roles Role) bool { return e.Roles&roles != 0 }

// IsVerb reports whether the word is a verb in its plain or -s form.
func (e Entry) IsVerb() bool { return e.Verb != nil && e.Form <= ThirdPerson }

// Find returns the entry of a word in lower case and simplified characters, and whether it has one.
func Find(word string) (Entry, bool) {
	e, known := table()[word]
	return e, known
}

// Of returns a word's entry, which is empty if the word is unknown.
func Of(word string) Entry { return table()[word] }

// Is reports whether a word has any of the roles.
func Is(word string, roles Role) bool { return Of(word).Is(roles) }

// Noun returns the singular English word that stands for a word and its synonyms.
func Noun(word string) string {
	word = words.Singular(word)
	return cmp.Or(Of(word).Standard, word)
}

// Concept is the same for parameters' names that are spellings, abbreviations or common synonyms of one another.
// A plural is another concept, as "ids" takes a list.
func Concept(parameter string) string {
	var concept strings.Builder
	for word := range Words(parameter) {
		concept.WriteString(Noun(word))
		if words.Singular(word) != word {
			concept.WriteByte('s')
		}
	}
	return cmp.Or(parameterNames()[concept.String()], concept.String())
}

var parameterNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for row := range rows(parametersText, " ") {
		for _, name := range row[1:] {
			names[name] = row[0]
		}
	}
	return names
})

// IsCommand reports whether a word is the plain form of a verb that is seldom a noun at the start of a name.
func IsCommand(word string) bool {
	e := Of(word)
	return e.Verb != nil && e.Form == Plain && (!e.Verb.Noun || !e.Verb.MostlyNoun && e.Is(Generic))
}

// Opposite reports whether one action undoes or answers the other.
func Opposite(a, b string) bool {
	undoes := func(a, b string) bool {
		prefix, derived := strings.CutSuffix(a, b)
		return derived && negatingPrefixes.Has(prefix) || strings.Contains(oppositesText, "\n"+a+" "+b+"\n")
	}
	return undoes(a, b) || undoes(b, a)
}

// Opposites returns the verbs that undo or answer an action. The first, with un-, may be no word.
func Opposites(action string) []string {
	found := []string{"un" + action}
	for pair := range rows(oppositesText, " ") {
		i := slices.Index(pair, action)
		if i >= 0 {
			found = append(found, pair[1-i])
		}
	}
	return found
}

// longestChinese is the most characters in a Chinese word of any dictionary.
const longestChinese = 4

// CutChinese returns the longest word that opens text and that known accepts, or else one character.
// The word is in simplified characters, and width is its length in text.
func CutChinese(text string, known func(word string) bool) (word string, width int) {
	for range longestChinese {
		r, size := utf8.DecodeRuneInString(text[width:])
		if width > 0 && !words.IsCJK(r) {
			break
		}
		width += size
	}
	for word = words.Simplified(text[:width]); ; {
		_, last := utf8.DecodeLastRuneInString(word)
		if len(word) == last || known(word) {
			return word, width
		}
		_, written := utf8.DecodeLastRuneInString(text[:width])
		word, width = word[:len(word)-last], width-written
	}
}

// Words yields the words of a text as package words splits it, and cuts its Chinese into those of the lexicon.
func Words(text string) iter.Seq[string] {
	known := func(word string) bool { _, found := Find(word); return found }
	return func(yield func(string) bool) {
		for rest := range words.All(text) {
			for rest != "" {
				word, width := rest, len(rest)
				if words.IsRun(rest) {
					word, width = CutChinese(rest, known)
				}
				rest = rest[width:]
				if !yield(word) {
					return
				}
			}
		}
	}
}

var (
	//go:embed data/verbs.txt
	verbsText string
	//go:embed data/senses.txt
	sensesText string
	//go:embed data/words.txt
	wordsText string
	//go:embed data/nouns.txt
	nounsText string
	//go:embed data/opposites.txt
	oppositesText string
	//go:embed data/parameters.txt
	parametersText string
)

type entries map[string]Entry

// table joins the data files, so that a word takes one lookup.
var table = sync.OnceValue(func() entries {
	all := make(entries, 6000)
	lists, roles := map[string][]string{}, rolesByList()
	for row := range rows(wordsText, " ") {
		name := strings.TrimSuffix(row[0], ":")
		lists["@"+name] = append(lists["@"+name], row[1:]...)
		for _, word := range row[1:] {
			e := all[word]
			e.Roles |= roles[name]
			all[word] = e
		}
	}
	senses := map[string][]Sense{}
	for row := range rows(sensesText, "\t") {
		sense := Sense{Effect: policy.Effect(row[1]), Firm: row[2] == "firm", Objects: all.addObjects(row[3], lists)}
		for base := range strings.FieldsSeq(row[0]) {
			senses[base] = append(senses[base], sense)
		}
	}
	for row := range rows(verbsText, "\t") {
		all.addVerb(row, senses[row[0]])
	}
	for row := range rows(nounsText, " ") {
		for _, word := range row[1:] {
			e := all[word]
			e.Standard = row[0]
			all[word] = e
		}
	}
	return all
})

func rows(text, separator string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			if line != "" && line[0] != '#' && !yield(strings.Split(line, separator)) {
				return
			}
		}
	}
}

func (all entries) addVerb(row []string, senses []Sense) {
	for i := range row {
		row[i] = strings.TrimPrefix(row[i], "-")
	}
	add := func(word string, verb *Verb, form Form) {
		all[word] = Entry{Verb: verb, Form: form, Roles: all[word].Roles}
	}
	verb := &Verb{Base: row[0], Effect: policy.Effect(row[1]), Class: Class(row[2]), Action: cmp.Or(row[3], row[0]),
		Noun: row[4] != "never", MostlyNoun: row[4] == "mostly", Lasting: row[5] != "", Senses: senses}
	add(verb.Base, verb, Plain)
	inflect(verb.Base, func(word string, form Form) {
		if all[word].Verb == nil {
			add(word, verb, form)
		}
	})
	for word := range strings.FieldsSeq(row[6]) {
		add(word, verb, Agent)
	}
	for word := range strings.FieldsSeq(row[7]) {
		chinese := *verb
		word, chinese.Noun = strings.CutSuffix(word, "?")
		chinese.MostlyNoun = chinese.Noun
		add(word, &chinese, Plain)
	}
}

// addObjects returns the objects of a sense. Chinese is cut into the words of the table, so that gets them too.
func (all entries) addObjects(listed string, lists map[string][]string) map[string]bool {
	if listed == "*" {
		return nil
	}
	objects := map[string]bool{}
	for object := range strings.FieldsSeq(listed) {
		if _, known := all[object]; !known {
			all[object] = Entry{}
		}
		objects[object] = true
		for _, word := range lists[object] {
			objects[word] = true
		}
	}
	return objects
}

var negatingPrefixes = ListNamed("negating-prefixes")
