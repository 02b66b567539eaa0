package tokencount

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

func definition(t testing.TB, inputSchema string) Definition {
	t.Helper()
	return Definition{Name: document.NewString("order_get"), InputSchema: catalogtest.JSON(t, inputSchema)}
}

const (
	draft7    = `"$schema":"http://json-schema.org/draft-07/schema#"`
	draft2020 = `"$schema":"https://json-schema.org/draft/2020-12/schema"`
)

func TestSlim(t *testing.T) {
	address := `"type":"object","properties":{"street":{"type":"string","description":"` +
		strings.Repeat("Street and number. ", 30) + `"}}`
	enum := `"enum":["` + strings.Repeat("long ", 120) + `"]`
	closed := address + `,"required":["street"],"additionalProperties":false`
	strict := func(a, b string) string {
		return `{"required":["a","b"],"additionalProperties":false,"properties":{"a":` + a + `,"b":` + b + `}`
	}
	const unchanged = ""
	cases := []struct{ name, schema, want string }{
		{"dead definitions, even if they refer to each other",
			`{"items":{"$ref":"#/$defs/a"},"$defs":{"a":{"$ref":"#/$defs/b"},"b":{},"c":{"$ref":"#/$defs/d"},` +
				`"d":{"$ref":"#/$defs/c"}}}`,
			`{"items":{"$ref":"#/$defs/a"},"$defs":{"a":{"$ref":"#/$defs/b"},"b":{}}}`},
		{"an emptied holder", `{"type":"object","definitions":{"a":{"$ref":"#/missing"}}}`, `{"type":"object"}`},
		{"a reference into a definition keeps all that it needs",
			`{"items":{"$ref":"#/$defs/a/items"},"$defs":{"a":{"items":{},"not":{"$ref":"#/$defs/b"}},"b":{}}}`,
			unchanged},
		{"escaped and anchored references",
			`{"anyOf":[{"$ref":"#/$defs/a~1b%20c"},{"$ref":"#x"}],"$defs":{"a/b c":{},"d":{"$anchor":"x"}}}`,
			unchanged},
		{"dynamic references", `{"$dynamicRef":"#x","$defs":{"a":{"$dynamicAnchor":"x"},"b":{}}}`, unchanged},
		{
			"a reference through an unknown keyword",
			`{"$ref":"#/parts/a","parts":{"a":{"$ref":"#/$defs/b"}},"$defs":{"b":{}}}`, unchanged,
		},
		{"generated titles, but not written ones",
			`{"title":"order_getArguments","properties":{"order_id":{"title":"Order Id"},"n":{"title":"Page size"}}}`,
			`{"properties":{"order_id":{},"n":{"title":"Page size"}}}`},
		{
			"a property or a value called title",
			`{"properties":{"title":{"const":{"title":"title"}}},"default":{"title":""}}`, unchanged,
		},
		{"the default dialect", `{` + draft2020 + `,"format":"date"}`, `{"format":"date"}`},
		{"draft-07 that reads the same in 2020-12", `{` + draft7 + `,"items":{}}`, `{"items":{}}`},
		{"a draft-07 tuple", `{` + draft7 + `,"items":[{}]}`, unchanged},
		{"a draft-07 format", `{` + draft7 + `,"format":"date"}`, unchanged},
		{"a keyword beside a draft-07 reference", `{` + draft7 + `,"items":{"$ref":"#","type":"array"}}`, unchanged},
		{"repeats keep their own descriptions, and parameters their types",
			`{"properties":{"address_1":{` + address + `,"description":"Home"},"address_2":{` + address +
				`,"description":"Work"}}}`,
			`{"properties":{"address_1":{"$ref":"#/$defs/address","type":"object","description":"Home"},` +
				`"address_2":{"$ref":"#/$defs/address","type":"object","description":"Work"}},"$defs":{"address":{` +
				address + `}}}`},
		{"a name that is taken",
			`{"properties":{"a":{` + address + `},"b":{` + address + `},"c":{"$ref":"#/$defs/a"}},"$defs":{"a":{}}}`,
			`{"properties":{"a":{"$ref":"#/$defs/a2","type":"object"},"b":{"$ref":"#/$defs/a2","type":"object"},` +
				`"c":{"$ref":"#/$defs/a"}},"$defs":{"a":{},"a2":{` + address + `}}}`},
		{"strict mode: parameters", strict(`{`+closed+`}`, `{`+closed+`}`) + `}`,
			`{"required":["a","b"],"additionalProperties":false,"properties":{` +
				`"a":{"type":"object","properties":{"street":{"$ref":"#/$defs/street"}},"required":["street"],` +
				`"additionalProperties":false},` +
				`"b":{"type":"object","properties":{"street":{"$ref":"#/$defs/street"}},"required":["street"],` +
				`"additionalProperties":false}},` +
				`"$defs":{"street":{"type":"string","description":"` + strings.Repeat("Street and number. ", 30) +
				`"}}}`},
		{
			"strict mode: descriptions that differ",
			strict(`{"items":{`+enum+`,"description":"A"}}`, `{"items":{`+enum+`,"description":"B"}}`) + `}`, unchanged,
		},
		{
			"branches that hosts merge",
			`{"anyOf":[{` + enum + `},{` + enum + `}],"items":{"allOf":[{` + enum + `},{` + enum + `}]}}`, unchanged,
		},
		{
			"small repeats", `{"properties":{"a":{"type":"string"},"b":{"type":"string"},"c":{"type":"string"}}}`,
			unchanged,
		},
		{"no schema", `"text"`, unchanged},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			original := definition(t, c.schema)
			got := Slim(original).InputSchema
			if c.want == unchanged && got != original.InputSchema || c.want != unchanged && got.String() != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if original.InputSchema.String() != c.schema {
				t.Errorf("the original became %s", original.InputSchema)
			}
		})
	}
}

// generator writes schemas and values over so few names that the two often meet.
type generator struct {
	*rand.Rand
	// written holds earlier subschemas, to be repeated.
	written []string
	holder  string
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) schema(depth int) string {
	if len(g.written) > 0 && g.IntN(3) == 0 {
		return g.pick(g.written...)
	}
	var keywords string
	if depth == 0 {
		keywords = g.pick(`"type":"string"`, `"type":"integer"`, `"type":["object","null"]`,
			`"enum":[1,"x",{"title":"A"}]`, `"minimum":2`, `"required":["title"]`,
			`"$ref":"#/`+g.holder+`/a"`, `"$ref":"#/`+g.holder+`/b"`, `"$ref":"#/`+g.holder+`/c/items"`,
			`"type":"string"`, `"const":1`,
			g.pick(`"format":"date"`, `"$ref":"#/`+g.holder+`/b","type":"string"`, `"$ref":"#/properties/a/items"`,
				`"dependencies":{"a":["b"]}`, `"dependentRequired":{"a":["b"]}`))
	} else {
		keywords = g.pick(`"properties":{"a":%s,"title":%s}`, `"properties":{"b":%s},"additionalProperties":%s`,
			`"anyOf":[%s,%s]`, `"oneOf":[%s,%s]`,
			`"items":%s,"not":%s`,
			`"if":%s,"else":%s`, g.pick(`"allOf":[%s],"unevaluatedProperties":%s`, `"prefixItems":[%s],"items":%s`,
				`"items":[%s,%s]`, `"allOf":[%s,%s]`))
		keywords = fmt.Sprintf(keywords, g.schema(g.IntN(depth)), g.schema(g.IntN(depth)))
	}
	text := "{" + keywords + g.pick(``, `,"title":"A"`, `,"title":"Title"`, `,"description":"One"`,
		`,"$comment":"`+strings.Repeat("long ", 60)+`"`) + "}"
	g.written = append(g.written, text)
	return text
}

func (g *generator) root() string {
	g.written, g.holder = nil, g.pick("$defs", "definitions")
	return fmt.Sprintf(`{%s"title":"Input",%q:{"a":{"items":%s},"b":{"properties":{"a":%s}},`+
		`"c":{"items":{"type":"array"},"contains":%s}},"properties":{"a":{"items":%s},"b":%s,"title":%s}}`,
		g.pick("", draft7+",", draft7+",", draft2020+","), g.holder, g.schema(1), g.schema(1), g.schema(1), g.schema(2),
		g.schema(3), g.schema(3))
}

func (g *generator) value(depth int) string {
	if depth == 0 || g.IntN(3) == 0 {
		return g.pick(`1`, `3`, `"x"`, `"2026-01-02"`, `null`, `{}`, `[]`, `{"title":"A"}`)
	}
	return fmt.Sprintf(g.pick(`[%s,%s]`, `{"a":%s,"b":%s}`, `{"a":%s,"title":%s}`), g.value(depth-1), g.value(depth-1))
}

func TestSlimAcceptsAndRejectsTheSameValues(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(5, 6))}
	seen := map[string]int{}
	tally := func(what string, happened bool) {
		seen[what] += 0
		if happened {
			seen[what]++
		}
	}
	for range 1200 {
		original := definition(t, g.root())
		before, err := schema.Compile(original.InputSchema)
		if err != nil {
			continue // a tuple outside draft-07
		}
		slim := Slim(original)
		after, err := schema.Compile(slim.InputSchema)
		if err != nil {
			t.Fatalf("%v\nbefore %s\nafter  %s", err, original.InputSchema, slim.InputSchema)
		}
		if O200k.Count(slim) > O200k.Count(original) {
			t.Errorf("slimming added tokens to %s", original.InputSchema)
		}
		tally("a dead definition", slim.InputSchema.Get(g.holder, "c") == nil)
		tally("a shared repeat", len(slim.InputSchema.Get(g.holder).Members()) > 3)
		tally("a dropped draft-07",
			strings.Contains(original.InputSchema.String(), draft7) && slim.InputSchema.Get("$schema") == nil)
		for range 30 {
			value := catalogtest.JSON(t, fmt.Sprintf(`{%q:%s}`, g.pick("a", "b", "title"), g.value(3)))
			accepted := schema.Validate(before, value) == nil
			if accepted != (schema.Validate(after, value) == nil) {
				t.Fatalf("%s: accepted before: %v\nbefore %s\nafter  %s",
					value, accepted, original.InputSchema, slim.InputSchema)
			}
			tally("an accepted value", accepted)
			tally("a rejected value", !accepted)
		}
	}
	for what, times := range seen {
		if times < 30 {
			t.Errorf("the generator produced %s only %d times", what, times)
		}
	}
}
