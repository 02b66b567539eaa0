package openapi

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

func read(t testing.TB, text string, options Options) (*catalog.Server, error) {
	file, err := document.ParseText("api.yaml", text)
	if err != nil || !Describes(file) {
		t.Fatalf("%v, or no description:\n%s", err, text)
	}
	return Read(file, options)
}

func TestInputSchemas(t *testing.T) {
	const pet = "components: {schemas: {Unused: {type: string}, Pet: {type: object, required: [id, name], properties: {" +
		"id: {type: integer, readOnly: true}, name: {type: string}, parent: {$ref: '#/components/schemas/Pet'}}}}}"
	body := func(schema string) string {
		return "openapi: 3.0.3\npaths: {/a: {post: {requestBody: {required: true, content: {text/xml: {}, application/json: {schema: " + schema + "}}}}}}\n" + pet
	}
	for text, want := range map[string]string{
		body("{$ref: '#/components/schemas/Pet'}"): `{"name":{"type":"string"},"parent":{"$ref":"#/$defs/Pet"}},"required":["name"],"propertyNames":{"not":{"enum":["id"]}},` +
			`"$defs":{"Pet":{"type":"object","required":["name"],"properties":{"name":{"type":"string"},"parent":{"$ref":"#/$defs/Pet"}},"propertyNames":{"not":{"enum":["id"]}}}}`,
		body("{allOf: [{properties: {a: {type: string}}}, {required: [a], properties: {a: {minLength: 1}, b: true}}]}"): `{"a":{"allOf":[{"type":"string"},{"minLength":1}]},"b":true},"required":["a"]`,
		body("{type: array, items: {type: number, minimum: 0, exclusiveMinimum: true, example: 1.50, x-a: 1}}"):         `{"body":{"type":"array","items":{"type":"number","exclusiveMinimum":0,"examples":[1.50]}}},"required":["body"],"additionalProperties":false`,
		body("{properties: {x-a: {type: string, enum: [a], nullable: true, default: {$ref: no}}}}"):                     `{"x-a":{"type":["string","null"],"enum":["a",null],"default":{"$ref":"no"}}}`,
		`openapi: 3.1.0
paths:
  /a/{id}/{rest}:
    parameters: [{name: id, in: path, schema: {type: string}}, {name: q, in: query, schema: {type: string}}]
    put:
      parameters: [{name: q, in: query, description: Q, schema: {type: integer}}, {name: id, in: header}, {name: Accept, in: header}, {name: c, in: cookie}]
      requestBody: {content: {application/json: {schema: {properties: {id: {type: boolean}}}}}}`: `{"id__path":{"type":"string"},"q":{"type":"integer","description":"Q"},` +
			`"id__header":{},"id":{"type":"boolean"},"rest":{"type":"string"}},"required":["id__path","rest"]`,
		`swagger: 2.0
paths: {/a: {post: {parameters: [{name: f, in: formData, type: file, required: true}, {$ref: '#/parameters/tags'}]}}}
parameters: {tags: {name: tags, in: query, type: array, items: {type: string}, collectionFormat: csv}}`: `{"f":{"type":"string","format":"binary"},` +
			`"tags":{"type":"array","items":{"type":"string"}}},"required":["f"],"additionalProperties":false`,
	} {
		server, err := read(t, text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := server.Tools[0].InputSchema.String(); got != `{"type":"object","properties":`+want+"}" {
			t.Errorf("%s\ngives %s", text, got)
		}
	}
}

const shop = `openapi: 3.1.0
security: [{}, {key: []}, {oauth: [read], oidc: [staff]}, {oauth: [admin]}]
paths:
  /orders/{id}:
    get: {tags: [Orders, Other], deprecated: true}
    delete: {operationId: orders/drop, security: []}
    put: {operationId: orders_drop, security: [{oauth: [write]}]}
`

func TestNamesEffectsAndGovernance(t *testing.T) {
	server, err := read(t, shop, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, tool := range server.Tools {
		g := tool.Governance
		got = append(got, fmt.Sprint(tool.File.Position(tool.At()).Line, " ", tool.Name, " ", tool.Annotations.Get("readOnlyHint").IsTrue(),
			tool.Annotations.Get("destructiveHint").IsTrue(), g.Scopes, g.Domain, " ", g.Deprecated.Notice))
	}
	want := []string{"5 get_orders_by_id true false [read staff]Orders deprecated", "6 orders_drop_2 false true [] ", "7 orders_drop false false [write] "}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSelection(t *testing.T) {
	for want, chosen := range map[string]Selection{
		"get_orders_by_id":      {Filter: Filter{Tags: []string{"orders"}}},
		"orders_drop":           {Filter: Filter{Paths: []string{"/orders/*"}, Methods: []string{"PUT", "get", "head"}}, Exclude: Filter{Tags: []string{"Other"}}},
		`did you mean "Orders"`: {Exclude: Filter{Tags: []string{"Ordrs"}}},
	} {
		server, err := read(t, shop, Options{Operations: &chosen})
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && (len(server.Tools) != 1 || server.Tools[0].Name != want) {
			t.Errorf("want %s, got %v, %v", want, server, err)
		}
	}
}

func TestAFaultIsAnErrorAtItsLine(t *testing.T) {
	for operation, want := range map[string]string{
		"get: {parameters: [{$ref: '#/nothing'}]}":                    "refers to nothing",
		"get: {parameters: [{$ref: 'https://a.example/p.json'}]}":     "fetches nothing",
		"get: {parameters: [{$ref: 'p.json'}]}":                       "another file",
		"get: {parameters: [{$ref: '#/paths/~1b/get/parameters/0'}]}": "in a circle",
		"get: {parameters: [{in: query}]}":                            `needs "name"`,
		"get: {parameters: [{name: a, in: qeury}]}":                   "qeury",
		"get: {security: [{oauth: read}]}":                            "security must be",
		"post: {requestBody: {schema: {}}}":                           `needs "content"`,
		"gte: {operationId: a}":                                       "no HTTP method",
		"get: 7":                                                      "must be an object",
	} {
		_, err := read(t, "openapi: 3.0.0\npaths:\n  /a: {get: {}}\n  /b: {"+operation+"}", Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "api.yaml:4:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", operation, err)
		}
	}
}

func TestExpansionHasALimit(t *testing.T) {
	text := "openapi: 3.0.0\nbig: {description: " + strings.Repeat("x", 1<<20) + "}\npaths:\n"
	for i := range 400 {
		text += fmt.Sprintf("  /%d: {get: {parameters: [{name: a, in: query, schema: {$ref: '#/big'}}]}}\n", i)
	}
	if _, err := read(t, text, Options{}); err == nil || !strings.Contains(err.Error(), "past the limit") {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(shop)
	f.Add("swagger: '2.0'\npaths: {'/{a}': {$ref: '#/x'}}\nx: {post: {parameters: [{in: body, name: b, schema: {allOf: [{$ref: '#/y'}]}}]}}\n" +
		"y: {nullable: true, example: 1, required: [a], properties: {a: {$ref: '#/y', nullable: true, readOnly: true}, b: {items: [{$ref: '#/y'}]}}}")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := document.ParseText("api.yaml", text)
		if err != nil || !Describes(file) {
			return
		}
		server, err := Read(file, Options{})
		if err != nil {
			return
		}
		for _, tool := range server.Tools {
			if again, err := document.Parse("tool.json", tool.Definition.AppendJSON(nil)); err == nil && len(again.Repeated) > 0 || tool.Name == "" {
				t.Errorf("the tool is %s", tool.Definition)
			}
		}
	})
}
