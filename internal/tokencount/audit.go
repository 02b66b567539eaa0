package tokencount

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// DefaultContextWindow is the window that costs are compared with unless another is given.
const DefaultContextWindow = 200_000

// Options says what an audit covers. The zero value is a good default.
type Options struct {
	Model         Model
	ContextWindow int
	// Breakdowns is how many of the costliest tools get a Breakdown.
	Breakdowns int
	// Client is the ID of the host that has these servers installed, if any.
	Client string
	// Route is that of the one caller whose tools these are, if any. Its pinned tools are part of each way of loading.
	Route   string
	Budgets []Budgets
}

// Audit is what a catalog costs, why, and how it could cost less. Figures are in Model unless they say otherwise,
// and every list has its largest first.
type Audit struct {
	Model Model `json:"model"`
	// Exact is false for an estimate, and if a word was too long to count whole.
	Exact bool `json:"exact"`
	// Total is the sum of the tools and the Overhead.
	Total     int       `json:"total"`
	Estimates Estimates `json:"estimates"`
	// Overhead is paid once a request. It is part of the total and of each route, but not of servers or tools.
	Overhead Cost `json:"overhead"`
	// ClaudeModel is the model that Estimates.Claude counts in.
	ClaudeModel   string `json:"claude_model"`
	ContextWindow int    `json:"context_window"`
	// Startup is set if the client defers tools.
	Startup *Startup `json:"startup,omitzero"`

	Servers []Server `json:"servers"`
	Routes  []Route  `json:"routes"`
	Tools   []Tool   `json:"tools"`

	// Savings are each measured alone, so they can overlap. SlimSaving is what Slim saves in all.
	Savings    []Saving  `json:"savings"`
	SlimSaving int       `json:"slim_saving"`
	Loading    Loading   `json:"loading"`
	Overruns   []Overrun `json:"over_budget"`
	// Warnings say why the figures may not cover everything.
	Warnings []string `json:"warnings"`
}

// Cost returns the total with its estimates.
func (a *Audit) Cost() Cost { return Cost{a.Total, a.Estimates} }

// Server is the cost of one server's tools.
type Server struct {
	Name  string `json:"server"`
	Tools int    `json:"tools"`
	Cost
}

// Route is the cost of the tools that a route admits, for a caller who may use them all.
type Route struct {
	Name  string `json:"route"`
	Tools int    `json:"tools"`
	Cost
	Loading Loading `json:"loading"`
}

// Tool is the cost of one tool.
type Tool struct {
	Server string `json:"server"`
	Name   string `json:"tool"`
	Cost
	// Exact is as in Audit.
	Exact bool `json:"exact"`
	// AppOnly says that the server keeps the tool for its own page. It is in the total, since a host that
	// does not know the mark sends it, but in no route, lazy figure or Startup.
	AppOnly    bool          `json:"app_only,omitzero"`
	Savings    map[Cause]int `json:"savings,omitempty"`
	SlimSaving int           `json:"slim_saving"`
	Breakdown  *Breakdown    `json:"breakdown,omitzero"`
	// Source is the tool in the catalog.
	Source *catalog.Tool `json:"-"`

	// listed and summarized are the costs of the tool's line in a list of names, and of names with summaries.
	listed, summarized Cost
}

// Run audits a catalog, using every core.
func Run(c *catalog.Catalog, options Options) *Audit {
	m := cmp.Or(options.Model, O200k)
	a := &Audit{
		Model: m, ClaudeModel: string(m.claudeBeside().claude().name),
		ContextWindow: cmp.Or(options.ContextWindow, DefaultContextWindow),
		Overhead:      m.cost(m.Overhead(), Model.Overhead),
	}
	savings := make([]toolSavings, len(c.Tools))
	a.Tools = make([]Tool, len(c.Tools))
	forEachTool(c.Servers, func(t *catalog.Tool, shared boilerplate) {
		a.Tools[t.Index], savings[t.Index] = m.auditTool(t, shared)
	})
	a.addUp(c, c.Routes[options.Route].Pinned)
	a.Savings = sumSavings(c.Tools, savings)
	for i := range a.Savings {
		// Slim leaves in place the repeats that some host needs there.
		a.Savings[i].Slim = a.Savings[i].Slim && 2*a.SlimSaving >= a.Savings[i].Tokens
	}
	a.Startup = m.startup(c, options.Client)
	for _, budgets := range options.Budgets {
		a.Overruns = append(a.Overruns, budgets.Check(c)...)
	}
	a.addWarnings(c)

	slices.SortStableFunc(a.Servers, func(x, y Server) int { return y.Tokens - x.Tokens })
	slices.SortStableFunc(a.Routes, func(x, y Route) int { return y.Tokens - x.Tokens })
	slices.SortFunc(a.Tools, func(x, y Tool) int { return cmp.Or(y.Tokens-x.Tokens, x.Source.Index-y.Source.Index) })
	m.breakDown(a.Tools[:min(options.Breakdowns, len(a.Tools))])
	return a
}

func (m Model) breakDown(tools []Tool) {
	bySource := map[*catalog.Tool]*Tool{}
	sources := make([]*catalog.Tool, len(tools))
	for i := range tools {
		sources[i] = tools[i].Source
		bySource[sources[i]] = &tools[i]
	}
	forSomeTools(sources, func(t *catalog.Tool) {
		bySource[t].Breakdown = m.breakdown(Of(t), bySource[t].Tokens)
	})
}

func (m Model) auditTool(t *catalog.Tool, shared boilerplate) (Tool, toolSavings) {
	d := Of(t)
	tool := Tool{
		Server: t.Server.Name, Name: t.Name, Exact: !m.IsEstimate(), AppOnly: t.Governance.Demands.AppOnly, Source: t,
	}
	cost, whole := m.definitionCost(d)
	savings := m.savings(d, cost.Tokens, shared)
	tool.Cost = cost
	tool.Exact = tool.Exact && whole
	tool.Savings = savings.byCause
	tool.SlimSaving = savings.slim
	tool.listed = m.textCost(t.ID + "\n")
	tool.summarized = m.textCost(promptLine(t, shared))
	return tool, savings
}

// addUp needs a.Tools still in the catalog's order.
func (a *Audit) addUp(c *catalog.Catalog, pinned []string) {
	for _, server := range c.Servers {
		sum := Server{Name: server.Name, Tools: len(server.Tools)}
		for _, t := range server.Tools {
			sum.Cost = sum.plus(a.Tools[t.Index].Cost)
			a.SlimSaving += a.Tools[t.Index].SlimSaving
		}
		a.Servers = append(a.Servers, sum)
	}
	base := a.Model.lazyBase(a.Overhead)
	cost := func(t *catalog.Tool) int { return a.Tools[t.Index].Tokens }
	a.Loading = base.loading(a.Tools, catalog.HeaviestModes(c.Tools, cost), pinned)
	a.Total = a.Loading.Eager.Tokens
	a.Estimates = a.Loading.Eager.Estimates
	a.Routes = parallel.Map(routesOf(c, true), func(name string) Route {
		tools := admitted(c, name)
		loading := base.loading(a.Tools, tools, c.Routes[name].Pinned)
		return Route{Name: name, Tools: len(tools), Cost: loading.Eager, Loading: loading}
	})
}

// routesOf names the routes that have all their tools in the catalog, or those that do not.
func routesOf(c *catalog.Catalog, whole bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Routes)), func(name string) bool {
		return c.HasWholeRoute(name) != whole
	})
}

func admitted(c *catalog.Catalog, routeName string) []*catalog.Tool {
	route := c.Routes[routeName]
	return slices.DeleteFunc(shown(c.Tools), func(t *catalog.Tool) bool { return !route.Admits(t.ID) })
}

// shown returns a copy of tools without those that no model is shown.
func shown(tools []*catalog.Tool) []*catalog.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(t *catalog.Tool) bool { return t.Governance.Demands.AppOnly })
}

func (a *Audit) addWarnings(c *catalog.Catalog) {
	add := func(subjects []string, format string) {
		if len(subjects) > 0 {
			a.Warnings = append(a.Warnings, fmt.Sprintf(format, term.List(subjects, 3)))
		}
	}
	var noSchemas, builtIns, cut, appOnly []string
	appTokens := 0
	for _, server := range c.Servers {
		if server.NoSchemas {
			noSchemas = append(noSchemas, server.Name)
		}
		if server.BuiltIns > 0 {
			builtIns = append(builtIns, server.Name)
		}
	}
	for _, tool := range a.Tools {
		if tool.AppOnly {
			appOnly = append(appOnly, tool.Source.ID)
			appTokens = appTokens + tool.Tokens
		}
		if !tool.Exact && !a.Model.IsEstimate() {
			cut = append(cut, tool.Source.ID)
		}
	}
	a.Exact = !a.Model.IsEstimate() && len(cut) == 0
	add(noSchemas,
		"%s: an MCP bundle manifest has no schemas, so the real cost is higher; count the running server instead")
	add(routesOf(c, false),
		"%s: a route with tools on servers that were left out is not priced, and its budget is not checked")
	add(builtIns, "%s: the provider's built-in tools are not counted")
	add(appOnly, "%s: only for the server's own page; a host that honours this sends "+term.Count(appTokens, "token")+
		" less than the total")
	add(cut, "%s: a very long word was counted in pieces, so the count is not exact")
}
