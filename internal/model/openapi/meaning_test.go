package openapi

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/testkit/resttest"
)

type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

// maybe returns one of the choices, or more often nothing.
func (d dice) maybe(choices ...string) string { return d.pick("", "", d.pick(choices...)) }

func (d dice) scalar() string {
	return d.pick("{type: string}", "{type: integer, minimum: 1, maximum: 9}", "{type: boolean}", "{type: string, enum: [a, b]}")
}

func (d dice) parameter(name string) string {
	const object = "{type: object, required: [r], properties: {r: {type: integer}, g: {type: string}}}"
	list := "{type: array, items: " + d.scalar() + "}"
	return fmt.Sprintf("{name: '%s', required: %s, %s}", name, d.pick("true", "false"), d.pick(
		"in: query, schema: "+d.scalar(),
		"in: query, schema: "+list+d.maybe(", explode: false"),
		"in: query, explode: false, style: "+d.pick("pipeDelimited", "spaceDelimited")+", schema: "+list,
		"in: query, explode: false, schema: "+object,
		"in: query, content: {application/json: {schema: "+object+"}}",
	))
}

func (d dice) object(depth int) string {
	var properties []string
	for _, name := range []string{"a", "b", "id", "'f[x]'"} {
		switch {
		case d.IntN(3) == 0:
		case d.IntN(5) == 0:
			properties = append(properties, name+": {type: string, readOnly: true}")
		case d.IntN(4) == 0 && depth == 0:
			properties = append(properties, name+": "+d.object(1))
		case d.IntN(6) == 0:
			properties = append(properties, name+": {$ref: '#/components/schemas/Code'"+d.maybe(", maxLength: 1", ", nullable: true")+"}")
		default:
			properties = append(properties, name+": "+d.scalar())
		}
	}
	return "{type: object, properties: {" + strings.Join(properties, ", ") + "}" +
		d.maybe(", required: [a]", ", required: [a, b]", ", required: [z]") +
		d.maybe(", additionalProperties: false", ", additionalProperties: false", ", additionalProperties: {type: integer}") +
		d.maybe(", minProperties: 1", ", minProperties: 2", ", maxProperties: 2", "") + "}"
}

func (d dice) description() string {
	parameters := []string{"{name: id, in: path, required: true, schema: {type: integer}" + d.maybe(", style: label", ", style: matrix") + "}"}
	for _, name := range []string{"q", "a", "filter[status]"} {
		if d.IntN(3) == 0 {
			parameters = append(parameters, d.parameter(name))
		}
	}
	if d.IntN(4) == 0 {
		parameters = append(parameters, "{name: X-Tags, in: header, schema: {type: array, items: {type: integer}}}")
	}
	body := d.pick(d.object(0), d.object(0), "{$ref: '#/components/schemas/Thing'}",
		"{allOf: [{$ref: '#/components/schemas/Thing'}, {type: object, properties: {c: {type: integer}}"+d.maybe(", required: [c]")+"}]}")
	return fmt.Sprintf(`openapi: 3.0.3
info: {title: t, version: '1'}
paths:
  /things/{id}:
    post:
      parameters: [%s]
      requestBody: {required: %s, content: {application/json: {schema: %s}}}
      responses: {'204': {description: Done}}
components: {schemas: {Code: {type: string}, Thing: %s}}
`, strings.Join(parameters, ", "), d.pick("true", "false"), body, d.object(0))
}

// spoil makes a change that may or may not keep the arguments right. It leaves a parameter's type alone, as a query has none.
func (d dice) spoil(arguments *document.Node, operation *rest.Operation) {
	target := arguments
	if members := arguments.Members(); len(members) > 0 {
		chosen := members[d.IntN(len(members))]
		place := operation.Arguments[chosen.Key].In
		if chosen.Is(document.Object) && (place == rest.InBody || place == rest.AsBody) {
			target = chosen
		}
	}
	key := d.pick("a", "b", "id", "z", "f[x]", "f_x", "q")
	argument, isListed := operation.Arguments[key]
	if d.IntN(2) == 0 {
		target.Delete(key)
	} else if target != arguments || !isListed || argument.In == rest.InBody {
		target.Set(key, resttest.Parse(d.pick(`"a"`, `3`, `true`, `"long"`)))
	}
}

// Arguments fit a tool exactly when the request that they make fits the operation, as kin-openapi reads it.
func TestArgumentsFitExactlyWhenTheirRequestDoes(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 2))}
	verdicts := map[bool]int{}
	for range 400 {
		text := d.description()
		server, err := read(t, text, Options{})
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		tool := server.Tools[0]
		oracle, oracleErr := resttest.NewOracle([]byte(text))
		operation, operationErr := rest.OperationOf(tool.Definition)
		validator, validatorErr := schema.Compile(tool.InputSchema)
		if oracleErr != nil || operationErr != nil || validatorErr != nil {
			t.Fatal(oracleErr, operationErr, validatorErr, text)
		}
		for range 12 {
			arguments := resttest.Arguments(d.Rand, tool.InputSchema)
			if d.IntN(2) == 0 {
				d.spoil(arguments, operation)
			}
			request, refusal := operation.Build(arguments, nil)
			if refusal == nil {
				refusal = oracle.CheckBuilt(operation, request)
			}
			misfit := schema.Validate(validator, arguments)
			if (misfit == nil) != (refusal == nil) {
				t.Fatalf("%s\nthe tool says: %v\nthe oracle says: %.300v\n%s\n%s", arguments, misfit, refusal, tool.InputSchema, text)
			}
			verdicts[misfit == nil]++
		}
	}
	if verdicts[true] < 1000 || verdicts[false] < 1000 {
		t.Errorf("too few of one kind: %v", verdicts)
	}
}

// requestOf makes a call of a description's first operation, and returns it as "METHOD TARGET BODY", or the error.
func requestOf(t *testing.T, text, arguments string) string {
	t.Helper()
	server, err := read(t, text, Options{})
	if err != nil {
		t.Fatal(err)
	}
	operation, err := rest.OperationOf(server.Tools[0].Definition)
	if err != nil {
		t.Fatal(err)
	}
	validator, err := schema.Compile(server.Tools[0].InputSchema)
	if err == nil {
		err = schema.Validate(validator, resttest.Parse(arguments))
	}
	if err != nil {
		return "misfit: " + err.Error()
	}
	request, err := operation.Build(resttest.Parse(arguments), nil)
	if err != nil {
		return "refused: " + err.Error()
	}
	return fmt.Sprintf("%s %s%s?%s %s", request.Method, operation.Server, request.Path, request.Query, request.Body)
}

func TestWhatTheOracleCannotJudge(t *testing.T) {
	const form = `openapi: 3.0.3
paths: {/a: {post: {requestBody: {content: {application/x-www-form-urlencoded: {
  schema: {properties: {items: {type: array}, tags: {type: array}, note: {type: object}}},
  encoding: {items: {style: deepObject, explode: true}}}}}}}}`
	const identifiers = `openapi: 3.1.0
paths: {/a: {get: {parameters: [{name: q, in: query, schema: {$ref: 'https://example.com/s/outer'}}]}}}
components:
  schemas:
    Outer: {$id: 'https://example.com/s/outer', allOf: [{$ref: inner}, {$ref: '#short'}, {$ref: '#/$defs/Long'}],
      $defs: {Short: {$anchor: short, maxLength: 3}, Long: {minLength: 2}}}
    Inner: {$id: 'https://example.com/s/inner', $ref: '#/components/schemas/Text'}
    Text: {type: string}`
	const closed = "openapi: 3.1.0\npaths: {/a: {put: {requestBody: {required: true, content: {application/json: {schema: " +
		"{allOf: [{properties: {a: {}, role: {readOnly: true}}}], unevaluatedProperties: false}}}}}}}"
	const servers = "openapi: 3.0.0\nservers: [{url: 'https://api.example/v1'}]\npaths: {/a: {servers: [%s], get: {}}}"
	const orders = "openapi: 3.0.0\npaths: {'/orders/{id}': {get: {}}, '/orders/{id}/%s': {%s: {}}}"
	for _, c := range [][3]string{
		{form, `{"items": [{"id": "a&b"}], "tags": ["x", "y"], "note": {"k": 1}, "more": true}`,
			"POST /a? items%5B0%5D%5Bid%5D=a%26b&tags=x&tags=y&note=%7B%22k%22%3A1%7D&more=true"},
		{identifiers, `{"q": "abc"}`, "GET /a?q=abc "},
		{identifiers, `{"q": "abcd"}`, "misfit"},
		{identifiers, `{"q": "a"}`, "misfit"},
		{identifiers, `{"q": 12}`, "misfit"},
		{identifiers, `{"other": 1}`, "misfit"},
		{closed, `{}`, "PUT /a? {}"},
		{closed, `{"role": "admin"}`, "misfit"},
		{fmt.Sprintf(servers, "{url: 'https://{r}.example', variables: {r: {default: up}}}"), `{}`, "GET https://up.example/a?"},
		{fmt.Sprintf(servers, "{url: 'https://api.example/v2'}"), `{}`, "GET /v2/a?"},
		{fmt.Sprintf(servers, "{url: 'https://api.example/v1/'}"), `{}`, "GET /a?"},
		{fmt.Sprintf(orders, "notes", "get"), `{"id": "7/notes"}`, "refused"},
		{fmt.Sprintf(orders, "notes", "post"), `{"id": "7/notes"}`, "GET /orders/7%2Fnotes?"},
		{"openapi: 3.2.0\npaths: {/a: {additionalOperations: {COPY: {}}}}", `{}`, "COPY /a?"},
		{"openapi: 3.2.0\npaths: {/a: {query: {parameters: [{name: s, in: querystring, content: {application/x-www-form-urlencoded: " +
			"{$ref: '#/components/mediaTypes/M'}}}]}}}\ncomponents: {mediaTypes: {M: {schema: {type: object}}}}",
			`{"s": {"a": 1, "b": "c d"}}`, "QUERY /a?a=1&b=c%20d "},
		{"openapi: 3.0.0\npaths: {/a: {get: {parameters: [{name: 'at<', in: query}, {name: 'at>', in: query}, {name: $top, in: query}, " +
			"{name: top, in: query}, {name: 单号, in: query}]}}}",
			`{"at_lt": 1, "at_gt": 2, "top_2": 3, "top": 4, "parameter": 5}`, "GET /a?at%3C=1&at%3E=2&%24top=3&top=4&%E5%8D%95%E5%8F%B7=5 "},
	} {
		if got := requestOf(t, c[0], c[1]); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%s\n%s gives %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestAReferencesDescriptionCountsFromVersion31(t *testing.T) {
	for version, want := range map[string]string{"3.0.3": "Theirs", "3.1.0": "Ours"} {
		server, err := read(t, "openapi: "+version+"\npaths: {/a: {get: {parameters: [{$ref: '#/p', description: Ours}]}}}\n"+
			"p: {name: q, in: query, description: Theirs}", Options{})
		if err != nil || server.Tools[0].InputSchema.Get("properties", "q", "description").Str() != want {
			t.Errorf("%s: %v, want %s", version, err, want)
		}
	}
}

func TestOutputSchemas(t *testing.T) {
	const pet = "{type: object, required: [id, pin], properties: {id: {readOnly: true}, pin: {writeOnly: true}}}"
	reply := func(schema string) string { return "{content: {application/json: {schema: " + schema + "}}}" }
	for responses, want := range map[string]string{
		"'200': " + reply("{$ref: '#/Pet'}") + ", '404': " + reply("{type: string}"): `{"type":"object","required":["id"],"properties":{"id":{"readOnly":true}}}`,
		"'201': " + reply("{type: array}"):                                           `{"type":"object","properties":{"result":{"type":"array"}},"required":["result"]}`,
		"'200': " + reply(pet) + ", '204': {}":                                       "",
		"'200': {content: {image/png: {schema: {}}}}":                                "",
	} {
		server, err := read(t, "openapi: 3.0.3\npaths: {/a: {get: {responses: {"+responses+"}}}}\nPet: "+pet, Options{Operations: &Selection{OutputSchemas: true}})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if output := server.Tools[0].OutputSchema; output != nil {
			got = output.String()
		}
		if got != want {
			t.Errorf("%s gives %s", responses, got)
		}
	}
}
