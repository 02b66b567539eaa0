//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A scriptedModel speaks Anthropic's Messages, and OpenAI's Responses and Chat Completions. It searches, tracks a parcel,
// gets a cancellation wrong and then right. Like a real model it can call only what it has been shown, and like a provider it has a prompt cache.
type scriptedModel struct {
	t   *testing.T
	url string

	mu sync.Mutex
	// turns counts the requests, tools holds the list of the first, and history the conversation in the last.
	turns          int
	tools, history string
	// lengths holds that of the conversation in each request.
	lengths []int
}

type offeredTool struct {
	Type, Name string
	Deferred   bool `json:"defer_loading"`
	Tools      []offeredTool
	Function   *offeredTool
}

type modelCall struct{ name, arguments string }

func startModel(t *testing.T) *scriptedModel {
	m := &scriptedModel{t: t}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	body, _ := io.ReadAll(r.Body)
	var request struct {
		Tools, Messages, Input json.RawMessage
		Stream                 bool
	}
	var offered []offeredTool
	if json.Unmarshal(body, &request) != nil || json.Unmarshal(request.Tools, &offered) != nil {
		m.t.Errorf("a request with no tools: %s", body)
	}
	isChat := strings.HasSuffix(r.URL.Path, "/chat/completions")
	for i, tool := range offered {
		if tool.Function != nil {
			offered[i] = *tool.Function
		}
	}
	m.tools = cmp.Or(m.tools, string(request.Tools))
	if m.tools != string(request.Tools) {
		m.t.Errorf("the tools changed, which spoils the cache:\n%s\n%s", m.tools, request.Tools)
	}
	m.history = string(request.Messages) + string(request.Input)
	m.lengths = append(m.lengths, len(m.history))
	if strings.Contains(m.tools+m.history, "order_delete") {
		m.t.Error("a tool that the route denies was sent")
	}
	call := m.next(offered)
	m.turns++
	switch {
	case isChat:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, m.asCompletion(call))
	case request.Input != nil:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, m.asResponse(call))
	case request.Stream:
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, m.asEvents(call))
	default:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, m.asMessage(call))
	}
}

func (m *scriptedModel) next(offered []offeredTool) modelCall {
	isShown := func(name string) bool {
		return slices.ContainsFunc(offered, func(t offeredTool) bool { return t.Name == name && !t.Deferred })
	}
	script := []modelCall{{"search_tools", `{"query":"cancel an order"}`}}
	if strings.Contains(m.tools, `"queries"`) && !strings.Contains(m.tools, `"query"`) {
		script[0].arguments = `{"queries":["cancel an order"]}`
	}
	if slices.ContainsFunc(offered, func(t offeredTool) bool { return t.Type == "tool_search" }) {
		script[0].name = "tool_search"
	}
	cancel := func(arguments string) modelCall { return modelCall{"orders__order_cancel", arguments} }
	if isShown("call_tool") {
		script = append(script, modelCall{"load_tools", `{"ids":["orders/order_cancel"]}`})
		cancel = func(arguments string) modelCall {
			return modelCall{"call_tool", `{"id":"orders/order_cancel","arguments":` + arguments + `}`}
		}
	}
	if !isShown("orders__shipment_track") || isShown("orders__order_cancel") {
		m.t.Errorf("the first tools are not the reads that fit the request: %s", m.tools)
	}
	// Whichever way the definition comes, it holds this value or a reference to the tool.
	isLoaded := strings.Contains(m.history, "suspected_fraud") || strings.Contains(m.history, `"tool_name":"orders__order_cancel"`)
	if m.turns == len(script) && !isLoaded {
		m.t.Errorf("the search did not load the tool: %s", m.history)
	}
	script = append(script, modelCall{"orders__shipment_track", `{"order_id":"ORD-17"}`},
		cancel(`{"order_id":"17","reason":"customer_request"}`), cancel(`{"order_id":"ORD-17","reason":"customer_request"}`), modelCall{})
	return script[min(m.turns, len(script)-1)]
}

func (m *scriptedModel) message(content, stop string) string {
	return fmt.Sprintf(`{"id":"msg_%d","type":"message","role":"assistant","model":"claude-opus-5","content":[%s],"stop_reason":%s,`+
		`"stop_sequence":null,"usage":{"input_tokens":1,"output_tokens":1}}`, m.turns, content, stop)
}

func (m *scriptedModel) block(call modelCall) (block, stop string) {
	if call.name == "" {
		return `{"type":"text","text":"Done."}`, `"end_turn"`
	}
	return fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d","name":%q,"input":%s}`, m.turns, call.name, call.arguments), `"tool_use"`
}

func (m *scriptedModel) asMessage(call modelCall) string { return m.message(m.block(call)) }

func (m *scriptedModel) asEvents(call modelCall) (stream string) {
	block, stop := m.block(modelCall{call.name, "{}"})
	delta := fmt.Sprintf(`{"type":"input_json_delta","partial_json":%q}`, call.arguments)
	if call.name == "" {
		delta = `{"type":"text_delta","text":""}`
	}
	for _, event := range [][2]string{
		{"message_start", `,"message":` + m.message("", "null")}, {"content_block_start", `,"index":0,"content_block":` + block},
		{"content_block_delta", `,"index":0,"delta":` + delta}, {"content_block_stop", `,"index":0`},
		{"message_delta", `,"delta":{"stop_reason":` + stop + `},"usage":{"output_tokens":1}`}, {"message_stop", ""},
	} {
		stream += fmt.Sprintf("event: %[1]s\ndata: {\"type\":%[1]q%s}\n\n", event[0], event[1])
	}
	return stream
}

func (m *scriptedModel) asResponse(call modelCall) string {
	item := fmt.Sprintf(`"type":"function_call","name":%q,"arguments":%q`, call.name, call.arguments)
	switch call.name {
	case "":
		item = `"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done.","annotations":[]}]`
	case "tool_search":
		item = `"type":"tool_search_call","execution":"client","arguments":` + call.arguments
	}
	return fmt.Sprintf(`{"id":"resp_%[1]d","object":"response","created_at":1,"model":"gpt-5.5","status":"completed","tools":[],`+
		`"parallel_tool_calls":true,"tool_choice":"auto","output":[{"id":"item_%[1]d","call_id":"call_%[1]d","status":"completed",%[2]s}],`+
		`"usage":{"input_tokens":1,"output_tokens":1,"total_tokens":2,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},`+
		`"output_tokens_details":{"reasoning_tokens":0}}}`, m.turns, item)
}

func (m *scriptedModel) asCompletion(call modelCall) string {
	message, stop := `"content":"Done."`, "stop"
	if call.name != "" {
		function := fmt.Sprintf(`{"name":%q,"arguments":%q}`, call.name, call.arguments)
		message = fmt.Sprintf(`"content":null,"tool_calls":[{"id":"call_%d","type":"function","function":%s}]`, m.turns, function)
		stop = "tool_calls"
	}
	return fmt.Sprintf(`{"id":"chat_%d","object":"chat.completion","created":1,"model":"gpt-5.5",`+
		`"choices":[{"index":0,"finish_reason":%q,"message":{"role":"assistant",%s}}]}`, m.turns, stop, message)
}
