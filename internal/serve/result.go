package serve

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/source/live"
)

// verbatim is an upstream server's result, member by member. The SDK's own type would round large numbers,
// drop unknown fields and refuse unknown kinds of content.
type verbatim struct {
	mcp.ResultBase
	members map[string]json.RawMessage
}

// verbatimResult wraps a raw result in the type that a handler must return, for unwrapVerbatim to take out.
func verbatimResult(raw []byte, hostRevision string) (*mcp.CallToolResult, error) {
	v := &verbatim{}
	if err := json.Unmarshal(raw, &v.members); err != nil || v.members == nil {
		return nil, errors.New("the result is not an object")
	}
	if hostRevision < live.FirstModernRevision {
		fitToOlderHost(v.members, hostRevision)
	}
	var meta map[string]json.RawMessage
	if json.Unmarshal(v.members["_meta"], &meta) == nil {
		v.Meta = mcp.Meta{}
		for key, value := range meta {
			v.Meta[key] = value
		}
	}
	// These belong to one connection, and the host's has its own.
	delete(v.Meta, mcp.MetaKeyServerInfo)
	delete(v.members, "resultType")
	delete(v.members, "_meta")
	return &mcp.CallToolResult{StructuredContent: v, IsError: string(v.members["isError"]) == "true"}, nil
}

// MarshalJSON writes the members as they came.
func (v *verbatim) MarshalJSON() (data []byte, err error) {
	if len(v.Meta) > 0 {
		if v.members["_meta"], err = json.Marshal(v.Meta); err != nil {
			return nil, err
		}
	}
	// The SDK names the server only to a host of 2026-07-28 or later, which also needs the result's type.
	if v.Meta[mcp.MetaKeyServerInfo] != nil {
		v.members["resultType"] = json.RawMessage(`"complete"`)
	}
	return json.Marshal(v.members)
}

// verbatimError returns a server's JSON-RPC error in a form that the SDK sends as it is.
func verbatimError(refusal *live.RPCError) error {
	wire := &jsonrpc.Error{Code: refusal.Code, Message: refusal.Message, Data: refusal.Data}
	if wire.Code == jsonrpc.CodeMethodNotFound {
		return notFoundError{wire}
	}
	return wire
}

// notFoundError gives the SDK its code by As alone. Found by Is, it would be reworded to say that serve has no
// tools/call.
type notFoundError struct{ wire *jsonrpc.Error }

func (e notFoundError) Error() string { return e.wire.Message }

func (e notFoundError) As(target any) bool { return errors.As(e.wire, target) }

func unwrapVerbatim(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if wrapper, ok := result.(*mcp.CallToolResult); ok && wrapper != nil {
			if v, ok := wrapper.StructuredContent.(*verbatim); ok {
				return v, err
			}
		}
		return result, err
	}
}
