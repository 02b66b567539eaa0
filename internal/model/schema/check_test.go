package schema

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func parse(t testing.TB, text string) *document.Node {
	t.Helper()
	file, err := document.Parse("schema.json", []byte(text))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return file.Roots[0]
}

var metaSchemas = map[Dialect]string{
	Draft04:   "http://json-schema.org/draft-04/schema#",
	Draft06:   "http://json-schema.org/draft-06/schema#",
	Draft07:   "http://json-schema.org/draft-07/schema#",
	Draft2019: "https://json-schema.org/draft/2019-09/schema",
	Draft2020: "https://json-schema.org/draft/2020-12/schema",
}

const everyKeyword = `type description title format default const properties definitions required enum items additionalProperties
	additionalItems allOf anyOf oneOf not minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems
	maxItems minProperties maxProperties uniqueItems pattern patternProperties dependencies $schema $ref id $id contains propertyNames
	if then else $comment contentMediaType contentEncoding readOnly writeOnly examples $defs dependentSchemas unevaluatedItems
	unevaluatedProperties contentSchema minContains maxContains dependentRequired deprecated $vocabulary $recursiveRef $anchor
	$recursiveAnchor $dynamicAnchor $dynamicRef prefixItems nullable x-other`

const everyValue = `null true false 0 1 -1 2.0 1.5 1e2 "" "string" "text" "_a" "a:b" "9a" "(" "%zz" "a\\b" "#" "#a" "a.json#"
	"https://example.com/a" [] ["a"] ["a","a"] [1,1.0] [1,"1"] ["string","null"] ["string","string"] [{}] [true] [{},1] [[]]
	[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,"1"] [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,1.0]
	{} {"a":{}} {"a":true} {"a":1} {"a":[]} {"a":["b"]} {"a":[1]} {"(":{}} {"https://example.com/a":true} {"type":"text"}`

type generator struct{ *rand.Rand }

func (g generator) pick(choices string) string {
	fields := strings.Fields(choices)
	return fields[g.IntN(len(fields))]
}

// schema makes up to two keywords, each with any value or with subschemas in any arrangement.
func (g generator) schema(depth int) string {
	members := map[bool]string{}
	first := ""
	for i := range 1 + g.IntN(2) {
		keyword, value := g.pick(everyKeyword), g.pick(everyValue)
		if Subschemas(keyword) != NoSchemas && depth > 0 {
			value = fmt.Sprintf(g.pick(`%s [%s] {"a":%s}`), g.schema(depth-1))
		}
		if keyword != first {
			members[i == 0], first = fmt.Sprintf("%q:%s", keyword, value), keyword
		}
	}
	return "{" + strings.TrimSuffix(members[true]+","+members[false], ",") + "}"
}

func TestCheckAgreesWithTheMetaSchemas(t *testing.T) {
	// Validating needs the pattern engine, which only a schema compiled here has.
	compiled := map[Dialect]*jsonschema.Schema{}
	for dialect, address := range metaSchemas {
		compiler := newLibraryCompiler()
		compiler.AssertFormat()
		compiled[dialect] = compiler.MustCompile(address)
	}
	compare := func(text string) {
		root := parse(t, text)
		var invalid Dialect
		for _, problem := range Check(Sites(root)) {
			invalid |= problem.Invalid
			if problem.Message == "" || problem.Help == "" {
				t.Errorf("%s: a problem lacks a message or help: %+v", text, problem)
			}
		}
		for dialect, meta := range compiled {
			if err := validateWithLibrary(meta, root); (err != nil) != (invalid&dialect != 0) {
				t.Errorf("%s in %s: invalid is %t, but the library says: %v", text, dialect, invalid&dialect != 0, err)
			}
		}
	}
	for keyword := range strings.FieldsSeq(everyKeyword) {
		for value := range strings.FieldsSeq(everyValue) {
			compare(fmt.Sprintf("{%q:%s}", keyword, value))
		}
		for _, nested := range []string{`{"type":1}`, `[{"type":1}]`, `{"a":{"type":1}}`} {
			compare(fmt.Sprintf("{%q:%s}", keyword, nested))
		}
	}
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for range 5000 {
		compare(g.schema(3))
	}
}

func TestBroken(t *testing.T) {
	const draft07 = `"$schema":"http://json-schema.org/draft-07/schema#",`
	for _, c := range []struct{ schema, want string }{
		{`{"properties":{"a":{"$ref":"#/$defs/a"}},"$defs":{"a":{"items":{"$ref":"#/$defs/a"}}}}`, ""},
		{`{"properties":{"a":{"$ref":"#/$defs/b"}}}`, `/properties/a/$ref: the reference "#/$defs/b" leads to nothing in this schema`},
		{`{"$defs":{"unused":{"$ref":"#/$defs/b"}}}`, ""},
		{`{"$ref":"other.json"}`, "leads outside"},
		{`{"$ref":"file:///etc/hostname"}`, "leads outside"},
		{`{"properties":{"a":{"$ref":"http://json-schema.org/draft-07/schema#"}}}`, ""},
		{`{"title":"a","not":{"$ref":"#/title"}}`, "leads to a string"},
		{`{"$ref":"#/$defs/a%20b~1c","$defs":{"a b/c":{}}}`, ""},
		{`{"$ref":"#here","$defs":{"a":{"$anchor":"here"}}}`, ""},
		{`{"$id":"https://example.com/a","$ref":"b","$defs":{"b":{"$id":"https://example.com/b","$ref":"#/$defs/c","$defs":{"c":{}}}}}`, ""},
		{`{"$ref":"#/components/a","components":{"a":{"type":"text"}}}`, `/components/a/type: "text" is not a JSON Schema type`},
		{`{"$ref":"#/components/a","components":{"a":{"$ref":"#/components/b"}}}`, "leads to nothing"},
		{`{` + draft07 + `"items":[{}]}`, ""},
		{`{"items":[{}]}`, "must be a schema"},
		{`{` + draft07 + `"$defs":{"a":{"type":1}}}`, ""},
		{`{` + draft07 + `"not":{"$ref":"#/$defs/a"},"$defs":{"a":{"type":1}}}`, "the name of a type"},
		{`{"$schema":"https://example.com/mine"}`, "not a dialect"},
		{`{"pattern":"^(?!a)\\_[^]{1,2048}$"}`, ""},
		{`{"pattern":"[a"}`, "not a regular expression"},
		{`"object"`, "not a schema"},
	} {
		root := parse(t, c.schema)
		got := Broken(root)
		if (got == nil) != (c.want == "") || got != nil && !strings.Contains(got.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.schema, got, c.want)
		}
		if _, err := Compile(root); (err == nil) != (got == nil) {
			t.Errorf("%s: got %v, but Compile says %v", c.schema, got, err)
		}
	}
}

func TestLoopsAreBrokenButRecursionIsNot(t *testing.T) {
	loop := parse(t, `{"items":{"$ref":"#/$defs/a"},"$defs":{"a":{"allOf":[{"$ref":"#/$defs/b"}]},"b":{"$ref":"#/$defs/a"}}}`)
	if err := Broken(loop); err == nil || !strings.Contains(err.Error(), "back to itself") {
		t.Errorf("a loop gives %v", err)
	}
	tree := parse(t, `{"properties":{"children":{"items":{"$ref":"#"}}}}`)
	if err, refs := Broken(tree), NewResolver(tree).Recursions(); err != nil || len(refs) != 1 {
		t.Errorf("a tree gives %v and %d recursions", err, len(refs))
	}
}

func TestFeaturesOf(t *testing.T) {
	for source, want := range map[string]PatternFeatures{
		`^(?:a|(?<n>b))[(?=\b]\(?=\\1$`: {},
		`(?<!a)(?=b)`:                   {Lookaround: "(?<!"},
		`(a)\1\b`:                       {Backreference: `\1`, WordBoundary: `\b`},
		`[\p{L}]`:                       {UnicodeProperty: `\p{…}`},
		`(?i)a\Z`:                       {Foreign: "(?i)"},
		`(?i:a)\`:                       {Loose: "(?i"},
	} {
		if got := FeaturesOf(source); got != want {
			t.Errorf("%s: got %+v, want %+v", source, got, want)
		}
	}
}

func BenchmarkBroken(b *testing.B) {
	root := parse(b, `{"type":"object","required":["id"],"additionalProperties":false,"properties":{
		"id":{"type":"string","pattern":"^[0-9]+$","description":"The order's number."},
		"status":{"type":"string","enum":["open","paid","shipped"],"default":"open"},
		"lines":{"type":"array","items":{"type":"object","properties":{"count":{"type":"integer","minimum":1}}}}}}`)
	b.Run("native", func(b *testing.B) {
		for b.Loop() {
			_ = Broken(root)
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			_, _ = Compile(root)
		}
	})
}
