package serve

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

const (
	callReadToolName = "call_read_tool"

	// usualResultChars is the longest result that Claude Code shows whole unless a tool asks for more.
	usualResultChars = 50_000
	// charactersInToken is more than definitions ever average.
	charactersInToken = 6
)

type listedTool struct {
	*mcp.Tool
	handle   mcp.ToolHandler
	isPinned bool
}

// listedTools returns all that the host ever sees. It changes only with the bundle, so prompt caches survive.
func (s *Session) listedTools(surface *index.Surface) ([]listedTool, error) {
	set, err := s.newActiveSet(surface)
	if err != nil {
		return nil, err
	}
	tools := s.ownTools(surface, set.Budget())
	for _, definition := range set.Definitions() {
		root, err := document.ParseValue(definition.ID, definition.JSON)
		if err != nil {
			return nil, err
		}
		if err := checkListable(definition.Tool()); err != nil {
			s.gateway.Warn(
				"%s is pinned, but hosts would refuse its definition (%v); it is left to search_tools",
				definition.ID,
				err,
			)
			continue
		}
		tool := annotate(definition.Tool(), definition.Effect, definition.ResultChars)
		tool.Title = root.Get("title").Str()
		tools = append(
			tools,
			listedTool{tool, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return s.call(ctx, request, definition.ID)
			}, true},
		)
	}
	return tools, nil
}

func (s *Session) ownTools(surface *index.Surface, budget int) []listedTool {
	var longestRead, longestOfAll int
	for _, card := range surface.Cards() {
		longestOfAll = max(longestOfAll, card.ResultChars)
		if card.Effect == index.EffectRead {
			longestRead = max(longestRead, card.ResultChars)
		}
	}
	longestReply := min(budget*charactersInToken, policy.LongestResult)
	callRead, call := runtime.CallTool(), runtime.CallTool()
	callRead.Name = callReadToolName
	callRead.Description = "Call a tool whose effect is read, by its id. It refuses any other tool."
	call.Description = "Call a tool that changes something, by its id, once you have its inputSchema. " +
		"The user may be asked to approve. For a read, use " + callReadToolName + "."
	tools := []listedTool{
		{annotate(index.SearchTool(), index.EffectRead, longestReply), s.searchOrLoad, false},
		{annotate(index.LoadTool(), index.EffectRead, longestReply), s.searchOrLoad, false},
		{annotate(callRead, index.EffectRead, longestRead), s.callByID, false},
		{annotate(call, index.EffectDestructive, longestOfAll), s.callByID, false},
	}
	if limit := surface.ResultTokens(); limit > 0 {
		longestPage := min(limit*charactersInToken, policy.LongestResult)
		tools = append(
			tools,
			listedTool{annotate(runtime.ReadResultTool(), index.EffectRead, longestPage), s.readResult, false},
		)
	}
	return tools
}

// checkListable tries the tool on a scratch server, since the SDK reports a definition that breaks MCP by panicking.
func checkListable(tool index.Tool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	mcp.NewServer(&mcp.Implementation{}, nil).AddTool(annotate(tool, index.EffectRead, 0), nil)
	return nil
}

// annotate gives a tool the hints of its enforced effect, not those that its server claimed. It also keeps Claude Code
// from putting the tool behind a search of its own, and from moving a result of up to resultChars to a file.
func annotate(tool index.Tool, effect index.Effect, resultChars int) *mcp.Tool {
	meta := mcp.Meta{"anthropic/alwaysLoad": true}
	if resultChars > usualResultChars {
		meta["anthropic/maxResultSizeChars"] = resultChars
	}
	return &mcp.Tool{
		Meta: meta, Name: tool.Name, Description: tool.Description, InputSchema: tool.InputSchema,
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint:    effect == index.EffectRead,
			DestructiveHint: new(effect.Danger() > index.EffectWrite.Danger()),
		},
	}
}

func instructions(surface *index.Surface) string {
	return fmt.Sprintf(
		"This server has %s, of which few are listed. Find the others with %s. Call a read with %s, "+
			"and any other tool with %s. If a result has no inputSchema, %s gives it. "+
			"By server, with the number of tools and their subjects: %s.",
		term.Count(
			surface.Len(),
			"tool",
		),
		index.SearchToolName,
		callReadToolName,
		runtime.CallToolName,
		index.LoadToolName,
		surface.Overview(),
	)
}

// cost returns the tokens of all that the host is given at the start.
func cost(model tokencount.Model, tools []listedTool, guide string) int {
	tokens := model.Text(guide)
	for _, tool := range tools {
		offered := index.Tool{
			Name:        tool.Name,
			Description: tool.Description,
			InputSchema: tool.InputSchema.(json.RawMessage),
		}
		tokens += model.Count(tokencount.Offered(offered))
	}
	return tokens
}
