package manifest

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

func serverFrom(text string) (*catalog.Server, error) {
	file, err := document.Parse("shop", []byte(text))
	if err != nil {
		return nil, err
	}
	return FromFile(file)
}

// expand writes out the parts that every shape shares.
var expand = strings.NewReplacer(
	"HEAD", `"name":"get_tide","description":"Get a tide."`,
	"SCHEMA", `{"type":"object","properties":{"type":{"type":"string"}}}`,
).Replace

func TestEveryShapeGivesTheSameTool(t *testing.T) {
	want, err := serverFrom(expand(`{"tools":[{HEAD,"inputSchema":SCHEMA}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for about, text := range map[string]string{
		"JSON-RPC": `{"result":{"tools":[{HEAD,"inputSchema":SCHEMA}]},"jsonrpc":"2.0","id":1}`,
		"recorded session": `{"jsonrpc":"2.0","id":1,"result":{}}` + "\n" +
			`{"jsonrpc":"2.0","id":2,"result":{"tools":[{HEAD,"inputSchema":SCHEMA}]}}`,
		"bare array":      `[{HEAD,"inputSchema":SCHEMA}]`,
		"one tool":        `{HEAD,"inputSchema":SCHEMA}`,
		"map by name":     `{"get_tide":{"description":"Get a tide.","inputSchema":SCHEMA}}`,
		"map under tools": `{"tools":{"get_tide":{"description":"Get a tide.","inputSchema":SCHEMA}}}`,
		"Python dump": `{"tools":[{HEAD,"title":null,"input_schema":SCHEMA,"output_schema":null,` +
			`"annotations":null,"meta":null}],"next_cursor":null}`,
		"Anthropic": `{"model":"m","tools":[{"type":"web_search_20250305","name":"web_search"},{HEAD,` +
			`"input_schema":SCHEMA}]}`,
		"OpenAI chat": `{"model":"m","tools":[{"type":"function","function":{HEAD,"parameters":SCHEMA}}]}`,
		"OpenAI responses": `{"model":"m","tools":[{"type":"tool_search"},{"type":"function",HEAD,` +
			`"parameters":SCHEMA}]}`,
		"OpenAI namespace": `[{"type":"namespace","name":"sea","description":"d","tools":[{"type":"function",HEAD,` +
			`"parameters":SCHEMA}]}]`,
		"OpenAI functions": `{"model":"m","functions":[{HEAD,"parameters":SCHEMA}]}`,
		"Gemini": `{"tools":[{"googleSearch":{}},{"functionDeclarations":[{HEAD,` +
			`"parameters":{"type":"OBJECT","properties":{"type":{"type":"STRING"}}}}]}]}`,
		"Gemini, dumped": `{"tools":[{"function_declarations":null,"google_search":{}},{"google_search":null,` +
			`"function_declarations":[{HEAD,"parameters_json_schema":null,` +
			`"parameters":{"any_of":null,"type":"OBJECT","properties":{"type":{"enum":null,"type":"STRING"}}}}]}]}`,
		"name outside too": `[{"type":"function","name":"get_tide","function":{HEAD,"parameters":SCHEMA}}]`,
		"list of pages":    `[{"tools":[],"nextCursor":"2"},{"tools":[{HEAD,"inputSchema":SCHEMA}]}]`,
		"JSON-RPC batch": `[{"jsonrpc":"2.0","id":1,"result":{}},{"jsonrpc":"2.0","id":2,"result":{"tools":[{HEAD,` +
			`"inputSchema":SCHEMA}]}}]`,
		"saved by curl": "event: message\ndata: " +
			`{"jsonrpc":"2.0","id":2,"result":{"tools":[{HEAD,"inputSchema":SCHEMA}]}}`,
		"Gemini, JSON": `{"function_declarations":[{HEAD,"parametersJsonSchema":SCHEMA}]}`,
		"Bedrock": `{"toolConfig":{"tools":[{"toolSpec":{HEAD,"inputSchema":{"json":SCHEMA}}},` +
			`{"cachePoint":{"type":"default"}}]}}`,
		"bundle, static": `{"manifest_version":"0.3","server":{},"tools":[{HEAD}],` +
			`"_meta":{"x":{"static_responses":{"tools/list":{"tools":[{HEAD,"inputSchema":SCHEMA}]}}}}}`,
		"YAML": "name: sea\ntools:\n  - name: get_tide\n    description: Get a tide.\n" +
			"    parameters: SCHEMA\n",
	} {
		got, err := serverFrom(expand(text))
		if err != nil {
			t.Errorf("%s: %v", about, err)
		} else if len(got.Tools) != 1 || got.Tools[0].Hash() != want.Tools[0].Hash() || got.NoSchemas ||
			got.NextCursor != nil {
			t.Errorf("%s: got %d tools, the first %s", about, len(got.Tools), got.Tools[0].Definition)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`[{HEAD,"arguments":[{"name":"a"}]}]`: `shop:1:61: "arguments" does not ` +
			`hold a JSON Schema`,
		`{"tools":[{HEAD,"parameters":[{"name":"a"}]}]}`: `"parameters" does not hold a JSON ` +
			`Schema`,
		`{"tools":[{HEAD,"parameters":{"type":{"type":"string"}}}]}`: `"parameters" does not hold a JSON ` +
			`Schema`,
		`{"tools":[{HEAD,"InputSchema":SCHEMA}]}`: `"InputSchema" does not hold a JSON ` +
			`Schema`,
		`{"tools":[{HEAD,"spec":{"inputSchema":SCHEMA}}]}`: `"spec" does not hold a JSON Schema`,
		`{"tools":[{"name":"a","type":"query","parameters":[{"name":"a"}]}]}`: `"parameters" does not hold a JSON ` +
			`Schema`,
		`{"functions":[{HEAD}],"runtimes":[]}`:                   "no tools here",
		`{"name":"pkg","description":"d","tools":{"node":"20"}}`: "no tools here",
		`{"tools":"none"}`: "tools must be a list, not a string",
		`{"tools":[{HEAD,"inputSchema":SCHEMA}],"tools":[]}`:             `the key "tools" is given twice`,
		`{"a":{"inputSchema":SCHEMA},"a":{"inputSchema":SCHEMA}}`:        `the key "a" is given twice`,
		`{HEAD,"inputSchema":SCHEMA}` + "\n" + `{"label":"x"}`:           "shop:2:1: this is neither a tool",
		`{"jsonrpc":"2.0","id":1,"error":{"code":1,"message":"denied"}}`: "the saved response is an error: denied",
		`{"pullFailed":"timed out"}`:                                     "its pull failed (timed out)",
	} {
		if _, err := serverFrom(expand(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestMalformedToolsAreKept(t *testing.T) {
	server, err := serverFrom(
		expand(`{"tools":[null,"x",{"name":7},{HEAD},{HEAD,"inputSchema":SCHEMA,"annotations":{"readOnlyHint":false,` +
			`"title":null},"x-own":1.0}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if len(server.Tools) != 5 {
		t.Fatalf("got %d tools", len(server.Tools))
	}
	last := server.Tools[4]
	if last.Annotations.String() != `{"readOnlyHint":false}` || last.Definition.Get("x-own").Text != "1.0" {
		t.Errorf("got %s", last.Definition)
	}
}

func TestSnakeCaseIsUndoneOnlyWhereDumpsHaveIt(t *testing.T) {
	server, err := serverFrom(`{"name":"a","max_items":1,"annotations":{"read_only_hint":true},
		"parameters":{"type":"OBJECT",
		"properties":{"max_items":{"any_of":[{"type":"ARRAY","max_items":2,"title":null}]}}}}`)
	const want = `{"name":"a","max_items":1,"annotations":{"readOnlyHint":true},` +
		`"inputSchema":{"type":"object","properties":{"max_items":{"anyOf":[{"type":"array","maxItems":2}]}}}}`
	if err != nil {
		t.Fatal(err)
	}
	got := server.Tools[0].Definition.String()
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestANamelessFunctionIsNoBuiltIn(t *testing.T) {
	server, err := serverFrom(expand(`{"tools":[{"type":"function","function":{"parameters":SCHEMA}}]}`))
	if err != nil || len(server.Tools) != 1 || server.Tools[0].InputSchema == nil {
		t.Errorf("%+v, %v", server, err)
	}
}

func TestTooManyTools(t *testing.T) {
	_, err := serverFrom(`{"tools":[` + strings.Repeat("0,", MaxTools) + `0]}`)
	if err == nil || !strings.Contains(err.Error(), "more tools than the limit") {
		t.Error(err)
	}
}

func TestASnapshotIsNotRespelled(t *testing.T) {
	const tool = `{HEAD,"input_schema":SCHEMA,"meta":{}}`
	server, err := serverFrom(expand(`{"asSent":true,"tools":[` + tool + `]}`))
	if err != nil || server.Live || server.Tools[0].Definition.String() != expand(tool) {
		t.Errorf("%+v, %v", server, err)
	}
}

func TestPages(t *testing.T) {
	for text, incomplete := range map[string]bool{
		`{"tools":[{HEAD}],"nextCursor":"2"}`:                               true,
		`{"tools":[{HEAD}],"nextCursor":2}`:                                 true,
		`{"tools":[{HEAD}],"nextCursor":""}`:                                false,
		`{"tools":[{HEAD}],"nextCursor":"","resultType":"complete"}`:        true,
		`{"tools":[{HEAD}],"nextCursor":"2"}` + "\n" + `{"tools":[{HEAD}]}`: false,
	} {
		if server, err := serverFrom(expand(text)); err != nil || (server.NextCursor != nil) != incomplete {
			t.Errorf("%s: %+v, %v", text, server, err)
		}
	}
}

func TestBundleManifestHasNoSchemas(t *testing.T) {
	server, err := serverFrom(expand(`{"manifest_version":"0.3","server":{},"tools":[{HEAD}]}`))
	if err != nil || !server.NoSchemas || server.Tools[0].InputSchema != nil {
		t.Errorf("%+v, %v", server, err)
	}
}

func FuzzFromFile(f *testing.F) {
	for _, seed := range []string{
		`{"tools":[{"function":{HEAD,"parameters":SCHEMA}}]}`, `{"a":{"inputSchema":{"json":SCHEMA}}}`,
		`[{HEAD,"_meta":{"toolcrib":{"scopes":["a"]}}}]`,
	} {
		f.Add(expand(seed))
	}
	f.Fuzz(func(t *testing.T, text string) {
		server, err := serverFrom(text)
		if err != nil {
			return
		}
		for _, tool := range catalog.New(server).Tools {
			if tool.At("inputSchema", "type") == nil {
				t.Errorf("%s has no place", tool.Definition)
			}
		}
	})
}
