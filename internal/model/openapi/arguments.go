package openapi

import (
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// longestArgument is the longest name of a parameter that every provider takes.
const longestArgument = 64

// comparisons keeps apart parameters such as created< and created>.
var comparisons = strings.NewReplacer("<=", "_lte_", ">=", "_gte_", "!=", "_not_", "<", "_lt_", ">", "_gt_")

func isUnportable(r rune) bool {
	isAlphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	return !isAlphanumeric && r != '_' && r != '-' && r != '.'
}

// portable returns a name that every provider takes: the name itself if possible, and filter_status for filter[status].
func portable(name string) string {
	if name != "" && len(name) <= longestArgument && !strings.ContainsFunc(name, isUnportable) {
		return name
	}
	isGap := func(r rune) bool { return isUnportable(r) || r == '_' }
	spelled := strings.Join(strings.FieldsFunc(comparisons.Replace(name), isGap), "_")
	if spelled == "" {
		return "parameter"
	}
	// The end of a long name is the part that tells it from its neighbours.
	return spelled[max(len(spelled)-longestArgument, 0):]
}

// keysOf gives each argument its name in the tool. Where names clash, all but a part of the body also say where they
// go, as in id__path. A name that had to be respelled is numbered if another argument has that spelling.
func keysOf(arguments []argument) []string {
	uses := map[string]int{}
	for _, a := range arguments {
		uses[a.name]++
	}
	keys := make([]string, len(arguments))
	taken := map[string]bool{}
	for i, a := range arguments {
		base, suffix := portable(a.name), ""
		if isOfBody := a.in == rest.InBody || a.in == rest.AsBody; uses[a.name] > 1 && !isOfBody {
			suffix = "__" + a.in
		}
		for number := 1; ; number++ {
			ending := suffix
			if number > 1 {
				ending += "_" + strconv.Itoa(number)
			}
			keys[i] = base[:min(len(base), longestArgument-len(ending))] + ending
			isAnothers := keys[i] != a.name && uses[keys[i]] > 0
			if !taken[keys[i]] && !isAnothers {
				break
			}
		}
		taken[keys[i]] = true
	}
	return keys
}
