// Package serve is the reference runtime: an MCP server that loads a bundle's tools lazily and checks every call.
package serve

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/serve/audit"
	"github.com/toolcrib/toolcrib/internal/term"
)

// Options is what one server needs.
type Options struct {
	Bundle *index.Bundle
	Caller index.Caller
	// Connect starts or connects to an upstream server.
	Connect func(ctx context.Context, server string) (Upstream, error)
	// Timeout bounds reaching an upstream server, and then the call.
	Timeout time.Duration
	// Log may be nil.
	Log *audit.Log
	// Warn tells the operator what the model must not or need not hear.
	Warn    func(format string, args ...any)
	Version string
}

type server struct {
	Options
	surface   *index.Surface
	upstreams upstreams
	schemas   schemas
	approvals approvals
	rates     rates
	calls     atomic.Int64
}

// Run serves one host until it hangs up or ctx ends, then stops the upstream servers.
func Run(ctx context.Context, transport mcp.Transport, options Options) error {
	surface, err := options.Bundle.Surface(options.Caller)
	if err != nil {
		return err
	}
	if surface.Len() == 0 {
		return errors.New("this caller may use no tool of the bundle; check --route, --role, --scope and --tenant")
	}
	s := &server{Options: options, surface: surface, upstreams: upstreams{connect: options.Connect}}
	defer s.upstreams.close()
	tools, err := s.listedTools()
	if err != nil {
		return err
	}
	guide := instructions(surface)
	if err := s.Log.Write(s.startRecord(tools, guide)); err != nil {
		return fmt.Errorf("cannot write the audit log: %w", err)
	}
	host := mcp.NewServer(&mcp.Implementation{Name: "toolcrib", Version: options.Version}, &mcp.ServerOptions{
		Instructions: guide, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, tool := range tools {
		host.AddTool(tool.Tool, tool.handle)
	}
	host.AddReceivingMiddleware(unwrapVerbatim)
	if err := host.Run(ctx, transport); err != nil && ctx.Err() == nil {
		return err
	}
	return nil
}

// newActiveSet is called for each search or load. A session outlives many conversations and the host may have dropped
// what was loaded, so nothing counts as still active, and the route's budget bounds one reply.
func (s *server) newActiveSet(onEvent func(index.Event)) (*index.ActiveSet, error) {
	// Reading a definition needs nobody's approval here: the call does.
	mayLoad := func(context.Context, index.Card) (bool, error) { return true, nil }
	return s.surface.NewActiveSet(index.ActiveOptions{Inline: true, Approve: mayLoad, OnEvent: onEvent})
}

func (s *server) searchOrLoad(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	set, err := s.newActiveSet(s.logEvent)
	if err != nil {
		return nil, err
	}
	reply, err := set.Handle(ctx, request.Params.Name, request.Params.Arguments)
	if err != nil {
		return nil, err
	}
	return textResult(reply.Text, reply.IsError), nil
}

// The model chooses queries and IDs, so the log cuts them at this many characters.
const longestLogged = 2000

func (s *server) logEvent(event index.Event) {
	if event.Cause == index.LoadPinned {
		return
	}
	record := audit.Record{
		Event: audit.Load, Outcome: audit.OK, Latency: audit.Milliseconds(event.Duration), Tokens: event.Tokens, Cause: event.Cause,
		Query: term.Cut(event.Query, longestLogged), Results: event.Results, Tool: term.Cut(event.ID, longestLogged),
	}
	if event.Kind == index.EventSearch {
		record.Event = audit.Search
	}
	switch {
	case errors.Is(event.Err, index.ErrUnknownTool):
		record.Outcome = audit.UnknownTool
	case event.Err != nil:
		record.Outcome = audit.Failed
	}
	s.log(record)
}

// log writes a record whose loss stops nothing.
func (s *server) log(record audit.Record) {
	if err := s.Log.Write(record); err != nil {
		s.Warn("cannot write the audit log: %v", err)
	}
}

func textResult(text string, isError bool) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: isError}
}
