package locate

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// isSole reports whether an expression leads to its value only through names that nothing else uses,
// so that editing the value changes nothing else.
func (c *Code) isSole(n *syntax.Node) bool {
	c.parseAll()
	for range mostHops {
		n = unwrap(n)
		definer := c.definer(n)
		if !definer.Is(syntax.Binding, syntax.Pair) || definer.Value == nil {
			return true
		}
		isOther := func(use *syntax.Node) bool { return use != n }
		if n.Word() != definer.Word() || definer.Is(syntax.Pair) || slices.ContainsFunc(c.usesOf(definer), isOther) {
			return false
		}
		n = definer.Value
	}
	return false
}
