package prose

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func FuzzStatements(f *testing.F) {
	for _, seed := range []string{
		`Optional. Example: {"a": [1]} e.g. 'x', "y" (default: "z`, "默认为 10，必填", "f(a=1, b=[2])\na (int): x",
		"Get by ID at https://a. Follow its rules.",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		StatedNeed(text)
		RemoteOrder(text)
		QuotedExamples(text)
		value, _ := StatedDefault(text)
		if !strings.Contains(text, value) {
			t.Errorf("the default %q is not in the text", value)
		}
		input := NamedInput(text, func(string) bool { return false })
		if len(input) > len(text) {
			t.Errorf("the input %q is not in the text", input)
		}
		StatedNeed(SaidOf(text, "a"))
		for _, example := range slices.Concat(slices.Collect(JSONExamples(text)),
			slices.Collect(CallExamples(text, "f"))) {
			if !json.Valid([]byte(example)) {
				t.Errorf("the example %q is not JSON", example)
			}
		}
	})
}
