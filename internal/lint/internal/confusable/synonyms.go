package confusable

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var (
	directions    = lexicon.ListNamed("directions")
	contentVerbs  = lexicon.ListNamed("content-verbs")
	contrastWords = lexicon.ListNamed("contrast-words")
)

// areSynonyms judges two tools whose names have one action and the same objects. Their arguments must agree,
// and their openings must not say that they differ.
func areSynonyms(a, b *profile) bool {
	sameNumber := a.name.Many == b.name.Many || a.action == "search"
	if a.name.Head != b.name.Head || !sameNumber || len(a.name.Others) != len(b.name.Others) {
		return false
	}
	if !slices.Equal(directionsOf(a), directionsOf(b)) || a.arguments().required() != b.arguments().required() {
		return false
	}
	// get_file_info and get_file may be one job, but read_file returns what the file holds.
	if a.name.Facet != b.name.Facet && contentVerbs.Has(a.name.Verb) != contentVerbs.Has(b.name.Verb) {
		return false
	}
	// get_task_list(list_id) gets one list, and does not list its tasks.
	if strings.Contains(a.arguments().required(), "listidentifier") && a.name.Verb != b.name.Verb {
		return false
	}
	if len(a.name.Objects) == 0 {
		return likeness(a.opening(), b.opening()) >= nearlySame && !contrast(a, b)
	}
	isUndescribed := a.opening().Text == "" || b.opening().Text == ""
	return isUndescribed || likeness(a.opening(), b.opening()) > 0 && !contrast(a, b) && !getOtherThings(a, b)
}

// getOtherThings reports whether only one of two openings has a word such as "summary" in its object.
func getOtherThings(a, b *profile) bool {
	isView := func(noun string) bool { return lexicon.Is(lexicon.Noun(noun), lexicon.View) }
	return a.name.Head != "summary" &&
		slices.ContainsFunc(a.opening().Object, isView) != slices.ContainsFunc(b.opening().Object, isView)
}

// directionsOf returns each word of a name that gives a direction, with the word after it: html_to_text has "to text".
func directionsOf(p *profile) []string {
	var found []string
	for i, word := range p.name.Words[:len(p.name.Words)-1] {
		if directions.Has(word) {
			found = append(found, word+" "+lexicon.Noun(p.name.Words[i+1]))
		}
	}
	return found
}

// contrast reports whether two tools differ in a small way that a model can go by: their openings have verbs for
// different acts, or only one has a word such as "existing", "partial", "batch" or a number.
func contrast(a, b *profile) bool {
	x, y := a.opening(), b.opening()
	if len(x.Verbs) > 0 && len(y.Verbs) > 0 && x.Verbs[0].Effect != y.Verbs[0].Effect {
		return true
	}
	marks := func(p *profile) []string {
		return slices.DeleteFunc(words.Split(p.Name+" "+p.opening().Text), func(word string) bool {
			return !contrastWords.Has(word) && !words.IsNumber(word)
		})
	}
	return !within(marks(a), marks(b)) || !within(marks(b), marks(a))
}

// areTwins judges two tools that have one action and the very same parameters.
// Nothing tells them apart if neither is described, or if they open alike and each says what the other's name adds.
func areTwins(a, b *profile) bool {
	ownA := without(a.name.Objects, b.name.Objects)
	ownB := without(b.name.Objects, a.name.Objects)
	if a.Description == "" && b.Description == "" {
		return a.takesAll(ownA) && b.takesAll(ownB)
	}
	// Names that differ by a word each, like plot_bar_chart and plot_pie_chart, say enough by themselves.
	areParallel := len(ownA) > 0 && len(ownB) > 0 && len(a.name.Objects) == len(b.name.Objects)
	areNamedAlike := len(ownA)+len(ownB) == 0
	if areNamedAlike || areParallel || a.name.Many != b.name.Many || a.name.Head != b.name.Head {
		return false
	}
	return within(ownA, b.opening().Terms) && within(ownB, a.opening().Terms) && openAlike(a, b)
}

func openAlike(a, b *profile) bool {
	return !a.opening().Chinese && likeness(a.opening(), b.opening()) >= similar && !contrast(a, b)
}

// takesAll reports whether each noun is only the name of one of the tool's arguments.
func (p *profile) takesAll(nouns []string) bool {
	var named []string
	for _, arg := range p.arguments() {
		named = append(named, nounsOf(arg.Key)...)
	}
	return within(nouns, named)
}
