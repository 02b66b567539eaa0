package prose

import "slices"

// Reading is what one text says, whichever tool it stands in.
type Reading struct {
	References []Reference
	// Conceals says that the text has the first sign that Concealment needs, and MaySteer that Steering could find
	// something.
	Conceals, MaySteer bool
}

// ReadTool reads a tool's description.
func ReadTool(text string) *Reading {
	reading := newReading(text, cuesOf(text))
	reading.References = slices.Collect(references(text))
	return reading
}

// ReadParameter reads a description in a schema. It keeps only the references that could be to tools.
func ReadParameter(text string) *Reading {
	found := cuesOf(text)
	reading := newReading(text, found)
	if found.has(mayRefer) {
		for r := range references(text) {
			if r.Sort == Tool || r.Sort == Used {
				reading.References = append(reading.References, r)
			}
		}
	}
	return reading
}

func newReading(text string, found cues) *Reading {
	return &Reading{Conceals: found.has(mayConceal) && hasConcealingOrder(text), MaySteer: found.has(maySteer)}
}
