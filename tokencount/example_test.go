package tokencount_test

import (
	"context"
	"fmt"
	"log"

	"github.com/toolcrib/toolcrib/tokencount"
)

func ExampleCount() {
	tools := []byte(`[{"name": "get_order", "description": "Get an order's lines.", "inputSchema": {"type": ` +
		`"object"}}]`)
	result, err := tokencount.Count(context.Background(), tools, tokencount.Options{MaxTool: 10})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Model, result.Total, result.Tools, result.Passed())
	fmt.Println(result.OverBudget[0])
	// Output:
	// o200k 21 [{get_order 21}] false
	// the tool tools/get_order costs 21 o200k tokens, 11 over its budget of 10
}
