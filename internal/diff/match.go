package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A match is one tool before and after. One of the two is nil for a tool that was added or removed.
type match struct{ old, now *tool }

const (
	// Tools are compared with each other only within groups this small, which keeps the search for renamings linear.
	mostCandidates = 12
	// leastLikeness is the share of their words that two tools have in common if one is the other renamed.
	leastLikeness = 0.6
)

// matchTools pairs tools by ID, and then those that were apparently renamed.
func matchTools(lost, gained []*tool) []match {
	var matches []match
	byContent := func(t *tool) string { return t.ID + t.hash }
	byID := func(t *tool) string { return t.ID }
	for _, key := range []func(*tool) string{byContent, byID} {
		var pairs [][2]*tool
		pairs, lost, gained = pairOff(lost, gained, key, key)
		for _, both := range pairs {
			matches = append(matches, match{both[0], both[1]})
		}
	}
	taken := map[*tool]bool{}
	for _, sign := range renamingSigns() {
		if len(lost) == 0 || len(gained) == 0 {
			break
		}
		for _, m := range sign.matches(lost, gained) {
			matches, taken[m.old], taken[m.now] = append(matches, m), true, true
		}
		isTaken := func(t *tool) bool { return taken[t] }
		lost, gained = slices.DeleteFunc(lost, isTaken), slices.DeleteFunc(gained, isTaken)
	}
	for _, t := range lost {
		matches = append(matches, match{old: t})
	}
	for _, t := range gained {
		matches = append(matches, match{now: t})
	}
	return matches
}

// A sign is something that a tool keeps through a renaming. The key is "" for a tool that does not show it.
type sign struct {
	key func(*tool) string
	// sure says that two tools that alone share the key are one, however their other words differ.
	sure bool
}

func renamingSigns() []sign {
	onServer := func(t *tool, key string) string {
		if key == "" {
			return ""
		}
		return t.Server.Name + "/" + key
	}
	return []sign{
		// Moved to another server.
		{func(t *tool) string { return t.hash }, true},
		{func(t *tool) string { return onServer(t, strings.Join(slices.Sorted(words.All(t.Name)), " ")) }, true},
		{func(t *tool) string { return onServer(t, term.Unwrap(t.Description)) }, true},
		{func(t *tool) string { return onServer(t, t.Title) }, true},
		{func(t *tool) string { return t.Name }, false},
		{func(t *tool) string { return onServer(t, "("+strings.Join(t.parameterNames(), ",")) }, false},
		{func(t *tool) string { return t.Server.Name }, false},
	}
}

func (s sign) matches(lost, gained []*tool) []match {
	groups := map[string]*[2][]*tool{}
	for side, tools := range [][]*tool{lost, gained} {
		for _, t := range tools {
			key := s.key(t)
			if groups[key] == nil {
				groups[key] = new([2][]*tool)
			}
			groups[key][side] = append(groups[key][side], t)
		}
	}
	delete(groups, "")
	var matches []match
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		old, now := groups[key][0], groups[key][1]
		switch {
		case s.sure && len(old) == 1 && len(now) == 1:
			matches = append(matches, match{old[0], now[0]})
		case len(old) > 0 && len(now) > 0 && len(old)*len(now) <= mostCandidates*mostCandidates:
			matches = append(matches, mostAlike(old, now)...)
		}
	}
	return matches
}

// mostAlike pairs the tools that are each other's one best likeness.
func mostAlike(lost, gained []*tool) []match {
	type best struct {
		likeness float64
		tool     *tool
	}
	terms, danger := map[*tool]map[string]bool{}, map[*tool]int{}
	for _, t := range slices.Concat(lost, gained) {
		terms[t], danger[t] = t.terms(), t.apparentEffect().Danger()
	}
	bests := map[*tool]best{}
	offer := func(to, candidate *tool, likeness float64) {
		if likeness > bests[to].likeness {
			bests[to] = best{likeness, candidate}
		} else if likeness == bests[to].likeness {
			bests[to] = best{likeness: likeness}
		}
	}
	for _, old := range lost {
		for _, now := range gained {
			// get_order and delete_order share nearly every word.
			if likeness := overlap(terms[old], terms[now]); likeness >= leastLikeness && danger[old] == danger[now] {
				offer(old, now, likeness)
				offer(now, old, likeness)
			}
		}
	}
	var matches []match
	for _, old := range lost {
		if now := bests[old].tool; now != nil && bests[now].tool == old {
			matches = append(matches, match{old, now})
		}
	}
	return matches
}

func overlap(a, b map[string]bool) float64 {
	shared := 0
	for term := range a {
		if b[term] {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}

func (t *tool) parameterNames() []string {
	var names []string
	for _, parameter := range t.Parameters() {
		names = append(names, parameter.Key)
	}
	slices.Sort(names)
	return names
}

func (t *tool) terms() map[string]bool {
	terms := map[string]bool{}
	for term := range words.AllTerms(t.Name + " " + t.Description) {
		terms[term] = true
	}
	// The name's words count twice, as siblings often differ in little else.
	for term := range words.AllTerms(t.Name) {
		terms["/"+term] = true
	}
	for _, name := range t.parameterNames() {
		terms["("+name] = true
	}
	return terms
}
