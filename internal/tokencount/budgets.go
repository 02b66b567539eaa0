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
	Tool   int            `json:"tool" doc:"The most tokens for any one tool."`
	Server int            `json:"server" doc:"The most tokens for any one server."`
	Total  int            `json:"total" doc:"The most tokens for the whole catalog."`
	Routes map[string]int `json:"routes" doc:"The most tokens for each named route, with all its tools loaded."`
	Lazy   map[string]int `json:"lazy" doc:"The most tokens for each named route's pinned tools and costliest search."`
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
	check := &budgetCheck{model: cmp.Or(b.Model, O200k), costs: make([]int, len(c.Tools))}
	c.InTurn(func(turn catalog.Turn) {
		parallel.For(len(turn.Tools), func(i int) {
			tool := turn.Tools[i]
			check.costs[tool.Index] = check.model.Count(Of(tool))
		})
	})
	check.compareAll(b, c)
	check.explain()
	widest := []Scope{ScopeTotal, ScopeRoute, ScopeLazy, ScopeServer, ScopeTool}
	slices.SortStableFunc(check.overruns, func(x, y Overrun) int {
		return cmp.Or(slices.Index(widest, x.Scope)-slices.Index(widest, y.Scope), y.Excess-x.Excess)
	})
	return check.overruns
}

type budgetCheck struct {
	model Model
	// costs holds the tokens of each tool, by its Index.
	costs    []int
	overruns []Overrun
}

func (k *budgetCheck) compareAll(b Budgets, c *catalog.Catalog) {
	overhead := k.model.Overhead()
	cost := func(t *catalog.Tool) int { return k.costs[t.Index] }
	k.compare(ScopeTotal, "", b.Total, overhead, catalog.HeaviestModes(c.Tools, cost))
	for _, name := range slices.Sorted(maps.Keys(b.Routes)) {
		if c.HasWholeRoute(name) {
			k.compare(ScopeRoute, name, b.Routes[name], overhead, admitted(c, name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.Lazy)) {
		if !c.HasWholeRoute(name) {
			continue
		}
		base := overhead
		for _, d := range searchTools() {
			base += k.model.Count(d)
		}
		loaded := loadedAtMost(admitted(c, name), c.Routes[name].Pinned, k.costs)
		k.compare(ScopeLazy, name, b.Lazy[name], base, loaded)
	}
	for _, server := range c.Servers {
		k.compare(ScopeServer, server.Name, b.Server, 0, server.Tools)
	}
	for i, t := range c.Tools {
		k.compare(ScopeTool, t.ID, b.Tool, 0, c.Tools[i:i+1])
	}
}

// compare records an overrun if the tools, with a base cost, exceed a budget.
func (k *budgetCheck) compare(scope Scope, name string, budget, base int, tools []*catalog.Tool) {
	tokens := base
	for _, t := range tools {
		tokens += k.costs[t.Index]
	}
	if budget == 0 || tokens <= budget || len(tools) == 0 {
		return
	}
	costliestFirst := func(x, y *catalog.Tool) int { return k.costs[y.Index] - k.costs[x.Index] }
	k.overruns = append(k.overruns, Overrun{
		Scope: scope, Name: name, Model: k.model, Budget: budget, Tokens: tokens, Excess: tokens - budget,
		Tools: slices.SortedStableFunc(slices.Values(tools), costliestFirst),
	})
}

// explain gives each overrun its savings, message and help. Only the tools in some overrun are looked at again.
func (k *budgetCheck) explain() {
	var involved []*catalog.Tool
	isInvolved := make([]bool, len(k.costs))
	isOverAlone := make([]bool, len(k.costs))
	for _, overrun := range k.overruns {
		for _, t := range overrun.Tools {
			if !isInvolved[t.Index] {
				involved = append(involved, t)
			}
			isInvolved[t.Index] = true
		}
		if overrun.Scope == ScopeTool {
			isOverAlone[overrun.Tools[0].Index] = true
		}
	}
	savings := make([]toolSavings, len(k.costs))
	breakdowns := make([]*Breakdown, len(k.costs))
	forEachTool(serversOf(involved), func(t *catalog.Tool, shared boilerplate) {
		if isInvolved[t.Index] {
			savings[t.Index] = k.model.savings(Of(t), k.costs[t.Index], shared)
		}
		if isOverAlone[t.Index] {
			breakdowns[t.Index] = k.model.breakdown(Of(t), k.costs[t.Index])
		}
	})
	parallel.For(len(k.overruns), func(i int) {
		overrun := &k.overruns[i]
		overrun.Savings = sumSavings(overrun.Tools, savings)
		overrun.Message = overrun.message()
		overrun.Help = overrun.help(k.costs, breakdowns)
	})
}

// loadedAtMost returns the pinned tools, and the costliest that one search can add to them.
func loadedAtMost(tools []*catalog.Tool, pinned []string, costs []int) (loaded []*catalog.Tool) {
	found := 0
	slices.SortStableFunc(tools, func(x, y *catalog.Tool) int { return costs[y.Index] - costs[x.Index] })
	for _, t := range tools {
		switch {
		case glob.MatchAny(pinned, t.ID):
			loaded = append(loaded, t)
		case found < index.DefaultLimit:
			loaded = append(loaded, t)
			found++
		}
	}
	return loaded
}

func (o *Overrun) message() string {
	subject := fmt.Sprintf("the %s %s", o.Scope, term.Cut(o.Name, longestName))
	about := ""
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

func (o *Overrun) help(costs []int, breakdowns []*Breakdown) string {
	const mostNamed = 3
	named := func(name string, tokens int) string {
		return fmt.Sprintf("%s (%s)", term.Cut(name, longestName), term.Number(tokens))
	}
	var savings, costliest []string
	for _, saving := range o.Savings[:min(len(o.Savings), mostNamed)] {
		savings = append(savings, named(saving.Label, saving.Tokens))
	}
	if o.Scope == ScopeTool {
		b := breakdowns[o.Tools[0].Index]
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
