// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"
)

// A message lists the choices only if they are this few.
const mostListed = 16

// Unknown reports that given is not a known kind of thing, with the nearest choice or else all of them.
func Unknown(kind, given string, choices []string) error {
	if nearest, ok := Nearest(given, choices); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, given, nearest)
	}
	if len(choices) == 0 || len(choices) > mostListed {
		return fmt.Errorf("unknown %s %q", kind, given)
	}
	return fmt.Errorf("unknown %s %q; choose from %s",
		kind, given, strings.Join(slices.Sorted(slices.Values(choices)), ", "))
}

// Nearest returns the choice within a few slips of given, ignoring case. Of equals it prefers
// one that starts as given does, since people seldom mistype the first letter, and then the first in sort order.
func Nearest(given string, choices []string) (nearest string, found bool) {
	typed := []rune(strings.ToLower(given))
	slips := min(max(len(typed)/3, 1), 3)
	best := 2*slips + 1
	for _, choice := range choices {
		meant := []rune(strings.ToLower(choice))
		if max(len(meant)-len(typed), len(typed)-len(meant)) > slips {
			continue
		}
		cost := 2 * distance(typed, meant)
		if len(typed) == 0 || len(meant) == 0 || typed[0] != meant[0] {
			cost++
		}
		if cost < best || cost == best && (!found || choice < nearest) {
			best, nearest, found = cost, choice, true
		}
	}
	return nearest, found
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	older := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(previous[j], row[j-1], previous[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = previous[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
