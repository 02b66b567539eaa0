package live

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

const (
	// longestResumePause is the most time between the steps of a call that a server asks to have resumed.
	longestResumePause = time.Second
	taskCancelWait     = time.Second
)

// ErrBrokenHeader means that a call was not sent, as MCP forbids it over HTTP.
var ErrBrokenHeader = errors.New("the tool's x-mcp-header breaks MCP's rules")

// Call is one tools/call.
type Call struct {
	Tool string
	// Definition is the tool as its server lists it. It says which arguments also travel as headers, and whether the
	// call is a task.
	Definition *document.Node
	Arguments  json.RawMessage
	// Meta is sent in the request's _meta.
	Meta map[string]any
	// OnProgress, if not nil, hears the server's reports. It must not block.
	OnProgress func(Progress)
}

// Call returns a tool's result as the server sent it, but for the secrets that the server was given. If the server
// answered with a JSON-RPC error, the error wraps an *RPCError. Ending ctx tells the server that the call is cancelled.
func (s *Session) Call(ctx context.Context, call Call) (json.RawMessage, error) {
	result, err := s.call(ctx, call)
	if refusal, ok := errors.AsType[*RPCError](err); ok {
		err = &RPCError{
			refusal.Code,
			s.spec.secrets.InFailure(refusal.Message),
			s.spec.secrets.InErrorData(refusal.Data),
		}
	}
	if err != nil {
		return nil, s.fail(methodCall, err)
	}
	return s.spec.secrets.InResult(result, stateOf(result).IsError), nil
}

func (s *Session) call(ctx context.Context, call Call) (json.RawMessage, error) {
	params := mcp.CallToolParams{Name: call.Tool, Meta: mcp.Meta{}}
	maps.Copy(params.Meta, call.Meta)
	s.declareCapabilities(params.Meta, methodCall)
	if len(call.Arguments) > 0 {
		if !json.Valid(call.Arguments) {
			return nil, errors.New("the arguments are not JSON")
		}
		params.Arguments = call.Arguments
	}
	header := http.Header{}
	if inputSchema := call.Definition.Get("inputSchema"); s.web != nil && s.modern() {
		if err := schema.BrokenHeader(inputSchema); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBrokenHeader, err)
		}
		mirrorArguments(header, inputSchema, parseLoosely(call.Arguments))
	}
	if call.OnProgress != nil {
		token := rand.Text()
		params.Meta["progressToken"] = token
		s.tap.listeners.Store(token, func(p Progress) {
			p.Message = s.spec.secrets.InData(p.Message)
			call.OnProgress(p)
		})
		defer s.tap.listeners.Delete(token)
	}
	if call.Definition.Get("execution", "taskSupport").Str() == "required" && !s.modern() {
		return s.runTask(ctx, params)
	}
	for pause := time.Duration(0); ; pause = min(2*pause+time.Millisecond, longestResumePause) {
		result, err := s.request(ctx, params, &exchange{header: header})
		state := stateOf(result)
		answers, canAnswer := state.answers()
		// A server that asks again after it has been answered will not do without.
		if state.ResultType != "input_required" || !canAnswer || len(answers) > 0 && len(params.InputResponses) > 0 {
			return result, err
		}
		params.RequestState, params.InputResponses = state.RequestState, answers
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

func (s *Session) request(ctx context.Context, params mcp.CallToolParams, e *exchange) (json.RawMessage, error) {
	e.method = methodCall
	// Ending the context also releases the exchange and, over HTTP, a stream that the server left open.
	requestCtx, release := context.WithCancel(e.attach(ctx))
	defer release()
	if _, err := s.sdk.CallTool(requestCtx, &params); err != nil {
		return nil, s.explain(ctx, e, err)
	}
	return e.result(), nil
}

// runTask calls a tool as a task of 2025-11-25, and waits for its result.
func (s *Session) runTask(ctx context.Context, params mcp.CallToolParams) (json.RawMessage, error) {
	result, err := s.request(ctx, params, &exchange{edit: func(request *jsonrpc.Request) {
		request.Params = append([]byte(`{"task":{},`), request.Params[1:]...)
	}})
	id := stateOf(result).Task.ID
	if id == "" {
		return result, err
	}
	about := func(method string) *exchange {
		return &exchange{edit: func(request *jsonrpc.Request) {
			request.Method, request.Params = method, append(document.AppendQuoted([]byte(`{"taskId":`), id), '}')
		}}
	}
	result, err = s.request(ctx, params, about("tasks/result"))
	if ctx.Err() != nil {
		cancelling, cancel := context.WithTimeout(context.WithoutCancel(ctx), taskCancelWait)
		defer cancel()
		_, _ = s.request(cancelling, params, about("tasks/cancel"))
	}
	return result, err
}

// resultState is what a result says of the call itself.
type resultState struct {
	IsError       bool   `json:"isError"`
	ResultType    string `json:"resultType"`
	RequestState  string `json:"requestState"`
	InputRequests map[string]struct {
		Method string `json:"method"`
	} `json:"inputRequests"`
	Task struct {
		ID string `json:"taskId"`
	} `json:"task"`
}

func stateOf(result json.RawMessage) (state resultState) {
	_ = json.Unmarshal(result, &state) // a member of another type says nothing
	return state
}

// answers says to a server's questions what likeAHost says to those of an older one.
func (r resultState) answers() (answers mcp.InputResponseMap, canAnswer bool) {
	answers = mcp.InputResponseMap{}
	for key, request := range r.InputRequests {
		switch request.Method {
		case "roots/list":
			//nolint:staticcheck // Servers still ask for roots.
			answers[key] = &mcp.ListRootsResult{Roots: []*mcp.Root{}}
		case "elicitation/create":
			answers[key] = &mcp.ElicitResult{Action: "cancel"}
		default:
			return nil, false
		}
	}
	return answers, len(answers) > 0 || r.RequestState != ""
}

// WasRefused reports whether a call failed because the server would not take it, so that it surely had no effect.
func WasRefused(err error) bool {
	if refusal, ok := errors.AsType[*RPCError](err); ok {
		switch refusal.Code {
		case jsonrpc.CodeParseError, jsonrpc.CodeInvalidRequest, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInvalidParams:
			return true
		}
		return refusal.IsAboutTheConnection()
	}
	refusal, ok := errors.AsType[*httpError](err)
	return ok && refusal.status/100 == 4 && refusal.status != http.StatusRequestTimeout
}

// WasCutOff reports whether a call failed because its HTTP request got no response.
func WasCutOff(err error) bool {
	failure, ok := errors.AsType[*httpError](err)
	return ok && failure.cause != nil
}

// IsAboutTheConnection reports whether MCP gives the error's code a meaning that holds only between this client and
// this server.
func (e *RPCError) IsAboutTheConnection() bool {
	const legacyResourceNotFound = -32002
	switch e.Code {
	case mcp.CodeHeaderMismatch, mcp.CodeMissingRequiredClientCapabilities, mcp.CodeUnsupportedProtocolVersion,
		mcp.CodeURLElicitationRequired, legacyResourceNotFound:
		return true
	}
	return false
}
