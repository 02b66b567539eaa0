package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// A stem is a method and the first segments of a path, in which all variables look alike.
type stem struct{ method, start string }

// stemsOf returns the stem before each segment of an operation's path.
func stemsOf(o operation) (stems []stem, segments []string) {
	segments = strings.Split(strings.Trim(o.path, "/"), "/")
	start := ""
	for _, segment := range segments {
		stems = append(stems, stem{o.method, start})
		if strings.Contains(segment, "{") {
			segment = "{}"
		}
		start += "/" + segment
	}
	return stems, segments
}

// longestPaths returns, for each stem, the most segments of a path that has it.
func longestPaths(operations []operation) map[stem]int {
	longest := map[stem]int{}
	for _, o := range operations {
		stems, segments := stemsOf(o)
		for _, s := range stems {
			longest[s] = max(longest[s], len(segments))
		}
	}
	return longest
}

// hasLongerPath reports whether slashes in a variable could make an operation's path that of another operation, chosen
// or not: "7/notes" turns /orders/{id} into /orders/{id}/notes.
func (d *description) hasLongerPath(o operation, variable string) bool {
	stems, segments := stemsOf(o)
	for i, segment := range segments {
		if slices.Contains(rest.Variables(segment), variable) && d.longest[stems[i]] > len(segments) {
			return true
		}
	}
	return false
}

// takesSlashes reports whether the description says that a variable of the path may have slashes.
func takesSlashes(o operation, a argument) bool {
	isMarked := !strings.Contains(o.path, "{"+a.name+"}")
	example := cmp.Or(a.parameter.Get("example"), a.parameter.Get("schema", "example")).Str()
	return isMarked || strings.Contains(example, "/") ||
		a.parameter.Get("allowReserved").IsTrue() || a.parameter.Get("x-multi-segment").IsTrue()
}
