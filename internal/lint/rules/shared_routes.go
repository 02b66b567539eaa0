package rules

import (
	"maps"
	"math/big"
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var routeNames = &lint.PerRun[[]string]{Compute: func(p *lint.Pass) []string {
	return slices.Sorted(maps.Keys(p.Catalog.Routes))
}}

// routesOf has a bit for each of routeNames that admits the tool.
var routesOf = &lint.Fact[*big.Int]{Compute: func(p *lint.Pass, t *catalog.Tool) *big.Int {
	routes := new(big.Int)
	for i, name := range routeNames.Of(p) {
		if p.Catalog.Routes[name].Admits(t.ID) {
			routes.SetBit(routes, i, 1)
		}
	}
	return routes
}}

// canBeOfferedTogether reports whether a model can be offered both tools. Without routes, it can be offered any two.
func canBeOfferedTogether(p *lint.Pass, a, b *catalog.Tool) bool {
	if a.Server.IsOtherModeOf(b.Server) {
		return false
	}
	return len(p.Catalog.Routes) == 0 || new(big.Int).And(routesOf.Of(p, a), routesOf.Of(p, b)).Sign() != 0
}

// An offer is two or more tools that a model can be offered together.
type offer struct {
	tools []*catalog.Tool
	// route is empty if the catalog has none.
	route string
}

// where is the end of a message about the offer.
func (m offer) where() string {
	if m.route == "" {
		return ""
	}
	return " on the route " + quoteCut(m.route)
}

// offeredTogether splits a group by route, the largest part first. A part is left out if earlier ones hold all of its
// tools, so that routes which overlap do not multiply the findings.
func offeredTogether(p *lint.Pass, group []*catalog.Tool) []offer {
	if len(p.Catalog.Routes) == 0 {
		group = catalog.LargestModes(group)
		if len(group) < 2 {
			return nil
		}
		return []offer{{tools: group}}
	}
	var all []offer
	for i, route := range routeNames.Of(p) {
		m := offer{route: route}
		for _, t := range group {
			if routesOf.Of(p, t).Bit(i) == 1 {
				m.tools = append(m.tools, t)
			}
		}
		m.tools = catalog.LargestModes(m.tools)
		if len(m.tools) > 1 {
			all = append(all, m)
		}
	}
	slices.SortStableFunc(all, func(a, b offer) int { return len(b.tools) - len(a.tools) })
	reported := map[*catalog.Tool]bool{}
	return slices.DeleteFunc(all, func(m offer) bool {
		before := len(reported)
		for _, t := range m.tools {
			reported[t] = true
		}
		return len(reported) == before
	})
}
