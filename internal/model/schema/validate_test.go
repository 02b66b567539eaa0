package schema

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func jsonNode(t testing.TB, text string) *document.Node {
	t.Helper()
	node, err := document.ParseValue("value.json", []byte(text))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return node
}

func validateText(t testing.TB, schema, value string) error {
	t.Helper()
	compiled, err := Compile(jsonNode(t, schema))
	if err != nil {
		t.Fatalf("%v in %s", err, schema)
	}
	return Validate(compiled, jsonNode(t, value))
}

func repeat(count int, format string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = strings.NewReplacer("@", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(parts, ",")
}

// Each of these would take longer than the test's time-out if a rule met a value once for each way there.
func TestRecursiveSchemasAreNotExponential(t *testing.T) {
	const depth = 90
	child := func(ref string) string { return `{"properties":{"child":` + ref + `}}` }
	plain, dynamic := child(`{"$ref":"#"}`), child(`{"$dynamicRef":"#node"}`)
	for name, keywords := range map[string]string{
		"oneOf":       `"oneOf":[` + repeat(8, `{"properties":{"child":{"$ref":"#"},"kind":{"const":@}}}`) + `]`,
		"anyOf":       `"anyOf":[` + repeat(8, `{"properties":{"child":{"$ref":"#"},"kind":{"const":@}}}`) + `]`,
		"allOf":       `"allOf":[` + repeat(8, plain) + `]`,
		"not":         `"allOf":[` + repeat(3, `{"not":{"not":`+plain+`}}`) + `]`,
		"if":          `"if":` + plain + `,"then":` + plain + `,"else":` + plain,
		"dependent":   `"dependentSchemas":{"kind":` + plain + `,"child":` + plain + `}`,
		"patterns":    `"patternProperties":{"^c":{"$ref":"#"},"ld$":{"$ref":"#"}}`,
		"unevaluated": `"anyOf":[` + repeat(4, plain) + `],"unevaluatedProperties":{"type":"integer"}`,
		"dynamic":     `"$dynamicAnchor":"node","allOf":[` + repeat(4, dynamic) + `]`,
		"recursive": `"$schema":"https://json-schema.org/draft/2019-09/schema","$recursiveAnchor":true,"allOf":[` +
			repeat(4, child(`{"$recursiveRef":"#"}`)) + `]`,
		"doubling refs": `"$ref":"#/$defs/0","$defs":{` + repeat(60, `"@":{"allOf":[{"$ref":"#/$defs/+"},{"$ref":"#/$defs/+"}]}`) + `,"60":` + plain + `}`,
	} {
		for leaf, fits := range map[string]bool{`{"kind":7}`: true, `"text"`: false} {
			value := strings.Repeat(`{"child":`, depth) + leaf + strings.Repeat(`,"kind":7}`, depth)
			if err := validateText(t, `{"type":"object",`+keywords+`}`, value); (err == nil) != fits {
				t.Errorf("%s with %s: %v", name, leaf, err)
			}
		}
	}
	nested := strings.Repeat("[", depth) + "1" + strings.Repeat("]", depth)
	if err := validateText(t, `{"items":{"$ref":"#"},"contains":{"$ref":"#"},"uniqueItems":true}`, nested); err != nil {
		t.Error(err)
	}
}

func wideSchema(size int) (schema, value string) {
	return `{"properties":{` + repeat(size, `"p@":{"$ref":"#/$defs/d@"}`) + `},"required":[` + repeat(size, `"p@"`) + `],"$defs":{` +
		repeat(size, `"d@":{"enum":[@,"x"]}`) + `}}`, `{` + repeat(size, `"p@":@`) + `}`
}

func BenchmarkCompileAndValidate(b *testing.B) {
	for _, size := range []int{10, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			schema, value := wideSchema(size)
			for b.Loop() {
				if err := validateText(b, schema, value); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAMismatchNamesThePlaceInTheBranchThatWasMeant(t *testing.T) {
	shapes := `{"items":{"oneOf":[` + repeat(20, `{"properties":{"kind":{"const":@},"size":{"maximum":@}},"required":["size"]}`) + `]}}`
	for _, c := range []struct{ schema, value, want string }{
		{shapes, `[{"kind":3,"size":1},{"kind":15,"size":16}]`, `at "/1/size": got 16, want at most 15`},
		{`{"additionalProperties":false,"required":["a","b"]}`, `{"c":1}`, `at "": missing properties 'a', 'b'; at "/c": is not allowed here`},
		{`{"type":"integer"}`, `1e999999999`, `the number 1e999999999 is too long to check`},
		{`{"maximum":9007199254740992}`, `9007199254740993`, `at "": got 9007199254740993, want at most 9007199254740992`},
		{`{"$schema":"http://json-schema.org/draft-07/schema#","format":"date"}`, `"soon"`, `at "": "soon" is not a valid date`},
		{`{"$ref":"http://json-schema.org/draft-07/schema#"}`, `{"type":7}`, `at "": an object is not a valid schema`},
	} {
		if got := fmt.Sprint(validateText(t, c.schema, c.value)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.value, got, c.want)
		}
	}
}

type sampler struct{ *rand.Rand }

func (g sampler) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g sampler) value(depth int) string {
	if depth == 0 || g.IntN(3) == 0 {
		return g.pick(`0`, `1`, `1.0`, `2.5`, `-3`, `""`, `"a"`, `"abc"`, `null`, `true`, `[]`, `{}`)
	}
	shape := g.pick(`[?]`, `[?,?]`, `[?,?,?]`, `{"a":?}`, `{"a":?,"b":?}`, `{"b":?,"cc":?}`)
	for strings.Contains(shape, "?") {
		shape = strings.Replace(shape, "?", g.value(depth-1), 1)
	}
	return shape
}

func (g sampler) schema(depth int) string {
	if g.IntN(8) == 0 {
		return g.pick(`true`, `false`, `{}`)
	}
	keywords := map[string]bool{}
	var members []string
	for range 1 + g.IntN(3) {
		member := g.pick(`"type":"object"`, `"type":["integer","array"]`, `"enum":[1,"a",[],{"a":0}]`, `"const":1`, `"minimum":1`,
			`"exclusiveMaximum":1`, `"multipleOf":0.5`, `"minLength":1`, `"pattern":"^a"`, `"maxItems":1`, `"uniqueItems":true`,
			`"required":["a"]`, `"minProperties":2`, `"dependentRequired":{"a":["b"]}`, `"minContains":2`, `"maxContains":1`)
		if depth > 0 && g.IntN(4) > 0 {
			member = g.pick(`"allOf":[?,?]`, `"anyOf":[?,?]`, `"oneOf":[?,?]`, `"not":?`, `"if":?`, `"then":?`, `"else":?`, `"items":?`,
				`"items":{"$ref":"#"}`, `"prefixItems":[?]`, `"contains":?`, `"properties":{"a":?,"b":{"$ref":"#"}}`,
				`"patternProperties":{"^c":?}`, `"additionalProperties":?`, `"propertyNames":?`, `"dependentSchemas":{"a":?}`,
				`"dependencies":{"a":?,"b":["a"]}`, `"unevaluatedProperties":?`, `"unevaluatedItems":?`)
		}
		for strings.Contains(member, "?") {
			member = strings.Replace(member, "?", g.schema(depth-1), 1)
		}
		if keyword, _, _ := strings.Cut(member, ":"); !keywords[keyword] {
			keywords[keyword], members = true, append(members, member)
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

func TestValidationAgreesWithTheLibrary(t *testing.T) {
	g := sampler{rand.New(rand.NewPCG(1, 2))}
	for range 1500 {
		dialect := g.pick("https://json-schema.org/draft/2020-12/schema", "https://json-schema.org/draft/2019-09/schema", "http://json-schema.org/draft-07/schema#")
		root := jsonNode(t, `{"$schema":"`+dialect+`","allOf":[`+g.schema(3)+`]}`)
		ours, err := Compile(root)
		theirs, libraryErr := compileWithLibrary(plainValue(root))
		if err != nil || libraryErr != nil {
			t.Fatalf("%s: %v, %v", root, err, libraryErr)
		}
		for range 20 {
			value := jsonNode(t, g.value(3))
			err := Validate(ours, value)
			if mismatches, _ := errors.AsType[Mismatches](err); (len(mismatches) == 0) != (validateWithLibrary(theirs, value) == nil) {
				t.Fatalf("%s on %s: %v", root, value, err)
			}
		}
	}
}

func TestWhatCannotBeDecidedIsRefused(t *testing.T) {
	const sentence = "please go and tidy up all of the old rows that nobody needs any more and then "
	slow := `{"pattern":"^(?=p)(\\w+\\s?)*;$|DROP TABLE"}`
	for schema, value := range map[string]string{
		`{"not":{"pattern":"^(\\w+\\s?)*;$|DROP TABLE"}}`: `"` + sentence + `DROP TABLE t"`,
		`{"not":` + slow + `}`:                            `"` + sentence + `DROP TABLE t"`,
		`{"items":{"if":` + slow + `,"then":false}}`:      `[` + repeat(1000, `"`+sentence+`@"`) + `]`,
		`{"patternProperties":{"^(?=a)(a+)+$|!":false}}`:  `{"` + strings.Repeat("a", 60) + `!":1}`,
		`{"not":{"multipleOf":2}}`:                        `2e999999`,
		`{"oneOf":[{"type":"integer"},{"minimum":0}]}`:    `2e999999`,
	} {
		if validateText(t, schema, value) == nil {
			t.Errorf("%s admits %.100s", schema, value)
		}
	}
	if err := validateText(t, `{"not":{"pattern":"^(\\w+\\s?)*;$|DROP TABLE"}}`, `"`+sentence+`"`); err != nil {
		t.Errorf("a pattern that needs no backtracking is not decided: %v", err)
	}
}

func TestBothEnginesMatchAlike(t *testing.T) {
	g := sampler{rand.New(rand.NewPCG(5, 6))}
	for range 3000 {
		var source, text string
		for range 1 + g.IntN(4) {
			source += g.pick(`a`, `.`, `\s`, `\S`, `\w`, `\W`, `\d`, `[^a]`, `[\w-]`, `(?:a|订)`, `\.`) + g.pick("", "*", "?", "{2}")
			text += g.pick("", "a", "1", " ", "\n", "\r", "\u00a0", "订", "é", "😀", ".", "-")
		}
		p := patternOf(g.pick("", "^") + source + g.pick("", "$")).pattern
		ours, _ := p.match(text)
		if theirs, _ := p.backtracking.MatchString(text); ours != theirs {
			t.Fatalf("%s on %q: %t", p, text, ours)
		}
	}
}

func FuzzValidate(f *testing.F) {
	g := sampler{rand.New(rand.NewPCG(3, 4))}
	for range 20 {
		f.Add(g.schema(3), g.value(3))
	}
	f.Fuzz(func(t *testing.T, schema, value string) {
		root, _ := document.ParseValue("schema.json", []byte(schema))
		instance, _ := document.ParseValue("value.json", []byte(value))
		if compiled, err := Compile(root); err == nil && instance != nil {
			if err := Validate(compiled, instance); err != nil && err.Error() == "" {
				t.Error("a refusal with no reason")
			}
		}
	})
}
