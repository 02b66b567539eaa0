package index

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The names of the two tools through which a model reaches the rest. No alias can equal them.
const (
	SearchToolName = "search_tools"
	LoadToolName   = "load_tools"
)

// mostAtOnce bounds the results of one search and the IDs of one load, so that neither can fetch the catalog.
const mostAtOnce = 20

// Tool is a tool as a model API takes it.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"inputSchema"`
}

// SearchTool returns the definition of search_tools.
func SearchTool() Tool {
	return Tool{
		Name: SearchToolName,
		Description: "Find tools for a task. Most tools are not loaded until you search for them. " +
			"Results marked loaded are ready to call; pass the id of any other to " + LoadToolName + " first. " +
			"If nothing fits, search again in other words.",
		InputSchema: fmt.Appendf(nil, `{"type":"object","properties":{`+
			`"query":{"type":"string","description":"What you want to do, in a few words, or a tool's name."},`+
			`"also":{"type":"array","items":{"type":"string"},`+
			`"description":"Further needs, if the task has several steps."},`+
			`"domain":{"type":"string","description":"Search only this server or domain."},`+
			`"limit":{"type":"integer","minimum":1,"maximum":%d,"description":"Most results. The default is %d."}`+
			`},"required":["query"]}`, mostAtOnce, DefaultLimit),
	}
}

// LoadTool returns the definition of load_tools.
func LoadTool() Tool {
	return Tool{
		Name:        LoadToolName,
		Description: "Load tools by id so that you can call them. Load only the ones that the task needs.",
		InputSchema: fmt.Appendf(nil, `{"type":"object","properties":{`+
			`"ids":{"type":"array","items":{"type":"string"},"minItems":1,"maxItems":%d,`+
			`"description":"Tool ids, as %s gives them."}`+
			`},"required":["ids"]}`, mostAtOnce, SearchToolName),
	}
}

// Tools returns what to send with the next request: search_tools, load_tools and then the active tools.
// Until a tool is evicted, each result begins with the one before it. [Surface.Resolve] turns a called name back into
// a card.
func (a *ActiveSet) Tools() []Tool {
	tools := []Tool{SearchTool(), LoadTool()}
	for _, definition := range a.Definitions() {
		tools = append(tools, definition.Tool())
	}
	return tools
}

// Reply is a tool result for the model.
type Reply struct {
	// Text is a JSON object.
	Text string
	// IsError is set when the arguments were wrong, or none of the requested tools was loaded.
	IsError bool
}

// Handle answers the model's call of search_tools or load_tools. What the model got wrong or may not have
// is explained in the reply. An error is the runtime's own: another name, a damaged bundle or a failed hook.
func (a *ActiveSet) Handle(ctx context.Context, name string, arguments []byte) (Reply, error) {
	if len(bytes.TrimSpace(arguments)) == 0 {
		arguments = []byte("{}")
	}
	switch name {
	case SearchToolName:
		return a.handleSearch(arguments)
	case LoadToolName:
		return a.handleLoad(ctx, arguments)
	}
	return Reply{}, fmt.Errorf("%q is neither %s nor %s", name, SearchToolName, LoadToolName)
}

func (a *ActiveSet) handleSearch(arguments []byte) (Reply, error) {
	var call struct {
		Query  string      `json:"query"`
		Also   []string    `json:"also"`
		Domain string      `json:"domain"`
		Limit  json.Number `json:"limit"` // models also send 5.0 and "5"
	}
	err := json.Unmarshal(arguments, &call)
	if err != nil || strings.TrimSpace(call.Query) == "" || len(call.Also) >= mostAtOnce {
		const usage = `send {"query": "what you want to do"}, ` +
			`and if you need them a short list as "also", a "domain" and a number as "limit"`
		return reply(replyBody{Error: usage}, true)
	}
	limit, _ := call.Limit.Float64() // an absent limit gives 0, the default
	options := SearchOptions{Also: call.Also, Domain: call.Domain, Limit: int(min(max(limit, 0), mostAtOnce))}
	found, err := a.Search(call.Query, options)
	if err != nil {
		return Reply{}, err
	}
	body := replyBody{Fit: found.Fit, Tools: []replyTool{}}
	for _, match := range found.Matches {
		body.Tools = append(body.Tools, a.describe(match.Card, match.Definition))
	}
	if found.Fit != FitGood {
		body.Hint, body.Domains = hintFor(found), largestDomains(found.Domains)
	}
	return reply(body, false)
}

func (a *ActiveSet) handleLoad(ctx context.Context, arguments []byte) (Reply, error) {
	var call struct {
		IDs []string `json:"ids"`
	}
	if err := json.Unmarshal(arguments, &call); err != nil || len(call.IDs) == 0 || len(call.IDs) > mostAtOnce {
		return reply(replyBody{Error: fmt.Sprintf(`send {"ids": ["server/name"]}, with 1 to %d ids`, mostAtOnce)}, true)
	}
	var body replyBody
	asked := map[string]bool{}
	b := a.newBatch(ctx, LoadRequested)
	for _, id := range call.IDs {
		if card, err := a.surface.Resolve(id); err == nil {
			id = card.ID
		}
		if asked[id] {
			continue
		}
		asked[id] = true
		definition, err := a.load(id, b)
		_, hookFailed := errors.AsType[*hookError](err)
		switch {
		case err == nil:
			body.Tools = append(body.Tools, a.describe(definition.Card, &definition))
		case hookFailed:
			return Reply{}, err
		case errors.Is(err, ErrUnknownTool):
			body.Failed = append(body.Failed, replyFailure{id, err.Error(), a.surface.Suggest(id)})
		case errors.Is(err, ErrOverBudget), errors.Is(err, ErrNotApproved), errors.Is(err, ErrBrokenSchema):
			body.Failed = append(body.Failed, replyFailure{ID: id, Error: err.Error()})
		default:
			return Reply{}, err
		}
	}
	return reply(body, len(body.Tools) == 0)
}

func reply(body replyBody, isError bool) (Reply, error) {
	text, err := jsonv2.Marshal(body, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return Reply{Text: string(text), IsError: isError}, err
}
