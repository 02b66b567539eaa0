// Package rules holds every lint rule, each a value in a file of its own. The files shared_*.go hold the work that they
// share.
package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
)

var registry = lint.Rules{lint.UnusedIgnore}

//nolint:unparam // The result lets a rule's file call this in a declaration.
func register(rule *lint.Rule) *lint.Rule {
	registry = append(registry, rule)
	return rule
}

// All returns every rule.
func All() lint.Rules {
	return slices.SortedFunc(slices.Values(registry), func(a, b *lint.Rule) int { return strings.Compare(a.ID, b.ID) })
}
