package serve

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// callByID answers call_tool and call_read_tool.
func (s *Session) callByID(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return s.call(ctx, request, runtime.CallToolName)
}

// call has a call checked, asks the host about it if need be, and makes it.
func (s *Session) call(ctx context.Context, request *mcp.CallToolRequest, tool string) (*mcp.CallToolResult, error) {
	onProgress, finishProgress := relayProgress(ctx, request)
	defer finishProgress()
	pending := s.session.Begin(ctx, runtime.Call{
		Tool: tool, Arguments: request.Params.Arguments, Trace: traceOf(request), OnProgress: onProgress,
		ReadOnly:  request.Params.Name == callReadToolName,
		CannotAsk: !canAsk(request.ClientCapabilities()),
		Answer:    answerIn(request.Params),
	})
	if pending.Decision == guard.Ask && request.ProtocolVersion() >= live.FirstModernRevision {
		// The call comes back with the answer, and is checked again then.
		questions := mcp.InputRequestMap{approvalKey: form(pending.Verdict)}
		return &mcp.CallToolResult{RequestState: pending.Question, InputRequests: questions}, nil
	}
	if pending.Decision == guard.Ask {
		approved, refusal := s.elicit(ctx, request.Session, pending.Verdict)
		if refusal != nil {
			return s.relay(request, pending.Refuse(refusal))
		}
		pending = pending.Answer(ctx, approved)
	}
	return s.relay(request, pending.Send(ctx))
}

// relay gives the host a result as its server sent it, unless it is a refusal or over the route's limit.
func (s *Session) relay(request *mcp.CallToolRequest, result *runtime.Result) (*mcp.CallToolResult, error) {
	if answer, ok := errors.AsType[*live.RPCError](result.Err); ok && !answer.IsAboutTheConnection() {
		return nil, verbatimError(answer)
	}
	if result.Outcome != guard.OK && result.Outcome != guard.ToolError {
		return textResult(result.Text()+adviceOn(result), true), nil
	}
	if surface, err := s.checks.Surface(); err == nil && surface.ResultTokens() > 0 {
		if reply := s.session.Limit(result, surface.ResultTokens()); reply.IsCut {
			return pageResult(reply)
		}
	}
	return verbatimResult(result.Raw, request.ProtocolVersion())
}

func adviceOn(refused *runtime.Result) string {
	switch {
	case refused.Outcome == guard.NotARead:
		return " Use " + runtime.CallToolName + "."
	case refused.Outcome == guard.UnknownTool:
		return " Find one with " + index.SearchToolName + "."
	case refused.Outcome == guard.InvalidArguments && refused.Tool != "":
		return "\n" + index.LoadToolName + " gives the inputSchema."
	}
	return ""
}

func (s *Session) readResult(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return pageResult(s.session.ReadResult(request.Params.Arguments))
}

func pageResult(page runtime.Reply) (*mcp.CallToolResult, error) {
	result := textResult(page.Text, page.IsError)
	for _, image := range page.Images {
		data, err := base64.StdEncoding.DecodeString(image.Data)
		if err != nil {
			return nil, fmt.Errorf("an image of the result: %w", err)
		}
		result.Content = append(result.Content, &mcp.ImageContent{Data: data, MIMEType: image.MIMEType})
	}
	return result, nil
}
