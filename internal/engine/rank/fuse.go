package rank

import (
	"math"
	"slices"
)

const (
	// staticShare is the cosine's part in a score fused with a static model.
	staticShare = 0.5
	// goodWord, times the rarity of a word that one tool holds, is about the score of such a word in a name.
	goodWord = 2
	// LeastCosine is the least that makes a match, by a static model, of a tool that shares no word with the query.
	LeastCosine = 0.25
	// leastDeviation, times the rarity of a word that one tool holds, is added to the deviation of the scores by words.
	leastDeviation = 0.1
	fusedScale     = 100.0
)

// FuseStatic returns one score, from 0 to 100, for each pair of a score by words and a static model's cosine.
// Fusing scores keeps the gaps between tools, which fusing ranks would lose.
func FuseStatic(byWords, cosines []float64) []float64 {
	fused := make([]float64, len(byWords))
	if len(fused) == 0 {
		return fused
	}
	// The best match by words gets half of its part at the score of one good word, so that a stray word
	// does not outvote the meaning merely by being the only match.
	perWordPoint := (1 - staticShare) / (slices.Max(byWords) + goodWord*rarity(1, len(byWords)))
	for i, cosine := range cosines {
		if byWords[i] > 0 || cosine >= LeastCosine {
			fused[i] = fusedScale * (float64(perWordPoint*byWords[i]) + float64(staticShare*max(cosine, 0)))
		}
	}
	return fused
}

// Spread returns the mean of some scores, and their standard deviation.
func Spread(scores []float64) (mean, deviation float64) {
	var sum, squares float64
	for _, score := range scores {
		sum += score
		squares += float64(score * score)
	}
	return sum / float64(max(len(scores), 1)), Deviation(sum, squares, len(scores))
}

// Deviation returns the standard deviation of some scores from their sum and the sum of their squares.
func Deviation(sum, squares float64, count int) float64 {
	mean := sum / float64(max(count, 1))
	return math.Sqrt(max(squares/float64(max(count, 1))-float64(mean*mean), 0))
}

// Fuse is FuseStatic for a sentence encoder, whose cosines have the given share. Each model has its own range of
// cosines, so both kinds of score count in standard deviations among the visible tools.
func Fuse(byWords, cosines []float64, share float64) []float64 {
	fused := make([]float64, len(byWords))
	if len(fused) == 0 {
		return fused
	}
	mean, deviation := Spread(cosines)
	_, wordDeviation := Spread(byWords)
	// As in FuseStatic, a stray word must not stand out merely by being the only match.
	perWordPoint := (1 - share) / (wordDeviation + float64(leastDeviation*rarity(1, len(byWords))))
	perCosine := share / max(deviation, 1e-3)
	for i, cosine := range cosines {
		// Counting from one deviation below the mean lets a signal, which multiplies the score, act on every tool that
		// may be found.
		byMeaning := float64(perCosine * max(cosine-mean+deviation, 0))
		if byWords[i] > 0 || cosine > mean {
			fused[i] = 10 * (float64(perWordPoint*byWords[i]) + byMeaning)
		}
	}
	return fused
}
