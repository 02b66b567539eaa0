package tokencount

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// Budgets are the most tokens that definitions may cost. Zero means no limit.
type Budgets struct {
	Model  Model          `json:"model" doc:"How to count. By default as token_model says."`
	Tool   int            `json:"tool" doc:"For any one tool."`
	Server int            `json:"server" doc:"For any one server."`
	Total  int            `json:"total" doc:"For the whole catalog."`
	Routes map[string]int `json:"routes" doc:"For each named route, with all its tools loaded."`
	Lazy   map[string]int `json:"lazy" doc:"For each named route, with its pinned tools and its costliest search."`
}

// HasLimit reports whether anything is limited.
func (b Budgets) HasLimit() bool {
	return b.Tool != 0 || b.Server != 0 || b.Total != 0 || len(b.Routes) > 0 || len(b.Lazy) > 0
}

// Scope is what a budget applies to.
type Scope string

// The scopes.
const (
	ScopeTotal  Scope = "total"
	ScopeRoute  Scope = "route"
	ScopeLazy   Scope = "lazy"
	ScopeServer Scope = "server"
	ScopeTool   Scope = "tool"
)

// Overrun is a budget that is exceeded. Its figures are in the budget's own model.
type Overrun struct {
	Scope Scope `json:"scope"`
	// Name is the route's or server's name or the tool's ID, and empty for the total.
	Name   string `json:"name"`
	Model  Model  `json:"model"`
	Budget int    `json:"budget"`
	Tokens int    `json:"tokens"`
	Excess int    `json:"excess"`
	// Savings covers the tools within the scope.
	Savings []Saving `json:"savings"`
	// Message names the excess, and Help the largest savings and what costs most.
	Message string `json:"message"`
	Help    string `json:"help"`
	// Tools holds the tools within the scope, the costliest first.
	Tools []*catalog.Tool `json:"-"`
}

// Check returns the budgets that the catalog exceeds, the widest scope first. With no limits it counts nothing.
func (b Budgets) Check(c *catalog.Catalog) []Overrun {
	if !b.HasLimit() {
		return nil
	}
	m := cmp.Or(b.Model, O200k)
	costs := parallel.Map(c.Tools, func(t *catalog.Tool) int { return m.Count(Of(t)) })
	var overruns []Overrun
	// Savings are worked out only for the tools that are part of some overrun.
	involved := make([]bool, len(c.Tools))
	check := func(scope Scope, name string, budget, tokens int, tools []*catalog.Tool) {
		for _, t := range tools {
			tokens += costs[t.Index]
		}
		if budget == 0 || tokens <= budget || len(tools) == 0 {
			return
		}
		for _, t := range tools {
			involved[t.Index] = true
		}
		tools = slices.SortedStableFunc(
			slices.Values(tools),
			func(x, y *catalog.Tool) int { return costs[y.Index] - costs[x.Index] },
		)
		overruns = append(
			overruns,
			Overrun{
				Scope:  scope,
				Name:   name,
				Model:  m,
				Budget: budget,
				Tokens: tokens,
				Excess: tokens - budget,
				Tools:  tools,
			},
		)
	}
	check(ScopeTotal, "", b.Total, m.Overhead(), c.Tools)
	for _, name := range slices.Sorted(maps.Keys(b.Routes)) {
		if c.HasWholeRoute(name) {
			check(ScopeRoute, name, b.Routes[name], m.Overhead(), admitted(c, name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.Lazy)) {
		if c.HasWholeRoute(name) {
			base := m.Overhead()
			for _, d := range searchTools() {
				base += m.Count(d)
			}
			check(ScopeLazy, name, b.Lazy[name], base, loadedAtMost(admitted(c, name), c.Routes[name].Pinned, costs))
		}
	}
	for _, server := range c.Servers {
		check(ScopeServer, server.Name, b.Server, 0, server.Tools)
	}
	for i, t := range c.Tools {
		check(ScopeTool, t.ID, b.Tool, 0, c.Tools[i:i+1])
	}

	shared, savings := learnBoilerplate(c), make([]toolSavings, len(c.Tools))
	parallel.For(len(c.Tools), func(i int) {
		if t := c.Tools[i]; involved[i] {
			savings[i] = m.savings(Of(t), costs[i], shared[t.Server]())
		}
	})
	parallel.For(len(overruns), func(i int) {
		o := &overruns[i]
		o.Savings = sumSavings(o.Tools, savings)
		o.Message, o.Help = o.message(), o.help(costs)
	})
	widest := []Scope{ScopeTotal, ScopeRoute, ScopeLazy, ScopeServer, ScopeTool}
	slices.SortStableFunc(overruns, func(x, y Overrun) int {
		return cmp.Or(slices.Index(widest, x.Scope)-slices.Index(widest, y.Scope), y.Excess-x.Excess)
	})
	return overruns
}

// loadedAtMost returns the pinned tools, and the costliest that one search can add to them.
func loadedAtMost(tools []*catalog.Tool, pinned []string, costs []int) (loaded []*catalog.Tool) {
	found := 0
	slices.SortStableFunc(tools, func(x, y *catalog.Tool) int { return costs[y.Index] - costs[x.Index] })
	for _, t := range tools {
		if glob.MatchAny(pinned, t.ID) {
			loaded = append(loaded, t)
		} else if found++; found <= index.DefaultLimit {
			loaded = append(loaded, t)
		}
	}
	return loaded
}

func (o *Overrun) message() string {
	subject, about := fmt.Sprintf("the %s %s", o.Scope, term.Cut(o.Name, longestName)), ""
	switch o.Scope {
	case ScopeTotal:
		subject = "the catalog"
	case ScopeLazy:
		subject = "the route " + term.Cut(o.Name, longestName) + ", after its costliest search,"
	}
	if o.Model.IsEstimate() {
		about = "an estimated "
	}
	return fmt.Sprintf(
		"%s costs %s%s %s tokens, %s over its budget of %s",
		subject,
		about,
		term.Number(o.Tokens),
		o.Model,
		term.Number(o.Excess),
		term.Number(o.Budget),
	)
}

const longestName = 100

func (o *Overrun) help(costs []int) string {
	const mostNamed = 3
	named := func(name string, tokens int) string {
		return fmt.Sprintf("%s (%s)", term.Cut(name, longestName), term.Number(tokens))
	}
	var savings, costliest []string
	for _, saving := range o.Savings[:min(len(o.Savings), mostNamed)] {
		savings = append(savings, named(saving.Label, saving.Tokens))
	}
	if o.Scope == ScopeTool {
		b := o.Model.breakdown(Of(o.Tools[0]), o.Tokens)
		parts := append(b.Parameters, Parameter{"the description", b.Description})
		slices.SortStableFunc(parts, func(x, y Parameter) int { return y.Tokens - x.Tokens })
		for _, part := range parts[:min(len(parts), mostNamed)] {
			if part.Tokens > 0 {
				costliest = append(costliest, named(part.Name, part.Tokens))
			}
		}
	} else {
		for _, t := range o.Tools[:min(len(o.Tools), mostNamed)] {
			costliest = append(costliest, named(t.ID, costs[t.Index]))
		}
	}
	var help []string
	if len(savings) > 0 {
		help = append(help, "largest savings: "+strings.Join(savings, ", "))
	}
	if len(costliest) > 0 {
		help = append(help, "costliest: "+strings.Join(costliest, ", "))
	}
	return cmp.Or(strings.Join(help, "; "), "raise the budget")
}
