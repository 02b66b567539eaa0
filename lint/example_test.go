package lint_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/lint"
)

type order struct {
	ID string `json:"id" jsonschema:"The order's number."`
}

func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "shop"}, &mcp.ServerOptions{PageSize: 1})
	handle := func(context.Context, *mcp.CallToolRequest, order) (*mcp.CallToolResult, any, error) {
		return nil, nil, nil
	}
	readOnly := &mcp.ToolAnnotations{ReadOnlyHint: true}
	mcp.AddTool(server, &mcp.Tool{
		Name: "get_order", Description: "Get an order's lines.", Annotations: readOnly,
	}, handle)
	mcp.AddTool(server, &mcp.Tool{
		Name: "purge_order", Description: "Erase an order for good.", Annotations: readOnly,
	}, handle)
	return server
}

func ExampleCheck() {
	result, err := lint.Check(context.Background(), newServer(), lint.Options{Name: "shop"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Tools, result.Passed())
	for _, f := range result.Findings {
		fmt.Println(f.Severity, f.Rule, f.Server, f.Tool, f.Pointer)
	}
	// Output:
	// 2 false
	// error false-read-only shop purge_order /annotations/readOnlyHint
}

func TestToolsInOtherForms(t *testing.T) {
	for _, tools := range []any{
		[]byte("- {name: orders.list, inputSchema: {type: object, properties: {}}}"),
		[]*mcp.Tool{{Name: "orders.list", InputSchema: map[string]any{"type": "object"}}},
	} {
		for target, passes := range map[string]bool{"openai": false, "gemini": true} {
			result, err := lint.Check(t.Context(), tools, lint.Options{Targets: []string{target}})
			if err != nil || result.Passed() != passes {
				t.Errorf("%T for %s: got %v and %v", tools, target, result, err)
			}
		}
	}
}

func TestWhatCannotBeChecked(t *testing.T) {
	for _, tools := range []any{
		"tools.json", nil, 7, func() {}, mcp.NewServer(&mcp.Implementation{Name: "empty"}, nil),
	} {
		if _, err := lint.Check(t.Context(), tools, lint.Options{}); err == nil {
			t.Errorf("%T is accepted", tools)
		}
	}
	if _, err := lint.Check(t.Context(), newServer(), lint.Options{FailOn: "warn"}); err == nil {
		t.Error("an unknown severity is accepted")
	}
}
