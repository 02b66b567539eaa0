// Command goserver is a server on the Go SDK that lists five tools, two a page: on stdio, or over HTTP at an address.
package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type query struct {
	Port string `json:"port" jsonschema:"the port's name"`
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tides", Version: "1"}, &mcp.ServerOptions{PageSize: 2})
	for _, subject := range []string{"tide", "wind", "swell", "current", "depth"} {
		mcp.AddTool(server, &mcp.Tool{Name: "get_" + subject, Description: "Get the " + subject + " at a port."},
			func(context.Context, *mcp.CallToolRequest, query) (*mcp.CallToolResult, any, error) {
				return &mcp.CallToolResult{}, nil, nil
			})
	}
	if len(os.Args) > 1 {
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
		log.Fatal(http.ListenAndServe(os.Args[1], handler))
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
