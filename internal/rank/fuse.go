package rank

import "slices"

const (
	// meaningShare is the cosine's part in a fused score.
	meaningShare = 0.5
	// weakWords is about the score of one good word. The best match by words has half of its part at this
	// score, so that a stray word does not outvote the meaning merely by being the only match.
	weakWords = 10
	// leastCosine is the least that makes a match of a tool that shares no word with the query.
	leastCosine = 0.25
	fusedScale  = 100.0
)

// Fuse returns one score, from 0 to 100, for each pair of a score by words and a cosine.
// Fusing scores keeps the gaps between tools, which fusing ranks would lose.
func Fuse(byWords, cosines []float64) []float64 {
	fused := make([]float64, len(byWords))
	if len(fused) == 0 {
		return fused
	}
	perWordPoint := (1 - meaningShare) / (slices.Max(byWords) + weakWords)
	for i, cosine := range cosines {
		if byWords[i] > 0 || cosine >= leastCosine {
			fused[i] = fusedScale * (float64(perWordPoint*byWords[i]) + float64(meaningShare*max(cosine, 0)))
		}
	}
	return fused
}
