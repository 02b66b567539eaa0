package lint

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
)

// A Choice narrows one run to some rules. The zero value leaves the choice to the config.
//
// The other rules still run, since some keep quiet about what another reports. Only their findings are dropped.
type Choice struct {
	// Select, unless empty, holds the only rules to report. They run even if the config has them off.
	Select []string
	// Skip holds rules not to report, even if they are selected.
	Skip []string
}

func (c Choice) validate(rules Rules) error {
	for _, id := range c.Select {
		if rules.Lookup(id) == nil {
			return fmt.Errorf("--select: %w", suggest.Unknown("rule", id, rules.IDs()))
		}
	}
	for _, id := range c.Skip {
		if rules.Lookup(id) == nil {
			return fmt.Errorf("--ignore: %w", suggest.Unknown("rule", id, rules.IDs()))
		}
	}
	return nil
}

func (c Choice) leavesOut(rule string) bool {
	return slices.Contains(c.Skip, rule) || len(c.Select) > 0 && !slices.Contains(c.Select, rule)
}

func (c Choice) narrow(findings []*Finding) []*Finding {
	return slices.DeleteFunc(findings, func(f *Finding) bool { return c.leavesOut(f.Rule) })
}
