package tokencount

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

func shop(t testing.TB, tools ...string) *catalog.Catalog {
	t.Helper()
	server := catalogtest.Server(t, "shop.json", `{"tools":[`+strings.Join(tools, ",")+`]}`)
	return catalog.New(server)
}

func tool(name, description, inputSchema string) string {
	return fmt.Sprintf(`{"name":%q,"description":%q,"inputSchema":%s}`, name, description, inputSchema)
}

func manyTools(count int) []string {
	tools := make([]string, count)
	for i := range tools {
		tools[i] = tool(fmt.Sprintf("order_%d", i), strings.Repeat(fmt.Sprintf("Get order %d. ", i), 30),
			`{"type":"object"}`)
	}
	return tools
}

// Each case is a catalog before and after the change, made by hand.
func TestSavingsAreRecounts(t *testing.T) {
	one := func(inputSchema string) []string { return []string{tool("order_get", "Get one order.", inputSchema)} }
	described := func(suffix string) (tools []string) {
		for _, thing := range []string{"order", "refund", "ticket"} {
			tools = append(tools, tool(thing, "Get one "+thing+"."+suffix+"\nReturns:\nThe "+thing+".", `{}`))
		}
		return tools
	}
	large := `{"type":"string","pattern":"` + strings.Repeat("[a-z]+-", 80) + `"}`
	cases := map[Cause][2][]string{
		UnreachableDefs: {one(`{"type":"object","$defs":{"a":{"type":"string"}}}`), one(`{"type":"object"}`)},
		GeneratedKeywords: {
			one(`{` + draft7 + `,"properties":{"id":{"title":"Id","type":"string"}}}`),
			one(`{"properties":{"id":{"type":"string"}}}`),
		},
		RepeatedSubschemas: {
			one(`{"properties":{"a":` + large + `,"b":` + large + `}}`),
			one(`{"properties":{"a":{"$ref":"#/$defs/a","type":"string"},"b":{"$ref":"#/$defs/a","type":"string"}},` +
				`"$defs":{"a":` + large + `}}`),
		},
		OversizedEnums: {
			one(`{"items":{"type":"string","enum":[` + strings.Repeat(`"x",`, mostEnumValues) + `"y"]}}`),
			one(`{"items":{"type":"string"}}`),
		},
		IdleKeywords: {
			one(`{"items":{"type":"integer","format":"uint32"},"propertyNames":{"type":"string"}}`),
			one(`{"items":{"type":"integer"}}`),
		},
		FormatPatterns: {
			one(`{"format":"uuid","pattern":"` + strings.Repeat("[0-9a-f]", 8) + `"}`), one(`{"format":"uuid"}`),
		},
		IntegerLimits: {one(`{"minimum":1,"maximum":9007199254740991}`), one(`{"minimum":1}`)},
		OptionalNulls: {
			one(`{"properties":{"a":{"anyOf":[{"type":"string"},{"type":"null"}]}}}`),
			one(`{"properties":{"a":{"type":"string"}}}`),
		},
		ParameterDocs: {
			{tool("order_get", "Get it.\nid: The number on the receipt.", describedParameters)}, {
				tool("order_get", "Get it.", describedParameters),
			},
		},
		SharedBoilerplate: {described(" Always ask the customer before you call this tool."), described("")},
	}
	for cause, c := range cases {
		for _, m := range []Model{O200k, CL100k, Claude} {
			before := Run(shop(t, c[0]...), Options{Model: m})
			after := Run(shop(t, c[1]...), Options{Model: m})
			saved := before.Total - after.Total
			if len(before.Savings) != 1 || before.Savings[0].Cause != cause || before.Savings[0].Tokens != saved ||
				len(after.Savings) > 0 {
				t.Fatalf("%s in %s: the change saves %d; reported %+v before and %+v after",
					cause, m, saved, before.Savings, after.Savings)
			}
			if !before.Savings[0].Slim {
				saved = 0
			}
			if before.SlimSaving != saved {
				t.Errorf("%s in %s: slimming saves %d, want %d", cause, m, before.SlimSaving, saved)
			}
		}
	}
}

func TestFiguresAgree(t *testing.T) {
	c := shop(t, append(manyTools(3), `7`, `{"name":"bare"}`, tool("order_set", "Set it.",
		`{"properties":{"body":{"properties":{"state":{"enum":["open","paid"],"description":"`+
			strings.Repeat("The state. ", 200)+`"}}}}}`))...)
	for _, name := range Models() {
		m := Model(name)
		a := Run(c, Options{Model: m, Breakdowns: math.MaxInt})
		sum := m.Overhead()
		for i, tool := range a.Tools {
			b := tool.Breakdown
			sum += tool.Tokens
			if tool.Tokens != m.Count(Of(tool.Source)) ||
				b.Description+b.SchemaDescriptions+b.Enums+b.Structure != tool.Tokens {
				t.Errorf("%s: %s costs %d, in parts %+v", m, tool.Name, tool.Tokens, b)
			}
			if i > 0 && tool.Tokens > a.Tools[i-1].Tokens {
				t.Errorf("%s: %s is out of order", m, tool.Name)
			}
		}
		if a.Total != sum || a.Servers[0].Tokens != sum-m.Overhead() || a.Exact == m.IsEstimate() {
			t.Errorf("%s: total %d (exact: %v) and server %d, but the parts make %d",
				m, a.Total, a.Exact, a.Servers[0].Tokens, sum)
		}
		want := (Estimates{Run(c, Options{Model: m.claudeBeside()}).Total, Run(c, Options{Model: OpenAI}).Total})
		if a.Estimates != want {
			t.Errorf("%s: estimates %+v, want %+v", m, a.Estimates, want)
		}
	}
	if b := Run(c, Options{Breakdowns: 1}).Tools[0].Breakdown; b.Parameters[0].Name != "body.state" || b.Enums == 0 ||
		b.SchemaDescriptions < 600 {
		t.Errorf("the costliest tool breaks down as %+v", b)
	}
}

func TestLongWordMakesTheCountInexact(t *testing.T) {
	a := Run(shop(t, tool("long", strings.Repeat("a", 1<<20), `{}`), tool("short", "<|endoftext|>", `{}`)), Options{})
	if a.Exact || a.Tools[0].Exact || !a.Tools[1].Exact || len(a.Warnings) != 1 ||
		!strings.Contains(a.Warnings[0], "shop/long") {
		t.Errorf("exact: %v, for the tools %v and %v; warnings: %q",
			a.Exact, a.Tools[0].Exact, a.Tools[1].Exact, a.Warnings)
	}
}

func TestLoading(t *testing.T) {
	c := shop(t, manyTools(40)...)
	c.Routes = map[string]index.Route{
		"all":    {Allow: []string{"*"}, Pinned: []string{"shop/order_7"}},
		"few":    {Allow: []string{"shop/order_1*"}, Deny: []string{"shop/order_1"}},
		"closed": {},
	}
	a := Run(c, Options{})
	each := a.Tools[0].Tokens // they all cost the same
	want := O200k.lazyBase(Cost{}).searchTools.Tokens + 5*each
	if a.Loading.Search.Tokens != want || !a.Loading.LazyPays {
		t.Errorf("loading is %+v, want a search that pays at %d", a.Loading, want)
	}
	all := a.Routes[0]
	few := a.Routes[1]
	closed := a.Routes[2]
	if all.Loading.Search.Tokens != a.Loading.Search.Tokens+each ||
		all.Loading.Names.Tokens != a.Loading.Names.Tokens+each {
		t.Errorf("the pinned tool is missing from %+v", all.Loading)
	}
	if few.Tools != 10 || few.Tokens != 10*each || few.Loading.LazyPays || closed.Cost != (Cost{}) {
		t.Errorf("the small routes are %+v and %+v", few, closed)
	}
}

func TestStartup(t *testing.T) {
	c := shop(t, tool("order.get", "Get one order.", `{}`))
	c.Servers[0].Instructions = "Amounts are in cents."
	for client, text := range map[string]string{
		"claude-code": "Amounts are in cents.\nmcp__shop__order_get\n", "cursor": "order.get\n", "codex": "",
	} {
		if got := Run(c, Options{Client: client}).Startup; got == nil || got.Tokens != O200k.Text(text) {
			t.Errorf("%s starts with %+v, want the cost of %q", client, got, text)
		}
	}
	for _, client := range []string{"", "vscode", "zed"} {
		if got := Run(c, Options{Client: client}).Startup; got != nil {
			t.Errorf("%q does not defer tools, but starts with %+v", client, got)
		}
	}
}

func TestBudgetsAllowTheirLimit(t *testing.T) {
	c := shop(t, manyTools(2)...)
	c.Routes = map[string]index.Route{"one": {Allow: []string{"shop/order_0"}}}
	each := Claude.Count(Of(c.Tools[0]))
	limits := func(less int) Budgets {
		return Budgets{
			Model: Claude, Tool: each - less, Server: 2*each - less, Total: 2*each + Claude.Overhead() - less,
			Routes: map[string]int{"one": each + Claude.Overhead() - less},
		}
	}
	overruns := limits(0).Check(c)
	if len(overruns) > 0 {
		t.Errorf("at the limit: %+v", overruns)
	}
	var got []string
	for _, o := range limits(1).Check(c) {
		got = append(got, fmt.Sprint(o.Scope, ":", o.Name, "+", o.Excess))
	}
	want := "[total:+1 route:one+1 server:shop+1 tool:shop/order_0+1 tool:shop/order_1+1]"
	if fmt.Sprint(got) != want {
		t.Errorf("one token over: %v, want %s", got, want)
	}
}

func TestSlimIsNotOfferedForRepeatsThatItLeaves(t *testing.T) {
	large := `{"enum":["` + strings.Repeat("long ", 120) + `"]}`
	c := shop(t, tool("order_get", "",
		`{"properties":{"a":`+large+`,"b":`+large+`},"required":["a","b"],"additionalProperties":false}`))
	audit := Run(c, Options{})
	waste := Repeated(Of(c.Tools[0]), 1)
	if len(audit.Savings) != 1 || audit.Savings[0].Slim || audit.SlimSaving != 0 || waste == nil || !waste.BeyondSlim {
		t.Errorf("got %+v, %d and %+v", audit.Savings, audit.SlimSaving, waste)
	}
}

func TestStartupLoadsWhatItIsToldTo(t *testing.T) {
	c := shop(t, `{"name":"a","description":"Get it.","_meta":{"anthropic/alwaysLoad":true}}`, `{"name":"b"}`,
		`{"name":"page","_meta":{"ui":{"visibility":["app"]},"anthropic/alwaysLoad":true}}`)
	count := func(tool string) int { return Claude.Count(DefinitionIn(catalogtest.JSON(t, tool))) }
	first := count(`{"name":"mcp__shop__a","description":"Get it."}`)
	for serverToo, want := range map[bool]int{
		false: first + Claude.Text("mcp__shop__b\n"), true: first + count(`{"name":"mcp__shop__b"}`),
	} {
		c.Servers[0].AlwaysLoad = serverToo
		got := Run(c, Options{Model: Claude, Client: "claude-code"}).Startup
		if got.Tokens != want {
			t.Errorf("with the server's alwaysLoad %v: %+v, want %d", serverToo, got, want)
		}
	}
}

func TestLazyBudgetBoundsTheCostliestSearch(t *testing.T) {
	large := tool("order_large", strings.Repeat("Very large. ", 500), `{}`)
	page := `{"name":"page","description":"` + strings.Repeat("Larger still. ", 900) +
		`","_meta":{"ui":{"visibility":["app"]}}}`
	c := shop(t, append(manyTools(9), large, page)...)
	c.Routes = map[string]index.Route{"all": {Allow: []string{"*"}, Pinned: []string{"shop/order_7"}}}
	each := Claude.Count(Of(c.Tools[0]))
	want := Claude.Overhead() + Claude.lazyBase(Cost{}).searchTools.Tokens + Claude.Count(Of(c.Tools[9])) + 5*each
	a := Run(c, Options{Model: Claude, Budgets: []Budgets{
		{Model: Claude, Lazy: map[string]int{"all": want}}, {Model: Claude, Lazy: map[string]int{"all": want - 1}},
	}})
	route := a.Routes[0]
	if route.Tools != 10 || route.Loading.SearchAtMost.Tokens != want {
		t.Errorf("the route is %+v, want at most %d", route, want)
	}
	if len(a.Overruns) != 1 || a.Overruns[0].Scope != ScopeLazy || a.Overruns[0].Excess != 1 {
		t.Errorf("over budget: %+v", a.Overruns)
	}
}
