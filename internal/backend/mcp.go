package backend

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

const callerKey = "toolcrib/caller"

var (
	errBusy   = errors.New("it is busy with an earlier call")
	errClosed = errors.New("the runtime has been closed")
)

// MCPOptions is what an MCP upstream needs.
type MCPOptions struct {
	Name string
	// Connect starts the server, or connects to it.
	Connect func(context.Context) (Session, error)
	// Timeout bounds a listing that no call waits for.
	Timeout time.Duration
	// Warn tells the operator what the model must not hear.
	Warn func(format string, args ...any)
}

// MCP is the upstream of one MCP server. It connects at the first call, and again at the first after the server died.
type MCP struct {
	MCPOptions
	// connecting is a lock that a cancelled call need not wait for.
	connecting chan struct{}
	current    atomic.Pointer[connection]
	// open ends when the upstream is closed.
	open  context.Context
	close context.CancelFunc
}

// NewMCP starts nothing until a call needs it.
func NewMCP(options MCPOptions) *MCP {
	m := &MCP{MCPOptions: options, connecting: make(chan struct{}, 1)}
	m.open, m.close = context.WithCancel(context.Background())
	return m
}

// Close stops the server, which is not started again.
func (m *MCP) Close() {
	m.close()
	m.connecting <- struct{}{}
	defer func() { <-m.connecting }()
	if c := m.current.Load(); c != nil {
		c.Close()
	}
}

// Prepare has the server show that it still defines the tool as the bundle does. A server can change a tool without
// saying so, and so it is asked anew for anything but a plain read.
func (m *MCP) Prepare(ctx context.Context, call upstream.Call) (upstream.Send, *guard.Refusal) {
	isPlainRead := call.Tool.Effect == index.EffectRead && !call.Tool.NeedsApproval()
	if c := m.current.Load(); c != nil && isPlainRead {
		if recent := c.recent(); recent != nil {
			// A refusal is never made from memory.
			if tool, refusal := recent.Find(call); refusal == nil {
				return m.sender(c, tool, call.Tool.Card, true), nil
			}
		}
	}
	c, listed, err := m.list(ctx)
	if err != nil {
		return nil, m.unreachable(ctx, call.Tool.Card, err)
	}
	tool, refusal := listed.Find(call)
	if refusal != nil {
		if !slices.ContainsFunc(listed.tools, func(t *catalog.Tool) bool { return t.Name == call.Tool.Name() }) {
			refusal.Reason += " A server may also leave out a tool that needs sampling, which toolcrib cannot give."
		}
		return nil, refusal
	}
	return m.sender(c, tool, call.Tool.Card, false), nil
}

// list asks the server for its tools now.
func (m *MCP) list(ctx context.Context) (*connection, *listing, error) {
	for hasRetried := false; ; hasRetried = true {
		c, isNew, err := m.connect(ctx)
		if err != nil {
			return nil, nil, err
		}
		listed, err := c.list(ctx)
		if err == nil {
			return c, listed, nil
		}
		if !isNew && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			// A server that cannot even list its tools is stuck, and would fail every later call too.
			if !c.closeIfIdle() {
				err = fmt.Errorf("%s: %w", m.Name, errBusy)
			}
			return nil, nil, err
		}
		// It may have died unnoticed since the last call. Nothing has been sent yet, so starting over is safe.
		if isNew || hasRetried || !c.isDead() {
			return nil, nil, err
		}
	}
}

func (m *MCP) connect(ctx context.Context) (_ *connection, isNew bool, _ error) {
	select {
	case m.connecting <- struct{}{}:
		defer func() { <-m.connecting }()
	case <-ctx.Done():
		return nil, false, ctx.Err()
	}
	if m.open.Err() != nil {
		return nil, false, errClosed
	}
	if old := m.current.Load(); old != nil {
		if !old.isDead() {
			return old, false, nil
		}
		old.Close()
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.open, cancel)()
	session, err := m.Connect(ctx)
	if err != nil {
		return nil, false, err
	}
	c := newConnection(m.Name, session)
	m.current.Store(c)
	return c, true, nil
}

func (m *MCP) unreachable(ctx context.Context, card index.Card, err error) *guard.Refusal {
	outcome := guard.UpstreamError
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		outcome = guard.TimedOut
	case ctx.Err() != nil:
		outcome = guard.Cancelled
	case live.WasRefused(err):
		outcome = guard.UpstreamRefused
	}
	if outcome != guard.Cancelled {
		m.Warn("%v", err)
	}
	// What a server says as it starts or lists may name hidden tools, so the model hears only of a fault in the config.
	cause := "the cause is in toolcrib's own log"
	if failed, ok := errors.AsType[*live.Error](err); ok && failed.Step == "" {
		cause = failed.Reason()
	} else if errors.Is(err, errBusy) {
		cause = errBusy.Error()
	}
	return guard.Refuse(
		outcome,
		"%s was not called, because the server %s cannot be reached: %s.",
		card.ID,
		m.Name,
		cause,
	)
}

// sender returns the Send for a tool. isRemembered says that the server was not asked for its tools for this call.
func (m *MCP) sender(c *connection, tool *catalog.Tool, card index.Card, isRemembered bool) upstream.Send {
	return func(ctx context.Context, request upstream.Request) (json.RawMessage, error) {
		defer c.renewSoon(m.Timeout)
		result, err := c.call(ctx, card.Effect != index.EffectRead, live.Call{
			Tool: tool.Name, Definition: tool.Definition, Arguments: request.Arguments, Meta: metaOf(request),
			OnProgress: func(report live.Progress) { request.OnProgress(upstream.Progress(report)) },
		})
		if err == nil {
			return usableResult(result)
		}
		failure := failureOf(err, card)
		// A listing would have shown that the server had died or dropped the session.
		failure.MayRetry = isRemembered && (c.isDead() || live.WasCutOff(err))
		return nil, failure
	}
}

func metaOf(request upstream.Request) map[string]any {
	meta := map[string]any{}
	trace := request.Trace
	members := map[string]string{"traceparent": trace.Parent, "tracestate": trace.State, "baggage": trace.Baggage}
	for key, value := range members {
		if value != "" {
			meta[key] = value
		}
	}
	if request.Caller != nil {
		meta[callerKey] = request.Caller
	}
	return meta
}

func failureOf(err error, card index.Card) *upstream.Failure {
	failure := &upstream.Failure{Outcome: guard.UpstreamError, Reason: err.Error(), Cause: err}
	if failed, ok := errors.AsType[*live.Error](err); ok {
		// Unlike the error, this has none of the server's stderr.
		failure.Reason = failed.Reason()
	}
	if answer, ok := errors.AsType[*live.RPCError](err); ok {
		failure.Reason = answer.Error()
		if answer.Code == mcp.CodeURLElicitationRequired {
			// Its words and its link would reach the user in toolcrib's voice.
			failure.Reason = "the server wants the user to visit a page first, which toolcrib does not relay"
		}
	}
	switch {
	case errors.Is(err, live.ErrBrokenHeader):
		failure.Outcome = guard.BrokenSchema
	case live.WasRefused(err):
		failure.Outcome = guard.UpstreamRefused
	case errors.Is(err, live.ErrReplyTooLarge) && card.Effect == index.EffectRead:
		failure.Advice = "Ask for less."
	case errors.Is(err, live.ErrReplyTooLarge):
		failure.Advice = "The server did answer, so the call has probably taken effect. Do not repeat it."
	}
	return failure
}
