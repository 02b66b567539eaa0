package infer

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/words"
)

// A descriptionReading is what a tool's description says.
type descriptionReading struct {
	// lead is the first verb that has the tool for its subject, or nil. others are the rest.
	lead   *act
	others []act
	// late says that lead is not in the first sentence.
	late bool
	// harmless is a claim that the tool changes nothing, if there is one.
	harmless string
	// statement is a keyword of SQL that changes data, outside any negation, and selects says that SELECT is named.
	statement *act
	selects   bool
	// information is the last word of a first sentence that only names something to look at: "Hourly weather data".
	information string
}

// openingSentences is how far into a description a bare imperative can be the tool's act. Later, it is advice to the caller.
const openingSentences = 3

// fullWidthLetter is how each of ａ to ｚ starts in UTF-8.
const fullWidthLetter = "\xef\xbd"

func (v vocabulary) readDescription(description string) descriptionReading {
	var d descriptionReading
	var buffer [mostTokens]token
	count := 0
	for sentence := range prose(description) {
		// Folding is slow on Chinese, whose punctuation the tokenizer knows, so it is kept for the few texts that need it.
		if strings.Contains(sentence, "’") || strings.Contains(sentence, fullWidthLetter) {
			sentence = words.Fold(sentence)
		}
		tokens := v.tokenize(buffer[:0], sentence)
		if len(tokens) == 0 {
			continue
		}
		hadLead := d.lead != nil
		opening := !hadLead && count < openingSentences
		if isChinese(tokens) {
			title, detail := cutTrail(tokens)
			d.add(chineseActs(sentence, title, opening), opening)
			if acts := chineseActs(sentence, detail, opening); !d.lead.surelyReads() {
				d.add(acts, opening && d.lead == nil)
			}
		} else {
			d.add(v.englishActs(sentence, tokens, opening), opening)
		}
		if !hadLead && count > 0 && d.lead != nil {
			// If it only says what is returned, the act was in an earlier sentence, in words that the lexicon lacks.
			d.late, d.lead.firm = true, d.lead.firm && d.lead.verb.base != "return"
		}
		if last := tokens[len(tokens)-1]; count == 0 && last.is(information) {
			d.information = last.word
		}
		d.note(sentence, tokens)
		if !strings.HasSuffix(sentence, ":") && len(tokens) > 1 {
			count++
		}
	}
	return d
}

// add takes the acts of one sentence. Past the opening, only a change to stored data counts for much.
func (d *descriptionReading) add(acts []act, opening bool) {
	for i := range acts {
		a := &acts[i]
		a.Where = inDescription
		switch {
		case opening && d.lead == nil:
			d.lead = a
		case opening, a.lasts():
			d.others = append(d.others, *a)
		default:
			a.firm = false
			d.others = append(d.others, *a)
		}
	}
}

// note records a sentence's claims.
func (d *descriptionReading) note(sentence string, tokens []token) {
	d.noteStatements(sentence, tokens)
	for i := range tokens {
		if claim := harmlessClaim(tokens, i); claim >= 0 && d.harmless == "" {
			d.harmless = sentence[tokens[i].start:tokens[claim].end]
		}
	}
	if d.harmless == "" && strings.Contains(sentence, "(read-only") {
		d.harmless = "read-only"
	}
}

// harmlessClaim returns the last token of a claim such as "does not modify anything" that starts at i, or -1.
func harmlessClaim(tokens []token, i int) int {
	t, next := tokens[i], at(tokens, i+1)
	switch {
	case t.word == readOnly || t.word == "只读":
		// "Fails in read-only mode" and "read-only fields are ignored" claim nothing.
		if !slices.ContainsFunc(tokens[:i], func(t token) bool { return t.is(negation) || listed("if when unless", t.word) }) &&
			(next.word == "" || next.is(self|pause|divider|conjunction|chinese) || listed("query queries sql access select cypher", next.word) || i > 0 && tokens[0].verb != nil && tokens[0].verb.class == classRun) {
			return i
		}
	case t.word == "only" && next.word == "select", t.word == "select" && next.word == "only":
		return i + 1
	case t.word == "no" && next.word == "side":
		return min(i+2, len(tokens)-1)
	case t.is(negation) || t.word == "without":
		if next.word == "actually" {
			i, next = i+1, at(tokens, i+2)
		}
		if next.verb != nil && listed("modify change mutate alter write update apply save persist execute", next.verb.base) && next.form != participle &&
			!listed("do don't", at(tokens, i-1).word) && t.word != "don't" && coversEverything(at(tokens, i+2)) {
			return min(i+2, len(tokens)-1)
		}
	}
	return -1
}

// coversEverything tells "does not modify anything" from "does not modify the original", which implies that something else is.
func coversEverything(object token) bool {
	return object.word == "" || object.is(conjunction|pause|divider|chinese) || listed("any anything it them data state files changes are", object.word)
}
