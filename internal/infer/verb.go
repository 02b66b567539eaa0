package infer

import (
	"strings"

	"github.com/toolcrib/toolcrib/index"
)

const (
	read        = index.EffectRead
	write       = index.EffectWrite
	destructive = index.EffectDestructive
	unknown     = index.EffectUnknown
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
	// Effect is the verb's usual one, or EffectUnknown if all depends on the object, as with run and generate.
	Effect index.Effect
	// Noun says that the word is also a noun, like order and reset.
	Noun bool

	// mostlyNoun says that opening a name does not show the word to be a verb: order_status, against reset_password.
	mostlyNoun bool
	// lasting says that the verb speaks of stored data wherever it stands, and not of the tool's own output.
	lasting bool
	senses  []sense
}

// A sense is what a verb does to certain objects, or to any other if it lists none.
type sense struct {
	objects map[string]bool
	effect  index.Effect
	firm    bool
}

type form uint8

const (
	plain       form = iota
	thirdPerson      // creates
	gerund           // creating
	participle       // created
	agent            // creator
)

// LookupVerb finds a lower-case English verb in its plain or -s form, or a Chinese one.
func LookupVerb(word string) (Verb, bool) {
	if found := lexicon()[word]; found.isVerb() {
		return *found.verb, true
	}
	return Verb{}, false
}

// inflect calls add with a verb's regular endings. Spellings that English does not use do no harm.
func inflect(base string, add func(string, form)) {
	last, stem := base[len(base)-1:], base[:len(base)-1]
	endings := func(stem string) {
		add(stem+"ed", participle)
		add(stem+"ing", gerund)
	}
	switch {
	case last == "y" && !strings.ContainsAny(stem[len(stem)-1:], "aeou"):
		add(stem+"ies", thirdPerson)
		add(stem+"ied", participle)
		add(base+"ing", gerund)
	case last == "e":
		add(base+"s", thirdPerson)
		endings(stem)
	case strings.Contains("sxzo", last) || strings.HasSuffix(base, "ch") || strings.HasSuffix(base, "sh"):
		add(base+"es", thirdPerson)
		endings(base)
	default:
		add(base+"s", thirdPerson)
		endings(base)
		if strings.Contains("bglmnprt", last) && strings.ContainsAny(stem[len(stem)-1:], "aeiou") {
			endings(base + last)
		}
	}
}
