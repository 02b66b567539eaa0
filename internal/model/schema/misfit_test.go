package schema

import (
	"fmt"
	"strings"
	"testing"
)

func TestLintAndTheGuardAgree(t *testing.T) {
	for text, keyword := range map[string]string{
		`{"type":"string","nullable":true,"default":null}`:            "",
		`{"type":"string","default":null}`:                            "type",
		`{"multipleOf":5,"default":7}`:                                "multipleOf",
		`{"anyOf":[{"type":"string"},{"minimum":2}],"default":1}`:     "anyOf",
		`{"items":{"not":{"const":1}},"default":[2,1]}`:               "not",
		`{"$ref":"#/$defs/a","$defs":{"a":{"enum":[1]}},"default":2}`: "enum",
	} {
		root := parse(t, text)
		got := ""
		if misfit := NewFitter(root).Misfit(root.Get("default"), root); misfit != nil {
			got = misfit.Keyword.Key
		}
		err := validateText(t, text, root.Get("default").String())
		if got != keyword || (err == nil) != (keyword == "") {
			t.Errorf("%s: lint blames %q, and the guard says %v", text, got, err)
		}
	}
}

func TestABrokenKeywordBlamesNoValue(t *testing.T) {
	for _, text := range []string{
		`{"type":"int"}`, `{"pattern":"("}`, `{"multipleOf":0}`, `{"$ref":"#/nowhere"}`, `{"$ref":"#"}`, `{"enum":7}`,
		`{"maxLength":"x"}`, `{"not":{"$ref":"#/nowhere"}}`, `{"patternProperties":{"(":false}}`,
	} {
		root := parse(t, text)
		for _, value := range []string{`"a"`, `3`, `{"a":1}`} {
			if misfit := NewFitter(root).Misfit(parse(t, value), root); misfit != nil {
				t.Errorf("%s under %s %s", value, text, misfit.Reason())
			}
		}
	}
}

func TestFitterIsNotExponential(t *testing.T) {
	var chain strings.Builder
	for i := range 60 {
		fmt.Fprintf(&chain, `"d%d":{"anyOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]},`, i, i+1)
	}
	value := parse(t, `"`+strings.Repeat("a", 80)+`!"`)
	doubled := parse(t, `{"$ref":"#/$defs/d0","$defs":{`+chain.String()+`"d60":{"type":"integer"}}}`)
	if misfit := NewFitter(doubled).Misfit(parse(t, `7`), doubled); misfit != nil {
		t.Errorf("a value that fits gives %+v", misfit)
	}
	backtracking := parse(t, `{"pattern":"^(a+)+$"}`)
	if NewFitter(backtracking).Misfit(value, backtracking) == nil {
		t.Error("the pattern passes a value that it does not match")
	}
}
