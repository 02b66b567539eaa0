package index

import (
	"cmp"
	"math"

	"github.com/toolcrib/toolcrib/internal/engine/rank"
)

// Fit says how likely it is that the best result does what the query asks.
type Fit string

// The fits.
const (
	// FitGood means that it most likely does.
	FitGood Fit = "good"
	// FitWeak means that the results are the nearest that there are, and may all be wrong.
	FitWeak Fit = "weak"
	// FitNone means that no tool comes near. There are then no results.
	FitNone Fit = "none"
)

// A fitModel is a logistic regression over the signs that signsOf lists. docs/internals/accuracy.md names the data
// that it was fitted on.
type fitModel struct {
	weights []float64
	// good is the least sum for FitGood, and weak for FitWeak.
	good, weak float64
}

// Examples raise the scores of right and wrong answers alike, so a tool that has some is held to a higher standard.
var (
	fitByWords   = fitModel{[]float64{1.79, 1.38, -1.4, 0.06, 1.83, 0.98, -0.43, 1.68}, 3.48, 1.2}
	fitByMeaning = fitModel{[]float64{0.74, 1.45, -0.9, 0.55, 0.49, 0.38, -0.24, 1.84, 4.55}, 3.65, 1.3}

	fitByWordsWithExamples   = fitModel{[]float64{2, 1.26, -1.94, 0.31, 3.15, 1.13, 0.19, 1.04}, 5.12, 1.8}
	fitByMeaningWithExamples = fitModel{[]float64{1.36, 0.06, -2, -0.23, 0.92, 0.31, 0.15, 0.03, 6.73}, 3.98, 0.6}
)

// fitModelAt chooses the model for the tool at a place.
func (r *search) fitModelAt(place int) fitModel {
	hasExamples := r.surface.search.view.HasExamples(place)
	switch {
	case r.text.understood && hasExamples:
		return fitByMeaningWithExamples
	case r.text.understood:
		return fitByMeaning
	case hasExamples:
		return fitByWordsWithExamples
	}
	return fitByWords
}

// nearlyAll is the share of a query at which a tool is taken to hold the whole of it.
const nearlyAll = 0.9

// fit judges the tool at a place, which is the best result.
func (r *search) fit(place int) Fit {
	if r.named[place] > 0 {
		return FitGood
	}
	e := r.text.query.Evidence(place)
	model := r.fitModelAt(place)
	signs := r.signsOf(place, e)
	sum := 0.0
	for i, weight := range model.weights {
		sum += float64(weight * signs[i])
	}
	// The regression goes by rarity, and so doubts a query whose every word is common here, even if the tool is named
	// for it.
	isNamedForIt := e.Asked > 0 && e.InName >= e.Asked
	// Examples spread a word over more tools, which makes it common too.
	holdsItAll := r.surface.search.view.HasExamples(place) && e.Asked > 0 && e.Held >= nearlyAll*e.Asked
	// It has not been fitted to a static model's cosines.
	mayFitByMeaning := r.text.cosines != nil && !r.text.understood && r.text.cosines[place] >= rank.LeastCosine
	sum = roundScore(sum)
	isLikely := sum >= model.good || isNamedForIt || holdsItAll
	sharesItsSubject := e.Held > e.Asked/4 || (e.HoldsSubject || e.InName > 0) && e.LackedNames == nil
	switch {
	case isLikely && !r.isForAnotherJob(place, e):
		return FitGood
	case isLikely, sum >= model.weak, sharesItsSubject, mayFitByMeaning:
		return FitWeak
	}
	return FitNone
}

// isForAnotherJob reports whether the tool at a place lacks the query's act, its subject or its service.
func (r *search) isForAnotherJob(place int, e rank.Evidence) bool {
	card := r.surface.cardAt(place)
	lacksAct := r.intent.exceeds(card) && !r.text.query.Holds(r.intent.command, place)
	// An encoder can see a subject in other words.
	lacksSubject := e.HasSubject && !e.HoldsSubject && r.intent.command != "" && !r.text.understood &&
		r.text.query.ChineseShare() == 0
	return lacksAct || lacksSubject || r.intent.opposes(card) || r.namesAnotherService(place, e.LackedNames)
}

// signsOf lists what speaks for or against the tool at a place. Each is scaled so that it means the same on any
// surface.
func (r *search) signsOf(place int, e rank.Evidence) []float64 {
	rare := r.surface.search.view.RareWord()
	signs := []float64{
		math.Log1p(r.text.words.at(place) / rare), math.Log1p(r.text.words.deviation / rare),
		r.text.words.rivalShare(place),
		math.Log1p(e.Held), e.Held / cmp.Or(e.Asked, 1), math.Log1p(e.InName), float64(min(len(e.LackedNames), 1)),
		e.Chatter,
	}
	if !r.text.understood {
		return signs
	}
	// Models differ in their usual cosine, so the tool's counts as a share of the way from that to 1.
	usual, _ := rank.Spread(r.text.cosines)
	return append(signs, (r.text.cosines[place]-usual)/max(1-usual, 1e-3))
}
