package locate

import (
	"regexp"
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

var (
	loopOpening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bfor\b[\w\s,(\[{]*$`) })
	loopTarget  = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile(`^[\w\s,)\]}]*?(\b(in|of)\b|:?=\s*range\b)`) },
	)
	assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*\+?=[^=>]`) })
)

// varies reports whether a name is a variable that a loop or an assignment gives further values.
func (c *Code) varies(name *syntax.Node) bool {
	variable := c.definer(name)
	if !name.Is(syntax.Name) || !variable.Is(syntax.Binding) {
		return false
	}
	const nearby = 80
	return slices.ContainsFunc(c.usesOf(variable), func(use *syntax.Node) bool {
		text := use.File.Text
		before, after := text[max(use.Start-nearby, 0):use.Start], text[use.End:min(use.End+nearby, len(text))]
		return assignment().MatchString(after) || loopTarget().MatchString(after) && loopOpening().MatchString(before)
	})
}
