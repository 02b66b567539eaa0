package diff

import (
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

// pairOff pairs old and new items that have the same key, in order, and returns the rest. The key "" pairs with
// nothing.
func pairOff[T any](before, after []T, oldKey, newKey func(T) string) (pairs [][2]T, lost, gained []T) {
	if len(before) == 0 || len(after) == 0 {
		return nil, before, after
	}
	waiting := make(map[string][]int, len(after))
	for i, item := range after {
		if key := newKey(item); key != "" {
			waiting[key] = append(waiting[key], i)
		}
	}
	taken := make([]bool, len(after))
	for _, item := range before {
		key := oldKey(item)
		queue := waiting[key]
		if len(queue) > 0 {
			pairs, taken[queue[0]], waiting[key] = append(pairs, [2]T{item, after[queue[0]]}), true, queue[1:]
		} else {
			lost = append(lost, item)
		}
	}
	for i, item := range after {
		if !taken[i] {
			gained = append(gained, item)
		}
	}
	return pairs, lost, gained
}

// pairAll is pairOff, and then pairs the rest in order.
func pairAll[T any](before, after []T, oldKey, newKey func(T) string) (pairs [][2]T, lost, gained []T) {
	pairs, lost, gained = pairOff(before, after, oldKey, newKey)
	for len(lost) > 0 && len(gained) > 0 {
		pairs, lost, gained = append(pairs, [2]T{lost[0], gained[0]}), lost[1:], gained[1:]
	}
	return pairs, lost, gained
}

// keysOfBoth returns the keys of two maps, sorted and each once.
func keysOfBoth[A, B any](a map[string]A, b map[string]B) []string {
	return asSet(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))
}

// asSet returns the items, sorted and each once.
func asSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// without returns the items of one list that another lacks, sorted and each once.
func without(items, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(asSet(items), func(item string) bool {
		_, found := slices.BinarySearch(others, item)
		return found
	})
}

func listed(items []string) string {
	items = slices.Clone(items)
	for i := range items[:min(len(items), mostListed)] {
		items[i] = term.Cut(items[i], longestValue)
	}
	return term.List(items, mostListed)
}
