package rank

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	// characterPart is how much of a word one Chinese character is, and verbPart how much a verb is: every service
	// deletes something.
	characterPart = 0.4
	verbPart      = 0.4
	// leastHeld is the least of a word that a document must hold not to lack it.
	leastHeld = 0.2
	// leastHeldOfVerb is more, so that a verb is not held by a mere relative or by one parameter.
	leastHeldOfVerb = 0.45
)

// A unit is a word of the query that says what is wanted, or one character of a Chinese run.
type unit struct {
	text string
	// readings holds every way in which a document may account for it.
	readings []reading
	// weight is its rarity, from 0 to 1. isName says that it is no common word, and so may name a product.
	weight                         float64
	isName, isSubject, isCharacter bool
	// joined says that the next unit is the next character of its run.
	joined bool
}

// Evidence is how much of a query one document accounts for. Amounts are in words that one document alone holds.
type Evidence struct {
	// Asked is the amount in the query, Held how much of that the document holds, and InName how much its name does.
	Asked, Held, InName float64
	// HoldsSubject says that it holds a word of the query that names a thing, however common.
	HoldsSubject bool
	// HasSubject says that the query has such a word.
	HasSubject bool
	// LackedNames holds the query's words that may be a product's name, and that the document does not hold.
	LackedNames []string
	// Chatter is the share of the query that is stop words and politeness: agents type keywords, and people sentences.
	Chatter float64
}

func (r *queryReader) readingsOf(key string) []reading {
	if i, found := r.slotOf[key]; found {
		return r.slots[i]
	}
	return nil
}

// findUnits must see the slots before the empty ones are dropped.
func (r *queryReader) findUnits(text string, typed []string) {
	seen := map[string]bool{}
	for i, word := range typed {
		switch {
		case words.IsStop(word), isFiller(words.Stem(word)):
			r.chatter += 1 / float64(len(typed))
		case seen[word], !strings.ContainsFunc(word, unicode.IsLetter):
		case words.IsRun(word):
			r.addCharacters(words.Simplified(word))
		default:
			u := unit{text: word, weight: 1, readings: r.readingsOf(r.view.postings.termOf(word))}
			if u.isSpelledOut() {
				u.weight = r.hits(u.readings[0].term).rarity / r.view.RareWord()
			}
			for _, pair := range [][]string{typed[max(i-1, 0) : i+1], typed[i:min(i+2, len(typed))]} {
				if len(pair) == 2 {
					u.readings = slices.Concat(u.readings, r.readingsOf(r.view.postings.termOf(pair[0]+pair[1])),
						r.meanings[Term(pair[0])+" "+Term(pair[1])])
				}
			}
			verb := lexicon.Of(word).Verb
			u.isSubject = verb == nil || verb.MostlyNoun
			if verb != nil {
				u.weight *= verbPart
			}
			isCommon := isEnglish(word) || inThesaurus(Term(word)) || len(word) < shortestGuessed && isPlainWord(word)
			u.isName = !isCommon || strings.Contains(text, " "+strings.ToUpper(word[:1])+word[1:])
			r.units = append(r.units, u)
		}
		seen[word] = true
	}
}

func (r *queryReader) addCharacters(run string) {
	characters, first := []rune(run), len(r.units)
	for i, character := range characters {
		r.units = append(r.units, unit{
			text: string(character), weight: characterPart, isCharacter: true, joined: i+1 < len(characters),
		})
	}
	const longestWord = 4
	for start := range characters {
		for end := start + 1; end <= min(start+longestWord, len(characters)); end++ {
			word := string(characters[start:end])
			readings := r.meanings[word]
			if end-start == 2 || len(characters) == 1 {
				readings = slices.Concat(readings, r.readingsOf(word))
			}
			for i := first + start; i < first+end; i++ {
				r.units[i].readings = append(r.units[i].readings, readings...)
			}
		}
	}
}

func (u unit) isLost() bool {
	return !slices.ContainsFunc(u.readings, func(r reading) bool { return r.relation != Related })
}

// Unmatched returns the words of the query that no visible document holds, itself or by a synonym, translation or
// correction.
func (q *Query) Unmatched() (unmatched []string) {
	run := ""
	for _, u := range q.units {
		isLost := u.isLost()
		if isLost {
			run += u.text
		}
		if !isLost || !u.joined {
			// A character alone between two known words is most often grammar.
			if utf8.RuneCountInString(run) > 1 {
				unmatched = append(unmatched, run)
			}
			run = ""
		}
	}
	return unmatched
}

// Evidence weighs the document at a place.
func (q *Query) Evidence(place int) Evidence {
	e := Evidence{Chatter: q.chatter}
	for _, u := range q.units {
		held := q.shareHeld(u, place)
		e.Asked += u.weight
		e.Held += float64(held * u.weight)
		if u.isSpelledOut() && scoreAt(q.hits(u.readings[0].term).names, place) > 0 {
			e.InName += u.weight
		}
		e.HasSubject = e.HasSubject || u.isSubject
		if u.isSubject && held >= leastHeld {
			e.HoldsSubject = true
		}
		if u.isName && held < leastHeld {
			e.LackedNames = append(e.LackedNames, u.text)
		}
	}
	return e
}

// isSpelledOut reports whether some visible document holds the word itself, which is then its first reading.
func (u unit) isSpelledOut() bool { return len(u.readings) > 0 && u.readings[0].relation == "" }

// shareHeld is how much of a unit the document at a place accounts for, from 0 to 1. A word that is only among a long
// schema's parameters counts for less than one in the name.
func (q *Query) shareHeld(u unit, place int) float64 {
	held := 0.0
	for _, r := range u.readings {
		held = max(held, float64(min(r.weight, 1)*min(scoreAt(q.hits(r.term).hits, place), 1)))
	}
	return held
}

// Holds reports whether the document at a place has one of the query's words, or a synonym or translation of it.
func (q *Query) Holds(word string, place int) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return slices.ContainsFunc(q.units, func(u unit) bool {
		isOfWord := u.text == word || u.isCharacter && u.text == string(first)
		return isOfWord && q.shareHeld(u, place) >= leastHeldOfVerb
	})
}

// RareWord is the rarity of a word that one visible document holds, which is the unit in which scores of surfaces
// compare.
func (v *View) RareWord() float64 { return rarity(1, len(v.worth)) }

func scoreAt(hits []hit, place int) float64 {
	if at, holds := slices.BinarySearchFunc(hits, int32(place), func(h hit, place int32) int {
		return cmp.Compare(h.place, place)
	}); holds {
		return float64(hits[at].score)
	}
	return 0
}

// hits is hitsOf, decoded once for the query.
func (q *Query) hits(term int) *termHits {
	found := q.decoded[term]
	if found == nil {
		found = q.view.hitsOf(term)
		q.decoded[term] = found
	}
	return found
}

// ChineseShare is the share of the query that is in Chinese.
func (q *Query) ChineseShare() float64 {
	var chinese, all float64
	for _, u := range q.units {
		if u.isCharacter {
			chinese, all = chinese+characterPart, all+characterPart
		} else {
			all++
		}
	}
	return chinese / cmp.Or(all, 1)
}
