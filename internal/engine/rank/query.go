package rank

import (
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// Relation is how a term stands to the query's word. It is empty for the word itself.
type Relation string

// The relations.
const (
	Synonym     Relation = "synonym"
	Translation Relation = "translation"
	Prefix      Relation = "prefix"
	Typo        Relation = "typo"
	Related     Relation = "related"
)

// What a term counts for, against 1 for a word of the query.
const (
	characterWeight = 0.3 // one CJK character, which is seldom a word
	inWordWeight    = 0.1 // such a character within a word that the thesaurus knows
	fillerWeight    = 0.3
	synonymWeight   = 0.55
	toEnglishWeight = 1.2 // the Chinese word itself scores its characters too
	toChineseWeight = 0.5
	prefixWeight    = 0.6
	typoWeight      = 0.8
)

// mostRoom bounds what is set aside for a query before it is read.
const mostRoom = 256

// Query is a text resolved to the terms that visible documents hold. It is for one goroutine.
type Query struct {
	view    *View
	slots   []slot
	chatter float64
	units   []unit
	decoded map[int]*termHits
	lent    []*[]float64
	// allowance is what Scores has added to each matching document that has no examples.
	allowance float64
}

// slot is the ways to read one word of the query, the word itself first. A document scores its best.
type slot []reading

type reading struct {
	term     int
	weight   float64
	relation Relation
	typed    string
}

// queryReader builds a query.
type queryReader struct {
	Query
	// slotOf finds the slot of a term that the query spells out, or of a phrase that it holds.
	slotOf map[string]int
	// unknown holds the words that may be misspelt or cut short.
	unknown []string
	// meanings holds the readings that the thesaurus gave, by its key.
	meanings map[string][]reading
}

// Query reads text as plain words: it has no operators. Each word counts once.
func (v *View) Query(text string) *Query {
	typed := words.Split(text)
	// A word has a slot of its own, and about two more for what it is looked up as.
	room := min(3*len(typed), mostRoom)
	r := queryReader{
		Query: Query{
			view:    v,
			slots:   make([]slot, 0, room),
			units:   make([]unit, 0, room/3),
			decoded: make(map[int]*termHits, room),
		},
		slotOf:   make(map[string]int, room),
		meanings: map[string][]reading{},
	}
	for i, word := range typed {
		r.addWord(word)
		if other := words.Simplified(word); other != word {
			r.addWord(other)
		}
		if i > 0 {
			r.addJoined(typed[i-1], word)
		}
	}
	known := 0
	for _, readings := range r.slots {
		known += min(len(readings), 1)
	}
	for entry := range lookUp(typed) {
		r.addAlternatives(entry)
	}
	for _, word := range r.unknown {
		r.addGuesses(word, known)
	}
	for _, word := range typed {
		if isPlainWord(word) && !words.IsStop(word) && !isFiller(words.Stem(word)) {
			r.addRelatives(word)
		}
	}
	r.findUnits(text, typed)
	r.slots = slices.DeleteFunc(r.slots, func(readings slot) bool { return len(readings) == 0 })
	return &r.Query
}

// slot returns the slot for a key, and whether it is new.
func (r *queryReader) slot(key string) (readings *slot, isNew bool) {
	i, seen := r.slotOf[key]
	if !seen {
		i = len(r.slots)
		r.slotOf[key], r.slots = i, append(r.slots, nil)
	}
	return &r.slots[i], !seen
}

// add gives a slot one more reading, if a visible document holds the term.
func (r *queryReader) add(readings *slot, term string, as reading) (held bool) {
	if as.term, held = r.view.held(term); held {
		*readings = append(*readings, as)
	}
	return held
}

func (r *queryReader) addWord(word string) {
	for term := range words.AllTermsBy(word, r.view.postings.termOf) {
		readings, isNew := r.slot(term)
		switch {
		case !isNew:
		case words.IsRun(term) && utf8.RuneCountInString(term) == 1:
			r.add(readings, term, reading{weight: characterWeight})
		case isFiller(words.Stem(word)):
			r.add(readings, term, reading{weight: fillerWeight})
		default:
			held := r.add(readings, term, reading{weight: 1})
			if !isPlainWord(word) {
				continue
			}
			// Postings of plain stems hold "prs" and "pr" apart.
			if other := Term(word); other != term && len(other) < len(term) {
				r.add(readings, other, reading{weight: 1})
			}
			// Stemming leaves some relatives apart, such as "relational" and "relationship".
			for length := shortestPrefix; length < len(term); length++ {
				if term[:length] == words.Stem(word) {
					// Term has kept the word apart from this one.
					continue
				}
				r.add(readings, term[:length], reading{weight: prefixWeight, relation: Prefix, typed: word})
			}
			// A misspelling can share a stem with another word, as "dividents" does with "divide".
			doubtful := !held || len(word) > len(term)+1 && !isEnglish(word)
			if doubtful && len(r.unknown) < mostGuessedWords && !inThesaurus(Term(word)) {
				r.unknown = append(r.unknown, word)
			}
		}
	}
}

// addJoined lets "file system" and "GitHub" find "filesystem" and "github".
func (r *queryReader) addJoined(first, second string) {
	if !isPlainWord(first) || !isPlainWord(second) || words.IsStop(first) && words.IsStop(second) {
		return
	}
	term := r.view.postings.termOf(first + second)
	weight := 1.0
	if second == "is" {
		// "Who is" opens many questions, and few are about WHOIS.
		weight = fillerWeight
	}
	if _, held := r.view.held(term); held {
		if readings, isNew := r.slot(term); isNew {
			r.add(readings, term, reading{weight: weight})
		}
	}
}

// addAlternatives adds what the thesaurus has for one of the query's words or phrases.
func (r *queryReader) addAlternatives(entry *entry) {
	if _, isNew := r.slot("looked up " + entry.key); !isNew {
		return
	}
	// The alternatives share a slot with the entry's own last term, so that a tool gains nothing by saying
	// one thing twice, as in "merge request (MR)" or in a Chinese description under an English name.
	key := entry.key
	if len(entry.words) > 0 {
		key = r.view.postings.termOf(entry.words[len(entry.words)-1])
	}
	if entry.chinese && utf8.RuneCountInString(entry.text) > 1 {
		for _, character := range entry.text {
			if readings, _ := r.slot(string(character)); len(*readings) > 0 {
				(*readings)[0].weight = inWordWeight
			}
		}
	}
	for _, other := range entry.alternatives {
		as := reading{weight: synonymWeight, relation: Synonym, typed: entry.text}
		switch {
		case entry.chinese && !other.chinese:
			as.weight, as.relation = toEnglishWeight, Translation
		case !entry.chinese && other.chinese:
			as.weight, as.relation = toChineseWeight, Translation
		}
		// The terms of a phrase add up, so each after the first has a slot of its own.
		slotKey := key
		for _, word := range other.words {
			term := r.view.postings.termOf(word)
			if _, typed := r.slotOf[term]; !typed {
				readings, _ := r.slot(slotKey)
				if r.add(readings, term, as) {
					r.meanings[entry.key] = append(r.meanings[entry.key], (*readings)[len(*readings)-1])
				}
			}
			slotKey += "+"
		}
	}
}

var fillerStems = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for _, stem := range lexicon.ListNamed("filler-stems") {
		stems[stem] = true
	}
	return stems
})

// isFiller reports whether a stem is usually the politeness or padding around a request.
func isFiller(stem string) bool { return fillerStems()[stem] }
