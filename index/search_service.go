package index

import (
	"math"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/engine/rank"
)

// serviceShare is how much of the mean of its service's three best scores a matching tool gains. A request is usually
// for one service, and several tools that match show which.
const serviceShare = 0.3

// serviceOf is the tool's server and, where a gateway has joined several as in "mail.send", the part before the dot.
func serviceOf(card *Card) string {
	server := card.Server()
	dot := strings.IndexByte(card.ID[len(server):], '.')
	if dot > 0 {
		return card.ID[:len(server)+dot]
	}
	return server
}

// findServices returns the place after the last tool of each service. Sorting by ID keeps them together.
func (s *Surface) findServices() (ends []int) {
	for place := range s.positions {
		if place+1 == len(s.positions) || serviceOf(s.cardAt(place)) != serviceOf(s.cardAt(place+1)) {
			ends = append(ends, place+1)
		}
	}
	return ends
}

// wordScores is how well each tool's words match a query.
type wordScores struct {
	// own is each tool's score by place, before what it gains from its service.
	own []float64
	// ends holds the place after each service's last tool.
	ends []int
	// bests holds the highest score in each service, and gains what each of its tools that matches gains.
	bests, gains []float64
	// leader is the service with the highest of bests.
	leader int
	// deviation is the standard deviation of own, which says how well tools match by chance.
	deviation float64
}

// newWordScores learns all that is needed of the scores in one pass, since a search of many tools is mostly such
// passes.
func newWordScores(query *rank.Query, ends []int) wordScores {
	w := wordScores{own: query.Scores(), ends: ends, bests: query.Zeros(len(ends)), gains: query.Zeros(len(ends))}
	var sum, squares float64
	for service := range ends {
		_, scores := w.of(service)
		// The bits of numbers that are not negative are in the same order, and comparing those takes no branch.
		var firstBits, secondBits, thirdBits uint64
		for _, score := range scores {
			sum += score
			squares += float64(score * score)
			bits := math.Float64bits(score)
			thirdBits = max(thirdBits, min(bits, secondBits))
			secondBits = max(secondBits, min(bits, firstBits))
			firstBits = max(firstBits, bits)
		}
		first := math.Float64frombits(firstBits)
		second := math.Float64frombits(secondBits)
		third := math.Float64frombits(thirdBits)
		w.bests[service] = first
		if first > w.bests[w.leader] {
			w.leader = service
		}
		if len(ends) > 1 {
			// A small service has no third tool to show.
			w.gains[service] = serviceShare * (first + second + third) / float64(min(len(scores), 3))
		}
	}
	w.deviation = rank.Deviation(sum, squares, len(w.own))
	return w
}

// of returns the place of a service's first tool, and its tools' own scores.
func (w *wordScores) of(service int) (start int, scores []float64) {
	if service > 0 {
		start = w.ends[service-1]
	}
	return start, w.own[start:w.ends[service]]
}

func (w *wordScores) serviceAt(place int) int {
	service, _ := slices.BinarySearch(w.ends, place+1)
	return service
}

// at returns the score of the tool at a place, with what it gains from its service.
func (w *wordScores) at(place int) float64 {
	if w.own[place] == 0 {
		return 0
	}
	return w.own[place] + w.gains[w.serviceAt(place)]
}

// eachAbove visits the tools for which at gives more than a cutoff, which the visits may raise.
func (w *wordScores) eachAbove(cutoff *float64, visit func(place int, score float64)) {
	for i := range w.gains {
		// Starting at the best service raises the cutoff soonest.
		service := w.leader + i
		if service >= len(w.gains) {
			service -= len(w.gains)
		}
		gain := w.gains[service]
		if w.bests[service]+gain <= *cutoff {
			continue
		}
		start, scores := w.of(service)
		for i, own := range scores {
			if own+gain > *cutoff && own > 0 {
				visit(start+i, own+gain)
			}
		}
	}
}

// highest returns the greatest result of at.
func (w *wordScores) highest() float64 {
	highest := 0.0
	for service, gain := range w.gains {
		highest = max(highest, w.bests[service]+gain)
	}
	return highest
}

// rivalShare is the best score in any other service, as a share of that of the tool at a place, up to 1.
func (w *wordScores) rivalShare(place int) float64 {
	own, rival := w.serviceAt(place), 0.0
	for service, best := range w.bests {
		if service != own {
			rival = max(rival, best)
		}
	}
	return min(rival/max(w.own[place], scoreStep), 1)
}
