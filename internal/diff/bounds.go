package diff

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A bound is a lower limit. An upper one is kept negated, so that greater always means tighter.
type bound struct {
	limit     float64
	exclusive bool
}

// Generators write JavaScript's largest exact integer as the limit of every integer, which limits nobody.
const maxSafeInteger = 1<<53 - 1

// boundName returns the name that a keyword's bound is kept under, or "" if it is no bound.
func boundName(keyword string) (name string, exclusive bool) {
	switch keyword {
	case "exclusiveMinimum":
		return "minimum", true
	case "exclusiveMaximum":
		return "maximum", true
	case "minimum",
		"maximum",
		"minLength",
		"maxLength",
		"minItems",
		"maxItems",
		"minProperties",
		"maxProperties",
		"minContains",
		"maxContains":
		return keyword, false
	}
	return "", false
}

func (c *constraints) addBound(keyword *document.Node) {
	name, exclusive := boundName(keyword.Key)
	if keyword.IsTrue() {
		// Draft 4 says this of the plain bound beside it.
		keyword = keyword.Parent().Get(name)
	}
	limit, ok := keyword.Float()
	if strings.HasPrefix(name, "max") {
		limit = 0 - limit
	}
	vacuous := limit <= -maxSafeInteger ||
		limit <= 0 && (name == "minLength" || name == "minItems" || name == "minProperties")
	written := bound{limit, exclusive}
	known, found := c.bounds[name]
	switch {
	case !ok:
	case vacuous:
		if c.idleBounds == nil {
			c.idleBounds = map[string]bound{}
		}
		c.idleBounds[name] = written
	case !found || compareBounds(written, known) > 0:
		c.bounds[name] = written
	}
}

func compareBounds(a, b bound) int {
	if a.limit != b.limit || a.exclusive == b.exclusive {
		return cmp.Compare(a.limit, b.limit)
	}
	if a.exclusive {
		return 1
	}
	return -1
}

// forIntegers gives "over 0" and "1 or more" one spelling.
func (b bound) forIntegers() bound {
	if b.exclusive {
		return bound{limit: math.Floor(b.limit) + 1}
	}
	// Adding zero turns -0 into 0.
	return bound{limit: math.Ceil(b.limit) + 0}
}

func (b bound) describe(name string) string {
	if strings.HasPrefix(name, "max") {
		b.limit = 0 - b.limit
	}
	if b.exclusive {
		name = "exclusiveM" + name[1:]
	}
	if math.Abs(b.limit) > maxSafeInteger {
		return name + " " + strconv.FormatFloat(b.limit, 'g', -1, 64)
	}
	return name + " " + strconv.FormatFloat(b.limit, 'f', -1, 64)
}

func (c *constraints) bound(name string) (bound, bool) {
	b, found := c.bounds[name]
	if !found && name == "minContains" {
		return bound{limit: 1}, true
	}
	return b, found
}

func (c *comparer) bounds(p pair, before, after *constraints, types typeSet) {
	for _, name := range keysOfBoth(before.bounds, after.bounds) {
		old, had := before.bound(name)
		now, has := after.bound(name)
		order := compareBounds(now, old)
		if !types.has(typeFraction) {
			order = compareBounds(now.forIntegers(), old.forIntegers())
		}
		tightened := has && (!had || order > 0)
		relaxed := had && (!has || order < 0)
		oldIdle, wasIdle := before.idleBounds[name]
		nowIdle, isIdle := after.idleBounds[name]
		switch {
		case appliesTo(name, "")&types == 0:
		case tightened && before.listsOnlyWithin(name, now), relaxed && after.listsOnlyWithin(name, old):
		case !had && wasIdle:
			c.report(p, "bound-tightened", "had %s and now has %s", oldIdle.describe(name), now.describe(name))
		case !has && isIdle:
			c.report(p, "bound-relaxed", "had %s and now has %s", old.describe(name), nowIdle.describe(name))
		case !had:
			c.report(p, "bound-tightened", "now has %s", now.describe(name))
		case !has:
			c.report(p, "bound-relaxed", "no longer has %s", old.describe(name))
		case order > 0:
			c.report(p, "bound-tightened", "had %s and now has %s", old.describe(name), now.describe(name))
		case order < 0:
			c.report(p, "bound-relaxed", "had %s and now has %s", old.describe(name), now.describe(name))
		}
	}
}

// stepEdit judges a change of multipleOf.
func stepEdit(before, after string) string {
	old, _ := strconv.ParseFloat(before, 64)
	now, _ := strconv.ParseFloat(after, 64)
	isWhole := func(ratio float64) bool { return ratio >= 1 && math.Abs(ratio-math.Round(ratio)) < 1e-9 }
	switch {
	case isWhole(now / old):
		return "bound-tightened"
	case isWhole(old / now):
		return "bound-relaxed"
	}
	return "bound-changed"
}
