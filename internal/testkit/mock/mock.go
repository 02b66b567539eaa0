// Package mock is an MCP server for tests that can do what real servers do wrong. It shares no code with the SDK.
package mock

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// Modern is the revision that has no initialize.
const Modern = "2026-07-28"

// Server is a script. The zero value is a well-behaved legacy server with no tools.
type Server struct {
	Name, Instructions string
	// Revision is the only one that the server speaks. Dual adds Modern to a legacy one.
	Revision string
	Dual     bool
	// Pages holds each page's tools, as JSON without the brackets.
	Pages []string
	// Cursors replaces the cursor that leads to each page after the first.
	Cursors []string
	// Offers holds the pages of results for methods such as prompts/list. A method with no page fails.
	Offers map[string][]json.RawMessage
	// Faults names the ways in which the server misbehaves.
	Faults []string

	waiting, cancelled atomic.Bool
}

type request struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Result json.RawMessage `json:"result"`
	Params struct {
		Cursor    *string                    `json:"cursor"`
		Name      string                     `json:"name"`
		Arguments json.RawMessage            `json:"arguments"`
		State     string                     `json:"requestState"`
		Answers   json.RawMessage            `json:"inputResponses"`
		Task      json.RawMessage            `json:"task"`
		TaskID    string                     `json:"taskId"`
		Meta      map[string]json.RawMessage `json:"_meta"`
	} `json:"params"`
}

// Tool returns the definition of a plain tool.
func Tool(name string) string {
	return fmt.Sprintf(`{"name":%q,"description":"Does %s.","inputSchema":{"type":"object"}}`, name, name)
}

func (s *Server) has(fault string) bool { return slices.Contains(s.Faults, fault) }

func (r *request) reply(result string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":%s}`, r.ID, result)
}

func (r *request) refuse(code int, message, data string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q,"data":%s}}`,
		r.ID, code, message, cmp.Or(data, "null"))
}

// answer returns the response to a request, or "" for none.
func (s *Server) answer(r *request) string {
	revision := cmp.Or(s.Revision, "2025-11-25")
	info := fmt.Sprintf(`{"name":%q,"version":"1"}`, cmp.Or(s.Name, "mock"))
	greeting := fmt.Sprintf(`"capabilities":{"tools":{}},"instructions":%q`, s.Instructions)
	if s.has("no-tools") {
		greeting = `"capabilities":{"prompts":{}}`
	}
	if s.Offers != nil {
		greeting = `"capabilities":{"tools":{},"prompts":{},"resources":{}}`
	}
	switch {
	case r.Method == "notifications/cancelled":
		s.cancelled.Store(true)
		return ""
	case r.Params.Name == "is-waiting":
		return r.reply(fmt.Sprintf(`{"waiting":%t}`, s.waiting.Load()))
	case r.Params.Name == "was-cancelled":
		return r.reply(fmt.Sprintf(`{"cancelled":%t}`, s.cancelled.Load()))
	case r.ID == nil, r.Method == "", r.Method == "server/discover" && s.has("ignore-probe"),
		s.has("ignore-" + r.Method):
		return ""
	case revision > Modern && !s.has("legacy-opening"):
		return r.refuse(-32022, "unsupported version", fmt.Sprintf(`{"supported":[%q]}`, revision))
	case r.Method == "server/discover" && (revision == Modern || s.Dual):
		return r.reply(fmt.Sprintf(`{"supportedVersions":[%q],%s,"_meta":{"io.modelcontextprotocol/serverInfo":%s}}`,
			Modern, greeting, info))
	case revision == Modern && r.Params.Meta["io.modelcontextprotocol/protocolVersion"] == nil:
		return r.refuse(-32602, "no _meta", "")
	case r.Method == "initialize":
		return r.reply(fmt.Sprintf(`{"protocolVersion":%q,%s,"serverInfo":%s}`, revision, greeting, info))
	case r.Method == "tools/list" && !s.has("no-tools"):
		return s.page(r)
	case s.Offers[r.Method] != nil:
		return s.offerPage(r)
	case r.Method == "tools/call":
		return s.call(r)
	case r.Method == "tasks/result":
		return r.reply(fmt.Sprintf(`{"content":[],"of":%q}`, r.Params.TaskID))
	}
	return r.refuse(-32601, "method not found", "")
}

// call lets the tool's name choose what happens. Any other tool echoes its arguments.
func (s *Server) call(r *request) string {
	name := r.Params.Name
	switch {
	case name == "refuse":
		return r.refuse(-32602, "no such order", `{"id":1.0}`)
	case name == "quote":
		return r.refuse(-32602, "bad: "+string(r.Params.Arguments), string(r.Params.Arguments))
	case name == "huge":
		return r.reply(`{"content":["` + strings.Repeat("x", 17<<20) + `"]}`)
	case name == "huge-with-id-last":
		return fmt.Sprintf(`{"result":{"id":0,"content":["%s"]},"jsonrpc":"2.0","id":%s}`,
			strings.Repeat("x", 17<<20), r.ID)
	case name == "wait":
		s.waiting.Store(true)
		return ""
	case name == "task" && r.Params.Task == nil:
		return r.refuse(-32601, "call it as a task", "")
	case name == "task":
		return r.reply(`{"task":{"taskId":"t1","status":"working"}}`)
	case name == "resume" && r.Params.State != "xx":
		return r.reply(fmt.Sprintf(`{"resultType":"input_required","requestState":%q}`, r.Params.State+"x"))
	case name == "resume":
		return r.reply(`{"content":[],"state":"xx"}`)
	case name == "ask" && r.Params.Answers == nil:
		return r.reply(`{"resultType":"input_required","inputRequests":{"a":{"method":"roots/list"},` +
			`"b":{"method":"elicitation/create"}}}`)
	case name == "ask":
		return r.reply(fmt.Sprintf(`{"content":[],"answers":%s}`, r.Params.Answers))
	case name == "report":
		meta, _ := json.Marshal(r.Params.Meta)
		progress := `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,"progress":1,` +
			`"total":2,"message":"half"}}`
		return fmt.Sprintf(progress, r.Params.Meta["progressToken"]) + "\n" + listChanged + "\n" +
			r.reply(`{"content":[],"meta":`+string(meta)+`}`)
	}
	return r.reply(fmt.Sprintf(`{"z":1.0,"content":[{"type":"novel"}],"structuredContent":%s}`, r.Params.Arguments))
}

func (s *Server) cursorTo(page int) string {
	if page <= len(s.Cursors) {
		return s.Cursors[page-1]
	}
	return strconv.Itoa(page)
}

func (s *Server) page(r *request) string {
	page := 0
	cursor := r.Params.Cursor
	if cursor != nil {
		page = slices.Index(s.Cursors, *cursor) + 1
		if page == 0 {
			page, _ = strconv.Atoi(*cursor)
		}
	}
	tools, more := "", ""
	if page < len(s.Pages) {
		tools = s.Pages[page]
	}
	if page+1 < len(s.Pages) || s.has("endless") {
		more = fmt.Sprintf(`,"nextCursor":%q`, s.cursorTo(page+1))
	}
	switch {
	case s.has("same-cursor"):
		more = `,"nextCursor":"1"`
	case s.has("error-on-page-2") && page == 1:
		return r.refuse(-32603, "the database is down", "")
	case s.has("3mb"):
		tools = Tool(strings.Repeat("x", 3<<19))
	case s.has("17mb"):
		tools = Tool(strings.Repeat("x", 17<<19))
	case s.has("no-list"):
		return r.reply(`{}`)
	}
	return r.reply(fmt.Sprintf(`{"tools":[%s]%s,"ttlMs":60000}`, tools, more))
}

func (s *Server) offerPage(r *request) string {
	page := 0
	if r.Params.Cursor != nil {
		page, _ = strconv.Atoi(*r.Params.Cursor)
	}
	if page >= len(s.Offers[r.Method]) {
		return r.refuse(-32603, "no database", "")
	}
	oneLine, _ := json.Marshal(s.Offers[r.Method][page])
	return r.reply(string(oneLine))
}
