package openapi

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// wantCalls checks which arguments fit an operation with this body. In the YAML, @ stands for the path of the components.
func wantCalls(t *testing.T, body, components string, fits map[string]bool) {
	t.Helper()
	text := "openapi: 3.0.3\npaths: {/a: {post: {requestBody: {required: true, content: {application/json: {schema: " + body + "}}}}}}\n" +
		"components:\n  schemas:" + components
	server, err := read(t, strings.ReplaceAll(text, "@", "#/components/schemas/"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	root := server.Tools[0].InputSchema
	validator, err := schema.Compile(root.Clone())
	if err != nil {
		t.Fatalf("%v: %s", err, root)
	}
	for arguments, want := range fits {
		given, _ := document.ParseValue("arguments.json", []byte(arguments))
		if err := schema.Validate(validator, given); (err == nil) != want {
			t.Errorf("%s: %v, against %s", arguments, err, root)
		}
	}
}

func TestADiscriminatorChoosesAmongBranchesThatOverlap(t *testing.T) {
	const shapes = `
    Circle: {properties: {kind: {type: string}, radius: {type: number}}}
    Square: {properties: {kind: {type: string}, side: {type: number}}}`
	const union = "{oneOf: [{$ref: '@Circle'}, {$ref: '@Square'}], discriminator: {propertyName: kind"
	wantCalls(t, union+"}}", shapes, map[string]bool{`{"body":{"kind":"Circle","radius":1}}`: true})
	wantCalls(t, union+", mapping: {round: '@Circle', disc: Circle, box: '@Square'}}}", shapes, map[string]bool{
		`{"body":{"kind":"round","radius":1}}`: true, `{"body":{"kind":"disc"}}`: true, `{"body":{"kind":"box","side":1}}`: true,
		`{"body":{"kind":"round","radius":"1"}}`: false, `{"body":{"kind":"star"}}`: false,
	})
}

func TestAChildMayInheritFromTheParentThatListsIt(t *testing.T) {
	const pets = `
    Pet: {required: [kind], properties: {kind: {type: string}}, oneOf: [{$ref: '@Cat'}, {$ref: '@Dog'}], discriminator: {propertyName: kind}}
    Cat: {allOf: [{$ref: '@Pet'}, {properties: {lives: {type: integer}}}]}
    Dog: {allOf: [{$ref: '@Pet'}, {properties: {bark: {type: string}}}]}`
	wantCalls(t, "{$ref: '@Pet'}", pets, map[string]bool{`{"body":{"kind":"Cat","lives":9}}`: true, `{"body":{"lives":9}}`: false})
	wantCalls(t, "{$ref: '@Cat'}", pets, map[string]bool{`{"kind":"Cat","lives":9}`: true, `{"lives":9}`: false, `{"kind":"Cat","lives":""}`: false})
}

func TestAReadOnlyPropertyIsNeverRequired(t *testing.T) {
	const base = `
    Id: {type: string, readOnly: true}
    Base: {properties: {id: {allOf: [{$ref: '@Id'}], description: Its ID}, name: {type: string}}}
    Line: {allOf: [{$ref: '@Base'}, {required: [id, name]}]}`
	wantCalls(t, "{$ref: '@Line'}", base, map[string]bool{`{"name":"a"}`: true, `{}`: false})
	wantCalls(t, "{properties: {line: {$ref: '@Line'}}}", base, map[string]bool{`{"line":{"name":"a"}}`: true, `{"line":{}}`: false})
	wantCalls(t, "{allOf: [{$ref: '@Line'}, {properties: {name: {readOnly: true}}}]}", base, map[string]bool{`{}`: true})
}

func TestNullFitsANullableUnionOfNullableBranches(t *testing.T) {
	wantCalls(t, "{properties: {a: {nullable: true, oneOf: [{$ref: '@Text'}, {type: integer}]}}}", " {Text: {type: string, nullable: true}}",
		map[string]bool{`{"a":null}`: true, `{"a":1}`: true, `{"a":true}`: false})
}

func wantRequest(t *testing.T, text, want string) {
	t.Helper()
	server, err := read(t, text, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := server.Tools[0].Definition.Get("_meta", rest.MetaKey).String(); !strings.Contains(got, want) {
		t.Errorf("%s\ngives %s", text, got)
	}
}

func TestAPathKeepsTheParametersBesideItsReference(t *testing.T) {
	wantRequest(t, "openapi: 3.1.0\npaths: {/a: {$ref: '#/x-a', parameters: [{name: q, in: query}]}}\nx-a: {get: {}}", `"q":{"in":"query"}`)
}

func TestTheRequestSaysHowToEncodeItsArguments(t *testing.T) {
	swagger := func(consumes, parameter string) string {
		return "swagger: '2.0'\nconsumes: [" + consumes + "]\npaths: {/a: {post: {parameters: [{name: a, " + parameter + "}]}}}"
	}
	wantRequest(t, swagger("application/json", "in: formData, type: file"), `"multipart/form-data"`)
	wantRequest(t, swagger("application/json, application/x-www-form-urlencoded", "in: formData"), `"application/x-www-form-urlencoded"`)
	wantRequest(t, swagger("application/json, multipart/form-data", "in: formData"), `"multipart/form-data"`)
	wantRequest(t, swagger("text/xml, application/vnd.a+json", "in: body"), `"application/vnd.a+json"`)
	wantRequest(t, swagger("", "in: query, type: array"), `{"in":"query","collectionFormat":"csv"}`)
	wantRequest(t, "openapi: 3.0.0\npaths: {/a: {get: {parameters: [{name: a, in: query, style: form, explode: false}]}}}",
		`{"in":"query","style":"form","explode":false}`)
}
