package live

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	appsExtension = "io.modelcontextprotocol/ui"
	appsType      = "text/html;profile=mcp-app"
)

// likeAHost declares what hosts declare, since a server may list a tool only to a client that could use it.
// Asked to make good on that, toolcrib has no roots, cancels a question to the user and refuses to sample.
//
//nolint:staticcheck // Roots and sampling are deprecated, and servers of earlier revisions still look for them.
func likeAHost() *mcp.ClientOptions {
	capabilities := &mcp.ClientCapabilities{
		RootsV2:  &mcp.RootCapabilities{},
		Sampling: &mcp.SamplingCapabilities{},
		Elicitation: &mcp.ElicitationCapabilities{
			Form: &mcp.FormElicitationCapabilities{},
			URL:  &mcp.URLElicitationCapabilities{},
		},
	}
	capabilities.AddExtension(appsExtension, map[string]any{"mimeTypes": []string{appsType}})
	return &mcp.ClientOptions{
		Capabilities: capabilities,
		ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return &mcp.ElicitResult{Action: "cancel"}, nil
		},
		CreateMessageHandler: func(context.Context, *mcp.CreateMessageRequest) (*mcp.CreateMessageResult, error) {
			return nil, &jsonrpc.Error{Code: -1, Message: "toolcrib has no model to sample"}
		},
	}
}

// likeARuntime is likeAHost for a session that makes calls. A server that is told of sampling uses it, and its call
// fails, where it would otherwise have answered by itself.
//
//nolint:staticcheck // As above.
func likeARuntime() *mcp.ClientOptions {
	options := likeAHost()
	options.Capabilities.Sampling = nil
	options.CreateMessageHandler = nil
	// With a handler, the SDK opens subscriptions/listen. The tap hears the notifications themselves.
	options.ToolListChangedHandler = func(context.Context, *mcp.ToolListChangedRequest) {}
	return options
}

// declareCapabilities tells a server of 2026-07-28, where each request has its own, what a listing or a call may rely
// on. A listing must show the same tools as to pull, and a call can give neither a model nor a page.
func (s *Session) declareCapabilities(meta mcp.Meta, method string) {
	if !s.modern() {
		return
	}
	declared := `"roots":{},"elicitation":{"form":{},"url":{}}`
	if method == methodList {
		declared += `,"sampling":{},"extensions":{"` + appsExtension + `":{"mimeTypes":["` + appsType + `"]}}`
	}
	meta[mcp.MetaKeyClientCapabilities] = json.RawMessage("{" + declared + "}")
}
