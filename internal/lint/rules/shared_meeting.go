package rules

import (
	"maps"
	"math/big"
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var routeNames = &lint.PerRun[[]string]{Compute: func(p *lint.Pass) []string { return slices.Sorted(maps.Keys(p.Catalog.Routes)) }}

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

// canMeet reports whether a model can be offered both tools. Without routes, it can be offered any two.
func canMeet(p *lint.Pass, a, b *catalog.Tool) bool {
	return len(p.Catalog.Routes) == 0 || new(big.Int).And(routesOf.Of(p, a), routesOf.Of(p, b)).Sign() != 0
}

// A meeting is two or more tools that a model can be offered together.
type meeting struct {
	tools []*catalog.Tool
	// route is empty if the catalog has none.
	route string
}

// where is the end of a message about the meeting.
func (m meeting) where() string {
	if m.route == "" {
		return ""
	}
	return " on the route " + quoteCut(m.route)
}

// meetings splits a group by route, the largest part first. A part is left out if earlier ones hold all of its tools,
// so that routes which overlap do not multiply the findings.
func meetings(p *lint.Pass, group []*catalog.Tool) []meeting {
	if len(p.Catalog.Routes) == 0 {
		return []meeting{{tools: group}}
	}
	var all []meeting
	for i, route := range routeNames.Of(p) {
		m := meeting{route: route}
		for _, t := range group {
			if routesOf.Of(p, t).Bit(i) == 1 {
				m.tools = append(m.tools, t)
			}
		}
		if len(m.tools) > 1 {
			all = append(all, m)
		}
	}
	slices.SortStableFunc(all, func(a, b meeting) int { return len(b.tools) - len(a.tools) })
	reported := map[*catalog.Tool]bool{}
	return slices.DeleteFunc(all, func(m meeting) bool {
		before := len(reported)
		for _, t := range m.tools {
			reported[t] = true
		}
		return len(reported) == before
	})
}
