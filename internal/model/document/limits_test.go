package document

import (
	"strings"
	"testing"
)

func TestTinyValuesAreRefusedEarly(t *testing.T) {
	for name, text := range map[string]string{
		"list.json":   "[" + strings.Repeat("0,", 5_000_000) + "0]",
		"lines.jsonl": strings.Repeat("0\n", 5_000_000),
		"flow.yaml":   "[" + strings.Repeat("0,", 5_000_000) + "0]",
		"block.yaml":  strings.Repeat("- - 0\n", 2_000_000),
	} {
		if _, err := ParseText(name, text); err == nil ||
			!strings.Contains(err.Error(), "more tiny values than the limit") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestValuesOfOrdinarySizeAreNotTiny(t *testing.T) {
	file, err := ParseText("list.json", "["+strings.Repeat(`"string",`, 1_200_000)+"0]")
	if err != nil || len(file.Roots[0].Elements()) != 1_200_001 {
		t.Error(err)
	}
}
