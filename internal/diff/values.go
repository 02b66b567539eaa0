package diff

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func (c *comparer) values(p pair, before, after map[string]value) {
	admitted := func(values map[string]value, types typeSet) []string {
		return slices.DeleteFunc(
			slices.Sorted(maps.Keys(values)),
			func(text string) bool { return !types.has(values[text].types) },
		)
	}
	old, now := admitted(before, p.old.types), admitted(after, p.now.types)
	lost, gained := without(old, now), without(now, old)
	switch {
	case before == nil && after == nil:
	case before == nil && isEveryBoolean(p.old.types, now), after == nil && isEveryBoolean(p.now.types, old):
	case before == nil:
		c.report(p, "enum-introduced", "is now limited to %s", listed(now))
	case after == nil:
		c.report(p, "enum-lifted", "is no longer limited to %s", listed(old))
	case len(old) == 1 && len(now) == 1 && len(lost) == 1:
		was, is := listedApart(old, now)
		c.report(p, "const-changed", "was always %s and is now always %s", was, is)
	default:
		if len(lost) > 0 {
			c.report(p, "enum-value-removed", "may no longer be %s", listed(lost))
		}
		if len(gained) > 0 {
			c.report(p, "enum-value-added", "may now be %s", listed(gained))
		}
		for _, text := range without(old, lost) {
			c.notes(p, before[text].notes, after[text].notes)
		}
	}
}

func isEveryBoolean(types typeSet, values []string) bool {
	return types&^typeNull == typeBoolean && slices.Equal(values, []string{"false", "true"})
}

// listsOnly reports whether the constraints list their values, and each one of the given types passes a test.
// A limit that they all pass takes nothing from them.
func (c *constraints) listsOnly(types typeSet, passes func(*document.Node) bool) bool {
	for _, one := range c.values {
		if types.has(one.types) && !passes(one.node) {
			return false
		}
	}
	return c.values != nil
}

func (c *constraints) listsOnlyWithin(name string, b bound) bool {
	return c.listsOnly(appliesTo(name, ""), func(node *document.Node) bool {
		size, isNumber := node.Float()
		if node.Is(document.String) {
			size = float64(utf8.RuneCountInString(node.Str()))
		} else if !isNumber {
			return false
		}
		if strings.HasPrefix(name, "max") {
			size = -size
		}
		return compareBounds(bound{limit: size}, b) >= 0
	})
}

// alreadyMeets reports whether a rule adds nothing to the constraints on values of the given types.
func (c *constraints) alreadyMeets(r rule, types typeSet) bool {
	if r == (rule{"multipleOf", "1"}) {
		return !types.has(typeFraction)
	}
	if r.keyword != "pattern" || c.values == nil {
		return false
	}
	// Go's patterns take linear time. One that they cannot express is taken to limit the values.
	source, err := strconv.Unquote(r.text)
	if err != nil {
		return false
	}
	pattern, err := regexp.Compile(source)
	return err == nil &&
		c.listsOnly(typeString, func(node *document.Node) bool { return pattern.MatchString(node.Str()) })
}
