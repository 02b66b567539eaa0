package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

// sideOf reads "TOOLS" or "TOOLS | GOVERNANCE", both in YAML, as the server shop.
func sideOf(t testing.TB, text string) *Side {
	tools, rules, _ := strings.Cut(text, " | ")
	server := catalogtest.Server(t, "shop.yaml", tools)
	var governing catalog.Governing
	if err := server.File.Decode(catalogtest.YAML(t, "{"+rules+"}"), &governing); err != nil {
		t.Fatal(err)
	}
	c := catalog.New(server)
	c.Govern(governing, nil)
	return &Side{Catalog: c}
}

// thing is a catalog of one tool, whose name implies no effect, with the given fields and governance.
func thing(fields, rules string) string {
	return "{tools: [{name: thing, inputSchema: {type: object}, " + fields + "}]} | " + rules
}

func governed(policy string) string { return thing("", "tools: [{match: '*', "+policy+"}]") }
func hinted(hints string) string    { return thing("annotations: {"+hints+"}", "") }

func offering(key, entries string) string { return "{tools: [], " + key + ": [" + entries + "]}" }
func prompt(arguments string) string {
	return offering("prompts", "{name: p, arguments: ["+arguments+"]}")
}
func template(fields string) string { return offering("resourceTemplates", "{"+fields+"}") }
func resource(fields string) string { return offering("resources", "{uri: 'a:b', "+fields+"}") }

func TestRenamedOffers(t *testing.T) {
	for _, c := range renamedOfferCases {
		if got := summarise(Compare(sideOf(t, c[0]), sideOf(t, c[1]), Config{}, "").Changes); got != c[2] {
			t.Errorf("%s to %s:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

var renamedOfferCases = [][3]string{
	{offering("prompts", "{name: a, title: T}"), offering("prompts", "{name: b, title: T}"), "prompt-renamed a"},
	{template("uriTemplate: 'a:{b}'"), template("uriTemplate: 'a:{c}'"), "resource-template-changed a:{b}"},
	{template("uriTemplate: 'a:{?b}'"), template("uriTemplate: 'a:{?c}'"),
		"resource-template-added a:{?c}; resource-template-removed a:{?b}"},
}

var toolCases = [][3]string{
	{"{tools: []}", prompt(""), ""},
	{offering("prompts", ""), prompt(""), "prompt-added p"},
	{prompt(""), offering("prompts", "{name: p, title: T, icons: []}"), "prompt-changed p; prompt-reworded p"},
	{prompt(""), prompt("{name: a}"), "prompt-argument-added p.a"},
	{prompt(""), prompt("{name: a, required: true}"), "prompt-required-argument-added p.a"},
	{prompt("{name: a}"), prompt("{name: a, required: true}"), "prompt-argument-made-required p.a"},
	{prompt("{name: a}, {name: b}"), prompt("{name: b}, {name: a, required: false}"), ""},
	{offering("resourceTemplates", ""), template("uriTemplate: a"), "resource-template-added a"},
	{template("uriTemplate: a"), template("uriTemplate: a, title: T"), "resource-template-reworded a"},
	{offering("resources", ""), resource(""), "resource-added a:b"},
	{resource("size: 1"), resource("size: 2, title: T"), "resource-reworded a:b"},
	{resource("mimeType: a"), resource("mimeType: b"), "resource-changed a:b"},
	{"{tools: []}", thing("", ""), "tool-added"},
	{thing("", ""), strings.Replace(thing("", ""), "thing", "Thing", 1), "tool-renamed"},
	{thing("", ""), governed("deprecated: true"), "tool-deprecated"},
	{governed("version: 1.0.0"), governed("version: 1.1.0"), "version-changed"},
	{thing("description: One.", ""), thing("description: Two.", ""), "description-changed"},
	{thing("title: One", ""), hinted("title: Two"), "title-changed"},
	{thing("title: One", ""), hinted("title: One"), ""},
	{"{instructions: One., tools: []}", "{instructions: Two., tools: []}", "instructions-changed"},
	{thing("", ""), thing("_meta: {a: 1}, icons: []", ""), "field-changed _meta.a; field-changed icons"},
	{thing("", ""), thing("execution: {taskSupport: forbidden}", ""), ""},
	{thing("", ""), thing("execution: {taskSupport: required}", ""), "field-changed execution.taskSupport"},
	{thing("", ""), thing("outputSchema: {type: object, required: [a]}", ""), "output-schema-added"},
	{hinted("readOnlyHint: true"), hinted("readOnlyHint: false"), "effect-raised"},
	{hinted("destructiveHint: false"), thing("", ""), "effect-raised"},
	{governed("effect: read"), governed("effect: write"), "effect-raised"},
	{thing("", ""), hinted("destructiveHint: true"), "effect-declared"},
	{hinted("readOnlyHint: true"), hinted("readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true"), ""},
	{hinted("idempotentHint: true"), hinted(""), "hint-less-safe idempotentHint"},
	{hinted("readOnlyHint: true") + "tools: [{match: '*', effect: write}]", governed("effect: write"), "hint-less-safe readOnlyHint"},
	{hinted(""), hinted("openWorldHint: false"), "hint-changed openWorldHint"},
	{governed("scopes: [a, b]"), governed("scopes: [b]"), "scope-dropped a"},
	{thing("_meta: {toolcrib: {scopes: [a]}}", ""), governed("scopes: [a]"), ""},
	{governed("tenants: []"), thing("", ""), "tenant-limit-dropped"},
	{governed("tenants: [a]"), governed("tenants: [b, a]"), "tenant-added b"},
	{thing("", ""), governed("approval: none"), "approval-dropped"},
	{governed("effect: read, approval: required"), governed("effect: read"), "approval-dropped"},
	{governed("effect: read"), governed("effect: destructive, approval: none"), "effect-raised"},
	{governed("calls_per_minute: 5"), thing("", ""), "rate-limit-changed"},
	{governed("bind: {a: user, b: user}"), governed("bind: {b: user}"), "binding-dropped a"},
	{governed("bind: {a: user}"), governed("bind: {a: tenant}"), "binding-changed a"},
	{governed("arguments: []"), thing("", ""), "argument-limit-dropped"},
	{governed("arguments: [a]"), governed("arguments: [b, a]"), "argument-allowed b"},
	{governed("idempotency_key: a"), thing("", ""), "idempotency-key-dropped a"},
	{governed("parallel: true"), thing("", ""), "parallel-changed"},
	{governed("parallel: false"), thing("", ""), ""},
	{thing("", "approver: {url: a}"), thing("", ""), "approver-narrowed approver"},
	{thing("", "approver: {url: a, all: true}"), thing("", "approver: {url: b}"), "approver-narrowed approver"},
	{thing("", ""), thing("", "routes: {r: {allow: ['*']}}"), "route-added r"},
	{thing("", "routes: {r: {allow: ['*'], deny: [shop/th*]}}"), thing("", "routes: {r: {allow: ['*']}}"), "route-gained-tool r"},
	{thing("", "routes: {r: {allow: ['*']}}"), thing("", "routes: {r: {allow: [shop/*], pinned: ['*']}}"), "route-changed r"},
	{thing("", ""), thing("", "roles: {clerk: [a]}"), "role-added clerk"},
	{thing("", "roles: {clerk: [a]}"), thing("", "roles: {clerk: [b, a]}"), "role-gained-scope clerk"},
}

func TestToolChangesAndTheirMirrors(t *testing.T) {
	for _, c := range toolCases {
		old, now := sideOf(t, c[0]), sideOf(t, c[1])
		forward := Compare(old, now, Config{}, "").Changes
		if got := summarise(forward); got != c[2] {
			t.Errorf("%s to %s:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
		if got, want := summarise(Compare(now, old, Config{}, "").Changes), summarise(mirrored(forward)); got != want {
			t.Errorf("%s back to %s:\n got %s\nwant %s", c[1], c[0], got, want)
		}
	}
}

func TestEveryKindHasAMirrorAndACase(t *testing.T) {
	// This one has a test of its own.
	shown := []string{"undecided"}
	for _, c := range slices.Concat(schemaCases, toolCases, renamedOfferCases) {
		shown = append(shown, strings.Fields(c[2])...)
	}
	for name, k := range kinds() {
		if kinds()[k.mirror].mirror != name {
			t.Errorf("%s is not the mirror of its mirror", name)
		}
		if !slices.ContainsFunc(shown, func(word string) bool {
			return slices.ContainsFunc([]string{word, "input-" + word, "output-" + word}, func(full string) bool { return full == name || full == k.mirror })
		}) {
			t.Errorf("no case gives %s", name)
		}
	}
}

func TestLosingASafeguardFailsAndCautionPasses(t *testing.T) {
	denied := thing("", "routes: {r: {allow: ['*'], deny: [shop/th*]}}")
	for _, c := range []struct{ cautious, trusting string }{
		{hinted("destructiveHint: true"), hinted("destructiveHint: false")},
		{hinted("readOnlyHint: false"), hinted("readOnlyHint: true")},
		{hinted("destructiveHint: false"), hinted("readOnlyHint: true")},
		{hinted(""), hinted("readOnlyHint: true")},
		{hinted(""), hinted("idempotentHint: true")},
		{governed("effect: destructive"), hinted("readOnlyHint: true") + "tools: [{match: '*', effect: destructive}]"},
		{governed("calls_per_minute: 5"), governed("calls_per_minute: 50")},
		{governed("calls_per_minute: 5"), thing("", "")},
	} {
		cautious, trusting := sideOf(t, c.cautious), sideOf(t, c.trusting)
		if !Compare(cautious, trusting, Config{}, "").Fails() {
			t.Errorf("%s to %s passes", c.cautious, c.trusting)
		}
		if Compare(trusting, cautious, Config{}, "").Fails() {
			t.Errorf("%s to %s fails", c.trusting, c.cautious)
		}
	}
	for _, c := range [][2]string{
		{denied, thing("", "routes: {r: {allow: ['*']}}")},
		// The config raises the effect, but hosts read the hint.
		{governed("effect: write"), hinted("readOnlyHint: true") + "tools: [{match: '*', effect: destructive}]"},
	} {
		if !Compare(sideOf(t, c[0]), sideOf(t, c[1]), Config{}, "").Fails() {
			t.Errorf("%s to %s passes", c[0], c[1])
		}
	}
}

func TestAChangedKeywordShowsBothValues(t *testing.T) {
	long := strings.Repeat("x", 100)
	for _, c := range [][3]string{
		{"$schema", `"http://json-schema.org/draft-07/schema#"`, `"https://json-schema.org/draft/2020-12/schema"`},
		{"deprecated", "true", "false"},
		{"default", "17", "null"},
		{"default", long + "one", long + "two"},
		{"format", "date", "email"},
		{"pattern", long + "one", long + "two"},
		{"const", long + "one", long + "two"},
		{"maxLength", "17", "29"},
		{"minLength", "17", "0"},
		{"multipleOf", "17", "29"},
		{"type", "string", "boolean"},
	} {
		for _, values := range [][2]string{{c[1], c[2]}, {c[2], c[1]}} {
			side := func(value string) *Side {
				return sideOf(t, "[{name: x, inputSchema: {properties: {a: {"+c[0]+": "+value+"}}}}]")
			}
			message := Compare(side(values[0]), side(values[1]), Config{}, "").Changes[0].Message
			for _, value := range values {
				if !strings.Contains(message, strings.TrimPrefix(value, long)) {
					t.Errorf("%s from %s to %s: %s", c[0], values[0], values[1], message)
				}
			}
		}
	}
}

func TestRenamings(t *testing.T) {
	tool := func(name, description string) string {
		return fmt.Sprintf("{name: %s, description: %s, inputSchema: {properties: {id: {}}}}", name, description)
	}
	for _, c := range []struct {
		old, now string
		renamed  bool
	}{
		{tool("get_order", "Get one order."), tool("fetch_purchase", "Get one order."), true},
		{tool("getOrder", "Get one order."), tool("order_get", "Something else."), true},
		{tool("get_order", "Get one order with its lines and total."), tool("get_order_details", "Get one order with its lines and its total price."), true},
		{tool("get_order", "Get one order with its lines and total by ID."), tool("delete_order", "Delete one order with its lines and total by ID."), false},
		{tool("get_order", "Get one order by ID."), tool("get_customer", "Get one customer by ID."), false},
		{tool("get_a", "Same."), tool("get_b", "Same.") + "," + tool("get_c", "Same."), false},
	} {
		got := summarise(Compare(sideOf(t, "["+c.old+"]"), sideOf(t, "["+c.now+"]"), Config{}, "").Changes)
		if strings.Contains(got, "tool-renamed") != c.renamed || strings.Contains(got, "tool-removed") == c.renamed {
			t.Errorf("%s to %s: %s", c.old, c.now, got)
		}
	}
}

func TestToolsOfOneNameArePairedByContent(t *testing.T) {
	a, b := "{name: x, description: A, inputSchema: {}}", "{name: x, description: B, inputSchema: {}}"
	if got := summarise(Compare(sideOf(t, "["+a+","+b+"]"), sideOf(t, "["+b+"]"), Config{}, "").Changes); got != "tool-removed" {
		t.Errorf("got %s", got)
	}
}

func TestGatesAndBumps(t *testing.T) {
	plain, reworded, scoped := thing("", ""), thing("description: Twenty letters or so.", ""), governed("scopes: [a]")
	accept := func(path string) Config {
		return Config{Accept: []Acceptance{{Tool: "shop/thing", Change: "scope-*", Path: path, Reason: "intended"}}}
	}
	for i, c := range []struct {
		old, now string
		config   Config
		want     string
	}{
		{plain, plain, Config{FailOn: Safe, MaxTokenGrowth: "0"}, "none passes"},
		{plain, reworded, Config{}, "patch passes"},
		{plain, reworded, Config{FailOn: Risky}, "patch fails"},
		{plain, reworded, Config{Levels: map[string]Level{"description-changed": Breaking}}, "major fails"},
		{plain, reworded, Config{MaxTokenGrowth: "2"}, "patch fails"},
		{plain, reworded, Config{MaxTokenGrowth: "10%"}, "patch fails"},
		{plain, reworded, Config{MaxTokenGrowth: "200 %"}, "patch passes"},
		{"{tools: []}", plain, Config{MaxTokenGrowth: "10%"}, "minor passes"},
		{scoped, plain, Config{}, "major fails"},
		{scoped, plain, Config{FailOn: Never}, "major passes"},
		{scoped, plain, accept("a"), "major passes"},
		{scoped, plain, accept("b"), "major fails unused"},
	} {
		result := Compare(sideOf(t, c.old), sideOf(t, c.now), c.config, "")
		got := result.Bump() + map[bool]string{false: " passes", true: " fails"}[result.Fails()] + strings.Repeat(" unused", len(result.Unused))
		if got != c.want {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
	}
}

// BenchmarkRenamings renames every tool, and gives them all one description.
func BenchmarkRenamings(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		side := func(prefix string) *Side {
			var tools strings.Builder
			for i := range n {
				fmt.Fprintf(&tools, "- {name: %s_%d, description: Get one record., inputSchema: {properties: {p%d: {}}}}\n", prefix, i, i/10)
			}
			return sideOf(b, tools.String())
		}
		old, now := side("get"), side("fetch")
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Compare(old, now, Config{}, "")
			}
		})
	}
}
