package tokencount

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

func TestCompactJSON(t *testing.T) {
	cases := map[string]string{
		`{"inputSchema": {"z": 1.50, "a": 1e3}, "title": "T", "description": "<\u8ba2\/\n>", "name": "a"}`: "" +
			`{"name":"a","description":"<订/\n>","inputSchema":{"z":1.50,"a":1e3}}`,
		`{"name": "a", "description": null}`:    `{"name":"a"}`,
		`{"description": "", "inputSchema": 5}`: `{"description":"","inputSchema":5}`,
		`"no tool"`:                             `{}`,
	}
	for tool, want := range cases {
		got := string(DefinitionIn(catalogtest.JSON(t, tool)).appendJSON(nil, nil))
		if got != want {
			t.Errorf("%s\ngot  %s\nwant %s", tool, got, want)
		}
	}
}

func TestClaudeRendering(t *testing.T) {
	cases := map[string]string{
		`{"name":"a","description":"<订\n>","inputSchema":{"z":[1.50,1e3,0.00001,1e21,-7,true],"a":{"y":null,` +
			`"b":{}}}}`: `{"description": ` +
			`"<订\n>", "name": "a", "parameters": {"a": {"b": {}, "y": null}, "z": [1.5, 1000.0, 1e-05, 1e+21, -7, ` +
			`true]}}`,
		`{"name":"a","description":""}`: `{"name": "a", "parameters": {"type": "object"}}`,
	}
	for tool, want := range cases {
		got := string(DefinitionIn(catalogtest.JSON(t, tool)).appendFunction(nil, nil))
		if got != "<function>"+want+"</function>\n" {
			t.Errorf("%s\ngot  %s\nwant %s", tool, got, want)
		}
	}
}

func TestClaudeModelsHaveTheirOwnPrices(t *testing.T) {
	d := DefinitionIn(
		catalogtest.JSON(t, `{"name":"getOrder","description":"Get ONE order.","inputSchema":{"type":"object"}}`))
	for name, want := range map[string][2]int{
		"claude": {43, 286}, "Claude-Opus-4-7": {43, 675}, "claude-sonnet-4-6": {31, 497},
		"claude-haiku-4-5-20251001": {31, 496},
	} {
		if m, err := ParseModel(name); err != nil || [2]int{m.Count(d), m.Overhead()} != want {
			t.Errorf("%s: %d and an overhead of %d (%v), want %v", name, m.Count(d), m.Overhead(), err, want)
		}
	}
}

func TestModelsAreKnownByFamily(t *testing.T) {
	d := DefinitionIn(
		catalogtest.JSON(t, `{"name":"getOrder","description":"Get ONE order.","inputSchema":{"type":"object"}}`))
	for name, like := range map[string]Model{
		"claude-opus-5-6": "claude-opus-5", "claude-sonnet-5-5": "claude-sonnet-5", "claude-haiku-5-5": "claude-opus-5",
		"claude-fable-5": "claude-opus-5", "claude-3-7-sonnet-20250219": "claude-sonnet-4-0",
		"claude-sonnet-5": "claude-sonnet-5",
		"gpt-4o":          OpenAI, "GPT-5.5": OpenAI, "o3-mini": OpenAI, "gpt-4.1-mini": OpenAI,
		"gpt-4-turbo": OpenAICL100k,
	} {
		m, err := ParseModel(name)
		if err != nil || !m.IsEstimate() || m.Count(d) != like.Count(d) || m.Overhead() != like.Overhead() {
			t.Errorf("%s is not estimated as %s: %v", name, like, err)
		}
	}
	for _, name := range []string{
		"claude", "claude-opus-4-20250514", "claude-sonnet-4.5", "claude-opus-4-5@20251101", "o200k",
	} {
		if m, err := ParseModel(name); err != nil || m.IsEstimate() {
			t.Errorf("%s is not exact: %v", name, err)
		}
	}
	for _, name := range []string{
		"gemini-3-pro", "gpt-6-sol", "gpt-50", "claude-2.1", "claude-opus", "claude-4", "o3\x1b",
	} {
		if _, err := ParseModel(name); err == nil || !strings.Contains(err.Error(), "no tokenizer") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestOpenAICountsTheWholeNamespace(t *testing.T) {
	tools := catalogtest.JSON(t, `[
		{"name":"order_search","description":"Find orders.",
		"inputSchema":{"type":"object","required":["status"],"properties":{
			"status":{"type":"string","enum":["open","paid"],"description":"The state."},
			"limit":{"type":"integer","maximum":50},
			"note":{"type":["string","null"]},
			"tags":{"type":"array"},
			"lines":{"type":"array","items":{"type":"object","required":["sku"],
				"properties":{"sku":{"type":"string","description":"Left out."}}}},
			"when":{"anyOf":[{"type":"string"},{"type":"number"}]},
			"group":{"$ref":"#/$defs/group"}},
			"$defs":{"group":{"type":"object","properties":{"parent":{"$ref":"#/$defs/group"}}}}}},
		{"name":"ping","inputSchema":{"type":"object","properties":{}}},
		{"name":"whoami","description":"查询当前用户"}]`).Elements()
	functions := []string{`// Find orders.
type order_search = (_: {
// The state.
status: "open" | "paid",
limit?: number,
note?: null | string,
tags?: any[],
lines?: {
  sku: string,
}[],
when?: string | number,
group?: {
  parent?: any,
},
}) => any;
`, "type ping = () => any;\n", "// 查询当前用户\ntype whoami = () => any;\n"}
	for _, m := range []Model{OpenAI, OpenAICL100k} {
		for first := range tools {
			sum := m.Overhead()
			for _, tool := range tools[first:] {
				sum += m.Count(DefinitionIn(tool))
			}
			whole := "namespace functions {\n\n" + strings.Join(functions[first:], "\n") + "\n} // namespace functions"
			want := m.Text(whole) + openAIOverhead
			if sum != want {
				t.Errorf("%s: the tools from %d on add up to %d, but their text counts %d", m, first, sum, want)
			}
		}
	}
	for i, tool := range tools {
		got := strings.TrimPrefix(string(DefinitionIn(tool).appendTypeScript(nil)), functionBreak) + ";\n"
		if got != functions[i] {
			t.Errorf("got\n%s\nwant\n%s", got, functions[i])
		}
	}
}

func TestOpenAIBoundsDoubledReferences(t *testing.T) {
	var links []string
	for i := range 60 {
		links = append(links,
			fmt.Sprintf(`"d%d":{"properties":{"a":{"$ref":"#/$defs/d%[2]d"},"b":{"$ref":"#/$defs/d%[2]d"}}}`, i, i+1))
	}
	text := `{"properties":{"a":{"$ref":"#/$defs/d0"}},"$defs":{` + strings.Join(links, ",") + `,"d60":{}}}`
	got := len(definition(t, text).appendTypeScript(nil))
	if got > 2*mostExpansion*len(text) {
		t.Errorf("a schema of %d bytes renders as %d", len(text), got)
	}
}
