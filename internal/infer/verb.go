package infer

import (
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/index"
)

// Class groups verbs that ask for the same kind of act.
type Class string

// The classes.
const (
	ClassGet     Class = "get"
	ClassList    Class = "list"
	ClassSearch  Class = "search"
	ClassCheck   Class = "check"
	ClassCompute Class = "compute"
	ClassCreate  Class = "create"
	ClassUpdate  Class = "update"
	ClassDelete  Class = "delete"
	ClassSend    Class = "send"
	ClassMove    Class = "move"
	ClassStart   Class = "start"
	ClassStop    Class = "stop"
	ClassRun     Class = "run"
	// ClassOther holds verbs that are no synonyms of one another, such as approve and pin.
	ClassOther Class = "other"
)

// Verb is what the lexicon knows of a word.
type Verb struct {
	// Base is the plain form. For a Chinese verb it is the English one.
	Base  string
	Class Class
	// Effect is EffectUnknown if that depends on the object, as with run and generate.
	Effect index.Effect
	// Noun says that the word is as often a noun, like order and comment.
	Noun bool

	form form
}

type form uint8

const (
	plain       form = iota
	thirdPerson      // creates
	gerund           // creating
	participle       // created
)

// LookupVerb finds a lower-case English verb in its plain or -s form, or a Chinese one.
func LookupVerb(word string) (Verb, bool) {
	if verb := lexicon()[word]; verb != nil && verb.form <= thirdPerson {
		return *verb, true
	}
	return Verb{}, false
}

var lexicon = sync.OnceValue(func() map[string]*Verb {
	verbs := make(map[string]*Verb, 4096)
	for _, group := range englishVerbs() {
		for word := range strings.FieldsSeq(group.verbs) {
			addForms(verbs, Verb{Base: word, Class: group.class, Effect: group.effect})
		}
		for word := range strings.FieldsSeq(group.nouns) {
			addForms(verbs, Verb{Base: word, Class: group.class, Effect: group.effect, Noun: true})
		}
	}
	for line := range strings.Lines(chineseVerbs) {
		english, chinese, _ := strings.Cut(line, ":")
		for word := range strings.FieldsSeq(chinese) {
			verb := *verbs[english]
			word, verb.Noun = strings.CutSuffix(word, "?")
			verbs[word] = &verb
		}
	}
	return verbs
})

// addForms adds a verb with its regular endings. Spellings that English does not use do no harm.
func addForms(verbs map[string]*Verb, verb Verb) {
	forms := [...]Verb{verb, verb, verb, verb}
	add := func(word string, f form) {
		if forms[f].form = f; f == plain || verbs[word] == nil {
			verbs[word] = &forms[f]
		}
	}
	base := verb.Base
	last, stem := base[len(base)-1:], base[:len(base)-1]
	add(base, plain)
	switch {
	case last == "y" && !strings.ContainsAny(stem[len(stem)-1:], "aeou"):
		add(stem+"ies", thirdPerson)
		add(stem+"ied", participle)
		add(base+"ing", gerund)
	case last == "e":
		add(base+"s", thirdPerson)
		add(base+"d", participle)
		add(stem+"ing", gerund)
	case strings.Contains("shxzo", last):
		add(base+"es", thirdPerson)
		add(base+"ed", participle)
		add(base+"ing", gerund)
	default:
		add(base+"s", thirdPerson)
		add(base+"ed", participle)
		add(base+"ing", gerund)
		if strings.Contains("bglmnprt", last) {
			add(base+last+"ed", participle)
			add(base+last+"ing", gerund)
		}
	}
}
