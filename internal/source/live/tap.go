package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// FirstModernRevision is the first version of MCP with no initialize, and with a server's questions as results.
const FirstModernRevision = "2026-07-28"

const (
	methodDiscover   = "server/discover"
	methodInitialize = "initialize"
	methodList       = "tools/list"
	methodCall       = "tools/call"

	mostOwed = 1000

	lastLegacyRevision = "2025-11-25"
	spokenRevisions    = "2024-11-05 to " + FirstModernRevision
)

// An exchange is one request as it passes beneath the SDK. It travels in the request's context.
type exchange struct {
	method string
	// emptyCursor asks for the cursor "", which the SDK cannot send.
	emptyCursor bool
	header      http.Header
	// edit, if not nil, makes of the SDK's request one that it cannot send.
	edit func(*jsonrpc.Request)

	response atomic.Pointer[jsonrpc.Response]
	// refusal is why an HTTP request got no answer.
	refusal atomic.Pointer[httpError]
}

type exchangeKey struct{}

func (e *exchange) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, exchangeKey{}, e)
}

func exchangeIn(ctx context.Context) *exchange {
	if e, ok := ctx.Value(exchangeKey{}).(*exchange); ok {
		return e
	}
	return &exchange{}
}

// result returns the bytes that the server answered with, and nil if it has not.
func (e *exchange) result() json.RawMessage {
	if response := e.response.Load(); response != nil && response.Error == nil {
		return response.Result
	}
	return nil
}

// errorCode returns the code of the JSON-RPC error that the server answered with, or 0.
func (e *exchange) errorCode() int64 {
	if response := e.response.Load(); response != nil {
		if wire, ok := errors.AsType[*jsonrpc.Error](response.Error); ok {
			return wire.Code
		}
	}
	if refusal := e.refusal.Load(); refusal != nil && refusal.answer != nil {
		return refusal.answer.Code
	}
	return 0
}

// A tap is a transport that keeps each raw result, and gives the SDK a stand-in that it cannot fail on or alter.
type tap struct {
	mcp.Connection
	// pending holds the exchange of each request that awaits its response, by ID.
	pending sync.Map
	// revision is the protocol version that initialize settled on.
	revision atomic.Value
	// owed counts the server's requests that are yet to be answered.
	owed atomic.Int32
	notices
}

func (t *tap) Connect(context.Context) (mcp.Connection, error) { return t, nil }

// Close also accepts a tap that never got its connection.
func (t *tap) Close() error {
	if t.Connection == nil {
		return nil
	}
	return t.Connection.Close()
}

func (t *tap) Write(ctx context.Context, message jsonrpc.Message) error {
	request, _ := message.(*jsonrpc.Request)
	e := exchangeIn(ctx)
	switch {
	case request == nil:
		defer t.owed.Add(-1)
	case request.Method == "subscriptions/listen":
		t.subscription.Store(new(request.ID))
	case e.method == "":
	case !request.IsCall() && e.method == methodDiscover:
		// A server that ignores the probe may not survive its cancellation.
		return nil
	case request.IsCall():
		t.pending.Store(request.ID, e)
		if e.method == methodCall {
			context.AfterFunc(ctx, func() { t.pending.Delete(request.ID) })
		}
		if e.edit != nil {
			e.edit(request)
		}
		if e.emptyCursor && len(request.Params) <= len("{}") {
			request.Params = []byte(`{"cursor":""}`)
		} else if e.emptyCursor {
			request.Params = append([]byte(`{"cursor":"",`), request.Params[1:]...)
		}
	}
	return t.Connection.Write(ctx, message)
}

func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	for err == nil && !t.admit(message) {
		message, err = t.Connection.Read(ctx)
	}
	response, ok := message.(*jsonrpc.Response)
	if !ok {
		return message, err
	}
	t.noteResponse(response.ID)
	awaiting, _ := t.pending.LoadAndDelete(response.ID)
	e, ok := awaiting.(*exchange)
	if !ok {
		return response, nil
	}
	var standIn json.RawMessage
	if response.Error == nil {
		standIn, response.Error = t.standIn(e.method, response.Result)
	}
	e.response.Store(response)
	return &jsonrpc.Response{ID: response.ID, Result: standIn, Error: response.Error}, nil
}

// admit keeps a flood out of the SDK's queue, which has no limit. The SDK needs no notification.
func (t *tap) admit(message jsonrpc.Message) bool {
	request, isRequest := message.(*jsonrpc.Request)
	switch {
	case !isRequest:
		return true
	case !request.IsCall():
		t.hear(request)
		return false
	case t.owed.Load() >= mostOwed:
		return false
	}
	t.owed.Add(1)
	return true
}

func (t *tap) standIn(method string, result json.RawMessage) (json.RawMessage, error) {
	if !bytes.HasPrefix(result, []byte("{")) {
		return nil, errors.New("the result is not a JSON object")
	}
	if listsOffers(method) {
		return []byte(`{}`), nil
	}
	switch method {
	case methodList:
		return []byte(`{"tools":[]}`), nil
	case methodCall:
		return []byte(`{"content":[]}`), nil
	case methodInitialize:
		revision := parseLoosely(result).Get("protocolVersion").Str()
		t.revision.Store(revision)
		if revision == "2024-10-07" {
			// The first SDKs announced this draft, which lists tools as the first revision does.
			revision = "2024-11-05"
		}
		if !slices.Contains(mcp.SupportedProtocolVersions(), revision) {
			return nil, fmt.Errorf("the server speaks revision %q of MCP, and toolcrib %s", revision, spokenRevisions)
		}
		return fmt.Appendf(nil, `{"capabilities":{},"protocolVersion":%q}`, revision), nil
	}
	return result, nil
}

// parseLoosely returns nil for what cannot be read, for details that a session can do without.
func parseLoosely(data []byte) *document.Node {
	root, _ := document.ParseValue("reply.json", data)
	return root
}
