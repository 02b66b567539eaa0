package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// BenchmarkWideObject has a finding for each property of one object. Ten times the properties take ten times as long.
func BenchmarkWideObject(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		var properties, names []string
		for i := range n {
			properties = append(properties, fmt.Sprintf("\"p%d\": {\"description\": \"Use with `get_p%d`.\"}", i, i))
			names = append(names, fmt.Sprintf(`"p%d"`, i))
		}
		text := fmt.Sprintf(`[{"name": "get_order", "inputSchema": {"properties": {%s}, "required": [%s]}}]`,
			strings.Join(properties, ","), strings.Join(names, ","))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				lintFiles(b, txtar.File{Name: "shop.json", Data: []byte(text)})
			}
		})
	}
}
