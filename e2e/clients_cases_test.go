//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/testkit/verdicts"
)

// clientCases returns the tools to hand to the clients: each field with each kind of value, the schemas listed in
// testdata, and schemas from a seeded grammar. Each schema is tried as input and as output.
func clientCases(t *testing.T) []verdicts.Case {
	var cases []verdicts.Case
	seen := map[[2]string]bool{}
	add := func(pointer string, values ...string) {
		for _, value := range values {
			if !seen[[2]string{pointer, value}] {
				seen[[2]string{pointer, value}] = true
				cases = append(cases, verdicts.Case{Pointer: pointer, Value: value})
			}
		}
	}
	fields := strings.Fields(`/name /title /description /inputSchema /outputSchema /annotations /icons /execution /_meta
		/unknown /annotations/title /annotations/readOnlyHint /annotations/destructiveHint /annotations/idempotentHint
		/annotations/openWorldHint /annotations/unknown /execution/taskSupport /icons/0/src /icons/0/mimeType
		/icons/0/sizes /icons/0/theme /inputSchema/type /inputSchema/properties /inputSchema/required
		/outputSchema/type /outputSchema/properties /outputSchema/required`)
	for _, field := range fields {
		add(field, verdicts.Absent, "null", "true", "1", `""`, `"true"`, "[]", `["a"]`, "[null]", "{}", `{"a":1}`)
	}
	properties := append(linesOf(t, "testdata/clients/property_schemas.jsonl"), generatedSchemas(200)...)
	for _, root := range []string{"/inputSchema", "/outputSchema"} {
		add(root, linesOf(t, "testdata/clients/root_schemas.jsonl")...)
		add(root+"/properties/value", properties...)
	}
	return cases
}

func linesOf(t *testing.T, path string) []string {
	data, err := os.ReadFile(path)
	must(t, err)
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

// generatedSchemas combines the forms that schema generators write, to find faults that need two of them.
func generatedSchemas(count int) []string {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var generate func(depth int) string
	generate = func(depth int) string {
		extra := pick("", "", "", "", "", `,"description":"A note."`,
			`,"default":null`, `,"nullable":true`, `,"title":"T"`)
		if depth == 0 {
			return "{" + pick(`"type":"string"`, `"type":"string"`, `"type":"integer"`, `"type":"boolean"`,
				`"type":"null"`,
				`"type":["string","null"]`, `"type":"string","enum":["a","b"]`, `"type":"integer","enum":[1,2]`,
				`"const":"a"`,
				`"type":"string","maxLength":300`, `"type":"string","pattern":"^[a-z]+$"`,
				`"type":"string","format":"date"`,
				`"type":"number","exclusiveMinimum":0`, `"$comment":"Anything."`) + extra + "}"
		}
		a := generate(depth - 1)
		b := generate(random.IntN(depth))
		switch random.IntN(5) {
		case 0:
			return fmt.Sprintf(`{"type":"array","items":%s%s%s}`,
				a, pick("", "", `,"maxItems":20`, `,"minItems":1`), extra)
		case 1, 2:
			others := pick("", "", `,"additionalProperties":false`, `,"additionalProperties":`+b)
			return fmt.Sprintf(`{"type":"object","properties":{"a":%s,"b":%s},"required":%s%s%s}`,
				a, b, pick(`["a","b"]`, `["a","b"]`, `["a"]`), others, extra)
		default:
			return fmt.Sprintf(`{%q:[%s,%s]%s}`, pick("anyOf", "anyOf", "anyOf", "oneOf", "allOf"), a, b, extra)
		}
	}
	schemas := make([]string, count)
	for i := range schemas {
		schemas[i] = generate(1 + i%2)
	}
	return schemas
}
