package stdio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A batch gathers the answers to the requests of one line. The SDK gets them singly, since it takes any fault in a
// batch for the end of the session.
type batch struct {
	answers [][]byte
	// awaited counts the answers still to come, and one more until every request has been passed on.
	awaited int
}

func refusal(code int, message string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message)
}

// pass hands a line's messages to the SDK, and answers any other line as JSON-RPC prescribes.
func (p *hostPipe) pass(line []byte, toSDK io.Writer) error {
	var parts []json.RawMessage
	switch {
	case len(line) > longestLine:
		fault := fmt.Sprintf("the message is larger than the limit of %d MiB", mcp.DefaultMaxLineLength>>20)
		return p.send(refusal(jsonrpc.CodeInvalidRequest, fault))
	case !json.Valid(line):
		return p.send(refusal(jsonrpc.CodeParseError, "the line is not JSON"))
	case line[0] != '[' || json.Unmarshal(line, &parts) != nil || len(parts) == 0:
		return p.passOne(line, nil, toSDK)
	case !p.allowsBatches:
		return p.send(
			refusal(jsonrpc.CodeInvalidRequest, "MCP has had no batches since 2025-06-18, so none of these was run"),
		)
	}
	b := &batch{awaited: 1}
	for _, part := range parts {
		if err := p.passOne(part, b, toSDK); err != nil {
			return err
		}
	}
	return p.deliver(b, nil)
}

func (p *hostPipe) passOne(text []byte, b *batch, toSDK io.Writer) error {
	message, err := jsonrpc.DecodeMessage(text)
	request, _ := message.(*jsonrpc.Request)
	fault := ""
	switch {
	case err != nil:
		fault = "this is not a JSON-RPC 2.0 message"
	case request == nil:
	case request.IsCall() && !p.expect(request, b):
		fault = "a request with this id is still being answered"
	case request.Method == "initialize":
		var opening mcp.InitializeParams
		_ = json.Unmarshal(request.Params, &opening) // the SDK answers what is wrong with it
		p.allowsBatches = slices.Contains([]string{"2024-11-05", "2025-03-26"}, opening.ProtocolVersion)
	case request.Method == "notifications/cancelled":
		var cancelled mcp.CancelledParams
		_ = json.Unmarshal(request.Params, &cancelled)
		id, _ := jsonrpc.MakeID(cancelled.RequestID) // an ID that is not valid is not owed
		if err := p.settle(id, nil); err != nil {
			return err
		}
	}
	if fault == "" {
		_, err = toSDK.Write(append(text, '\n'))
		return err
	}
	if b != nil {
		p.mu.Lock()
		b.awaited++
		p.mu.Unlock()
	}
	return p.deliver(b, refusal(jsonrpc.CodeInvalidRequest, fault))
}

// expect notes that a request is owed an answer, and reports false if its ID is in use.
func (p *hostPipe) expect(request *jsonrpc.Request, b *batch) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, inUse := p.owed[request.ID]; inUse {
		return false
	}
	// A subscription is answered only when the session ends.
	if request.Method != "subscriptions/listen" {
		p.owed[request.ID] = b
		if b != nil {
			b.awaited++
		}
	}
	return true
}

// settle takes the answer to a request, or nil if the host no longer wants one.
func (p *hostPipe) settle(id jsonrpc.ID, answer []byte) error {
	p.mu.Lock()
	b := p.owed[id]
	delete(p.owed, id)
	p.settling++
	p.mu.Unlock()
	err := p.deliver(b, answer)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.settling--
	select {
	case p.settled <- struct{}{}:
	default:
	}
	return err
}

// deliver sends an answer, unless its batch awaits more. Both may be nil.
func (p *hostPipe) deliver(b *batch, answer []byte) error {
	if b != nil {
		p.mu.Lock()
		if answer != nil {
			b.answers = append(b.answers, bytes.Clone(bytes.TrimSpace(answer)))
			answer = nil
		}
		b.awaited--
		if b.awaited == 0 && len(b.answers) > 0 {
			answer = fmt.Appendf(nil, "[%s]\n", bytes.Join(b.answers, []byte(",")))
		}
		p.mu.Unlock()
	}
	if answer == nil {
		return nil
	}
	return p.send(answer)
}
