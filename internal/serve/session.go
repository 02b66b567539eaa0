package serve

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

const mostNamed = 5

// Session is the MCP server that one caller's host talks to.
type Session struct {
	// Server runs on any transport.
	Server *mcp.Server
	// StopAsking gives up the questions to the host, when it can no longer answer.
	StopAsking context.CancelFunc

	gateway *Gateway
	session *runtime.Session
	checks  *guard.Session
	asking  context.Context

	mu sync.Mutex
	// listed is the host's list, which was made from the surface offered.
	listed  []listedTool
	offered *index.Surface
}

// NewSession fails for a caller who may use no tool, or whom the config restricts more than the bundle does.
func (g *Gateway) NewSession(caller index.Caller) (*Session, error) {
	session, err := g.Admit(runtime.SessionOptions{Caller: caller})
	if err != nil {
		return nil, err
	}
	checks := session.Guard()
	surface, err := checks.Surface()
	if err != nil {
		return nil, err
	}
	if surface.Len() == 0 {
		return nil, errors.New(
			"this caller may use no tool of the bundle; check --route, --role, --scope, --tenant and --user",
		)
	}
	s := &Session{gateway: g, session: session, checks: checks, offered: surface}
	if s.listed, err = s.listedTools(surface); err != nil {
		return nil, err
	}
	guide := instructions(surface)
	if g.IsLogging() {
		model := tokencount.Model(g.Bundle().TokenModel())
		if err := checks.LogStart(len(s.listed), cost(model, s.listed, guide)); err != nil {
			return nil, err
		}
	}
	// The other servers' tools still work, so this is no reason to refuse to start.
	if names := g.Uncallable(surface); len(names) > 0 {
		g.Warn(
			"the config has no command, url or base_url for %s, whose tools can be found but not called",
			term.List(names, mostNamed),
		)
	}
	s.asking, s.StopAsking = context.WithCancel(context.Background())
	s.Server = mcp.NewServer(&mcp.Implementation{Name: "toolcrib", Version: g.Version}, &mcp.ServerOptions{
		Instructions: guide, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}},
		// The list and the instructions are one caller's, and the default would let a proxy share them with another.
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
	for _, tool := range s.listed {
		s.Server.AddTool(tool.Tool, tool.handle)
	}
	s.Server.AddReceivingMiddleware(unwrapVerbatim, s.keepListCurrent)
	return s, nil
}

// keepListCurrent follows a new bundle before each request is answered. It also logs the calls of names that are not in
// the host's list, which the SDK refuses before any handler sees them.
func (s *Session) keepListCurrent(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		listed := s.relist()
		call, ok := request.(*mcp.CallToolRequest)
		isCalled := func(t listedTool) bool { return t.Name == call.Params.Name }
		if ok && call.Params != nil && !slices.ContainsFunc(listed, isCalled) {
			s.checks.LogRefusal(call.Params.Name, guard.UnknownTool)
		}
		return next(ctx, method, request)
	}
}

// relist touches only the tools that differ, so that the host hears of a change, and loses its prompt cache, only if
// there is one.
func (s *Session) relist() []listedTool {
	s.mu.Lock()
	defer s.mu.Unlock()
	surface, err := s.checks.Surface()
	if surface == s.offered {
		return s.listed
	}
	var tools []listedTool
	if err == nil {
		tools, err = s.listedTools(surface)
	}
	if err != nil {
		s.gateway.Warn("the new bundle does not suit this caller: %v", err)
		tools = slices.DeleteFunc(slices.Clone(s.listed), func(t listedTool) bool { return t.isPinned })
	}
	for _, old := range s.listed {
		if !slices.ContainsFunc(tools, func(t listedTool) bool { return t.Name == old.Name }) {
			s.Server.RemoveTools(old.Name)
		}
	}
	for _, tool := range tools {
		if !slices.ContainsFunc(s.listed, func(old listedTool) bool { return reflect.DeepEqual(old.Tool, tool.Tool) }) {
			s.Server.AddTool(tool.Tool, tool.handle)
		}
	}
	s.listed, s.offered = tools, surface
	return tools
}

// newActiveSet is called for each search or load. A session outlives many conversations and the host may have dropped
// what was loaded, so nothing counts as still active, and the route's budget bounds one reply.
func (s *Session) newActiveSet(surface *index.Surface) (*index.ActiveSet, error) {
	options := s.session.ActiveOptions()
	options.Inline, options.LoadLikely = true, true
	return surface.NewActiveSet(options)
}

func (s *Session) searchOrLoad(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	surface, err := s.checks.Surface()
	if err != nil {
		const withdrawn = "No tool can be found, because this caller's route or role has been withdrawn. Tell the user."
		//nolint:nilerr // The error names other callers' routes and roles, and relist has told the operator.
		return textResult(withdrawn, true), nil
	}
	set, err := s.newActiveSet(surface)
	if err != nil {
		return nil, err
	}
	reply, err := set.Handle(ctx, request.Params.Name, request.Params.Arguments)
	if err != nil {
		return nil, err
	}
	return textResult(reply.Text, reply.IsError), nil
}

func textResult(text string, isError bool) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: isError}
}
