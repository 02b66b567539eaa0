package tokencount

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

func TestWhatIsNoWasteIsLeft(t *testing.T) {
	for why, inputSchema := range map[string]string{
		"a pattern that narrows": `{"properties":{"a":{"format":"email","pattern":"@example[.]com$"}}}`,
		"a pattern alone":        `{"properties":{"a":{"pattern":"` + strings.Repeat("[a-z]", 20) + `"}}}`,
		"a real bound":           `{"properties":{"a":{"type":"integer","minimum":0,"maximum":255}}}`,
		"a free-form object":     `{"properties":{"a":{"type":"object","additionalProperties":true}}}`,
		"an evaluated property": `{"allOf":[{"properties":{"a":{}},"additionalProperties":true}],` +
			`"unevaluatedProperties":false}`,
		"a target of a reference": `{"properties":{"a":{"$ref":"#/additionalProperties"}},"additionalProperties":{}}`,
		"null as the only way":    `{"properties":{"a":{"type":["string","null"]}},"required":["a"]}`,
		"null with a meaning": `{"properties":{"a":{"type":["string","null"],"description":"Pass null to clear ` +
			`it."}}}`,
		"properties of that name": `{"properties":{"format":{"const":"int32"},` +
			`"maximum":{"default":{"maximum":2147483647}}}}`,
	} {
		savings := Run(shop(t, tool("order_get", "", inputSchema)), Options{}).Savings
		if len(savings) > 0 {
			t.Errorf("%s: %+v", why, savings)
		}
	}
}

func TestNullsGoAtEveryDepth(t *testing.T) {
	root := catalogtest.JSON(t, `{"properties":{
		"a":{"anyOf":[{"properties":{"b":{"type":["null","string"]}}},{"type":"null"}],
			"default":null,"description":"A."},
		"c":{"anyOf":[{"type":"string"},{"type":"number"},{"type":"null"}]},
		"d":{"anyOf":[{"description":"In."},{"type":"null"}],"description":"Out."}}}`)
	want := `{"properties":{"a":{"properties":{"b":{"type":"string"}},"description":"A."},` +
		`"c":{"anyOf":[{"type":"string"},{"type":"number"}]},"d":{"anyOf":[{"description":"In."}],` +
		`"description":"Out."}}}`
	before := root.String()
	edits := trim.Analyze(root).DroppingNulls()
	written := string(jsonWriter{edits: edits}.append(nil, root))
	if written != want || edits.Apply(root).String() != want {
		t.Errorf("written %s\ncopied  %s\nwant    %s", written, edits.Apply(root), want)
	}
	if root.String() != before {
		t.Error("the original has changed")
	}
}

const describedParameters = `{"properties":{"id":{"description":"The number on the receipt."},"状态":{},
	"state":{"description":"订单的状态"},"note":{},"limit":{"description":"Page size."}}}`

func TestParameterDocs(t *testing.T) {
	for description, want := range map[string]string{
		"Get it.\n\nArgs:\n  id (str): The number on\n    the receipt\n\nReturns: it.": "Get it.\n\n\nReturns: it.",
		"Get it.\r\n- `id`: the number on the receipt\r\n- note: Any text.":            "Get it.\r\n- note: Any text.",
		"Get it.\n:param id: The number on the receipt.":                               "Get it.",
		"查询。\n参数：\nstate：订单的状态。":                                                       "查询。",
		"Get it.\nArgs:\nid: The number on the receipt.\nnote: Any text.": "Get it.\nArgs:\n" +
			"note: Any text.",
		"Example:\n{\n\"id\": \"the number\"\n}":                                "",
		"Get it.\nArgs:\nlimit: Page size, at most 50 unless you are an admin.": "",
	} {
		d := Definition{
			Description: document.NewString(description), InputSchema: catalogtest.JSON(t, describedParameters),
		}
		got := withoutParameterDocs(d)
		if want == "" && got != d || want != "" && got.Description.Str() != want {
			t.Errorf("%q becomes %q, want %q", description, got.Description.Str(), want)
		}
	}
}

func FuzzSavings(f *testing.F) {
	f.Add("Get it.\nArgs:\n id: The number on the receipt.", describedParameters)
	f.Add("", `{"properties":{"a":{"anyOf":[{"type":["null","array"],"format":"uint8"},{"type":"null"}],`+
		`"default":null}}}`)
	f.Fuzz(func(t *testing.T, description, inputSchema string) {
		root, err := document.ParseValue("schema.json", []byte(inputSchema))
		if err != nil || root == nil {
			return
		}
		d := Definition{document.NewString("a"), document.NewString(description), root}
		before := root.String()
		Claude.savings(d, Claude.Count(d), boilerplate{})
		edits := trim.Analyze(root).DroppingNulls()
		written := string(jsonWriter{edits: edits}.append(nil, root))
		if written != edits.Apply(root).String() || root.String() != before {
			t.Errorf("%s is written as %s, and copied as %s", before, written, edits.Apply(root))
		}
	})
}

func TestFixesAreForTheServersSDK(t *testing.T) {
	const nullable = `"b":{"type":["string","null"]}`
	for want, inputSchema := range map[trim.SDK]string{
		trim.Zod:      `{"$schema":"x","properties":{` + nullable + `}}`,
		trim.Pydantic: `{"properties":{"a":{"anyOf":[{},{"type":"null"}],"default":null}}}`,
		trim.Schemars: `{"properties":{"a":{"format":"uint8"},` + nullable + `}}`,
		trim.Go:       `{"properties":{"a":{"type":["null","array"]}}}`,
		"":            `{"properties":{` + nullable + `}}`,
	} {
		var got trim.SDK
		for _, saving := range Run(shop(t, tool("order_get", "", inputSchema)), Options{}).Savings {
			for _, fix := range saving.Fixes {
				if saving.Cause == OptionalNulls {
					got += fix.SDK
				}
			}
		}
		if got != want {
			t.Errorf("%s has fixes for %q, want %q", inputSchema, got, want)
		}
	}
}
