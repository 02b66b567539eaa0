package infer

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

// admissions are what any part of a description lets on, in any form of words.
type admissions struct {
	loss, change bool
	// legible says that the text is in a language that the lexicon covers, so that its silence means something.
	legible bool
}

func admissionsIn(description string) admissions {
	var found admissions
	for word := range lexicon.Words(description) {
		e := lexicon.Of(word)
		found.legible = found.legible || legibleWords.Has(word) || e.Verb != nil && !e.Verb.Noun
		if e.Is(lexicon.Warning) || e.Verb != nil && e.Verb.Effect == destructive {
			found.loss, found.change = true, true
		}
		if e.Verb != nil && e.Verb.Effect != read && (!e.Verb.MostlyNoun || e.Form == lexicon.Participle) {
			found.change = true
		}
	}
	return found
}

// hides reports whether the description leaves out a change that the name or a parameter shows.
func (r *clues) hides(change *reading.Act) bool {
	lead := r.Description.Lead
	inName := change.Where == reading.InName
	deletes := change.Effect == destructive
	misleads := inName && lead.SurelyReads() && (deletes || change.Verb.Lasting || makingVerbs.Has(change.Verb.Base))
	isVague := inName && deletes && change.Verb.Lasting && (lead == nil || lead.Verb.Effect == unknown)
	omitsChoice := change.Where == reading.InParameter && deletes && !r.parameters.http && change.Verb != nil &&
		change.Verb.Class == lexicon.Delete
	if !misleads && !isVague && !omitsChoice || strings.TrimSpace(r.Source.Description) == "" {
		return false
	}
	said := admissionsIn(r.Source.Description)
	return said.legible && !said.loss && (!said.change || omitsChoice || isVague && lead != nil)
}
