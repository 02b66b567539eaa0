package index

import (
	"iter"
	"math"
)

// Usage is how one tool has fared, over whatever calls the runtime thinks relevant.
type Usage struct {
	Calls int `json:"calls"`
	// Failures counts those of the calls that failed.
	Failures int `json:"failures,omitzero"`
}

// Signal is something besides its text that moved a tool's score.
type Signal struct {
	// Name is "intent", "deprecated", "version" or "history".
	Name string `json:"name"`
	// Factor is what the score was multiplied by.
	Factor float64 `json:"factor"`
	// Reason says why, for people.
	Reason string `json:"reason"`
}

const (
	deprecatedFactor = 0.5
	supersededFactor = 0.8
	// historyReach is the most that history adds to a score or takes from it, as a share.
	historyReach = 0.25
	// historyHalfway is the number of calls at which history has half of that effect.
	historyHalfway = 5
)

// signals yields what moves the score of the tool at place.
func (r *search) signals(place int) iter.Seq[Signal] {
	return func(yield func(Signal) bool) {
		card := r.surface.cardAt(place)
		for _, signal := range [...]Signal{
			r.intent.signal(card),
			deprecationSignal(card),
			versionSignal(r.surface.search.successors[place]),
			r.options.History[card.ID].signal(),
		} {
			if signal.Name != "" && !yield(signal) {
				return
			}
		}
	}
}

// largestBoost bounds the product of any tool's signals. Only history raises a score.
func (r *search) largestBoost() float64 {
	if len(r.options.History) == 0 {
		return 1
	}
	return 1 + historyReach
}

func deprecationSignal(card *Card) Signal {
	if card.Deprecated == "" {
		return Signal{}
	}
	return Signal{"deprecated", deprecatedFactor, card.Deprecated}
}

func versionSignal(successor string) Signal {
	if successor == "" {
		return Signal{}
	}
	return Signal{"version", supersededFactor, successor + " is newer"}
}

func (u Usage) signal() Signal {
	if u.Calls <= 0 {
		return Signal{}
	}
	calls, failures := float64(u.Calls), float64(min(max(u.Failures, 0), u.Calls))
	balance := (calls - 2*failures) / (calls + historyHalfway)
	factor := math.Round(1000*(1+historyReach*balance)) / 1000
	switch {
	case factor > 1:
		return Signal{"history", factor, "most of its calls succeeded"}
	case factor < 1:
		return Signal{"history", factor, "most of its calls failed"}
	}
	return Signal{}
}
