package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// TokenOptions says how to count, and what may be spent.
type TokenOptions struct {
	tokencount.Options
	// Limits replace those of the config's budgets that they name.
	Limits tokencount.Budgets
	// Caller, if not nil, narrows the tools to those that a runtime would give it.
	Caller *index.Caller
	// NoBudgets leaves all limits unchecked.
	NoBudgets bool

	// usual is the model of a bundle's cards. It applies where none is chosen, before the config's token_model.
	usual tokencount.Model
}

// Tokens prices a catalog, and checks it against the budgets.
func (p *Project) Tokens(c *catalog.Catalog, options TokenOptions) (*tokencount.Audit, error) {
	if options.Caller != nil {
		return p.callerTokens(c, options)
	}
	return p.audit(c, options)
}

func (p *Project) audit(c *catalog.Catalog, options TokenOptions) (_ *tokencount.Audit, err error) {
	if !options.NoBudgets {
		options.Budgets, err = p.budgets(c, options)
		if err != nil {
			return nil, err
		}
	}
	options.Model = cmp.Or(options.Model, options.usual, p.Config.TokenModel)
	p.Step("counting " + term.Count(len(c.Tools), "tool"))
	audit := tokencount.Run(c, options.Options)
	return audit, c.Err()
}

// budgets returns the given limits, and those of the config that none of them replaces.
// They stay apart because the given model must not change what the config's limits mean.
func (p *Project) budgets(c *catalog.Catalog, options TokenOptions) ([]tokencount.Budgets, error) {
	flagged, configured := options.Limits, p.Config.Budgets
	flagged.Model = cmp.Or(options.Model, configured.Model, options.usual)
	if flagged.Tool > 0 {
		configured.Tool = 0
	}
	if flagged.Server > 0 {
		configured.Server = 0
	}
	if flagged.Total > 0 {
		configured.Total = 0
	}
	var routesErr, lazyErr error
	configured.Routes, routesErr = withoutRoutes(configured.Routes, flagged.Routes, c, "--max-route")
	configured.Lazy, lazyErr = withoutRoutes(configured.Lazy, flagged.Lazy, c, "--max-lazy")
	return []tokencount.Budgets{flagged, configured}, cmp.Or(routesErr, lazyErr)
}

// withoutRoutes returns the configured limits less those that a flag replaces, which must be for routes that can be
// priced.
func withoutRoutes(configured, flagged map[string]int, c *catalog.Catalog, flag string) (map[string]int, error) {
	configured = maps.Clone(configured)
	for _, route := range slices.Sorted(maps.Keys(flagged)) {
		if _, known := c.Routes[route]; !known {
			return nil, fmt.Errorf("%s: %w", flag, suggest.Unknown("route", route, slices.Sorted(maps.Keys(c.Routes))))
		}
		if !c.HasWholeRoute(route) {
			return nil, fmt.Errorf("%s: %s has tools on servers that were left out", flag, route)
		}
		delete(configured, route)
	}
	return configured, nil
}
