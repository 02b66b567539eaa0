package serve

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// hangUpGrace is how long a host that has closed its end may still be sent answers.
	hangUpGrace = 2 * time.Second
	longestLine = mcp.DefaultMaxLineLength - len("\r\n")
	// pipeCapacity lets one read take all that a script has written.
	pipeCapacity = 64 << 10
	// scriptPause is the longest wait for the end of a script.
	scriptPause = 100 * time.Millisecond
)

// A hostPipe stands between the host's streams and the SDK. Left to itself, the SDK ends the session at a line that
// is no message, drops the requests in hand when the input ends, and cannot be stopped while a call is running.
type hostPipe struct {
	in  io.Reader
	out io.Writer
	// session ends when nothing more is to be read or written, and listening when nothing more can be read.
	session, listening    context.Context
	hangUp, stopListening context.CancelFunc

	writing sync.Mutex
	// settled is signalled when owed shrinks.
	settled chan struct{}

	mu       sync.Mutex
	owed     map[jsonrpc.ID]bool
	answered bool
	// scripted says that the input came before any answer and then ended, as a script's does and a host's does not.
	scripted bool
}

func newHostPipe(ctx context.Context, in io.Reader, out io.Writer) *hostPipe {
	p := &hostPipe{in: in, out: out, owed: map[jsonrpc.ID]bool{}, settled: make(chan struct{}, 1)}
	p.session, p.hangUp = context.WithCancel(ctx)
	p.listening, p.stopListening = context.WithCancel(p.session)
	return p
}

// transport starts reading. When the input ends, a script's requests get longestCall to finish.
func (p *hostPipe) transport(longestCall time.Duration) mcp.Transport {
	fromHost, toSDK := io.Pipe()
	// The end of its input is what makes the SDK cancel the calls in flight.
	context.AfterFunc(p.session, func() { toSDK.Close() })
	go func() {
		p.forward(toSDK)
		p.stopListening()
		p.awaitAnswers(longestCall)
		p.hangUp()
	}()
	return &mcp.IOTransport{Reader: fromHost, Writer: p}
}

func (p *hostPipe) forward(toSDK io.Writer) {
	lines := bufio.NewReaderSize(p, pipeCapacity)
	for more := true; more; {
		var line []byte
		line, more = readLine(lines)
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) == 0 {
			continue
		}
		if p.pass(line, toSDK) != nil {
			return
		}
	}
}

// pass hands a message to the SDK, and answers any other line as JSON-RPC prescribes.
func (p *hostPipe) pass(line []byte, toSDK io.Writer) error {
	if len(line) > longestLine {
		return p.refuse(jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is larger than the limit of %d MiB", mcp.DefaultMaxLineLength>>20))
	}
	if !json.Valid(line) {
		return p.refuse(jsonrpc.CodeParseError, "the line is not JSON")
	}
	messages, err := decodeLine(line)
	if err != nil {
		return p.refuse(jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message")
	}
	p.expect(messages)
	_, err = toSDK.Write(append(line, '\n'))
	return err
}

// readLine keeps no more of a line than shows that it is too long.
func readLine(lines *bufio.Reader) (line []byte, more bool) {
	for {
		part, err := lines.ReadSlice('\n')
		if len(line) <= longestLine {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err == nil
		}
	}
}

// decodeLine returns a line's message, or those of its batch.
func decodeLine(line []byte) (messages []jsonrpc.Message, err error) {
	var parts []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &parts) != nil || len(parts) == 0 {
		parts = []json.RawMessage{line}
	}
	for _, part := range parts {
		message, err := jsonrpc.DecodeMessage(part)
		if err != nil {
			return nil, err
		}
		messages = append(messages, message)
	}
	return messages, nil
}

func (p *hostPipe) refuse(code int, message string) error {
	return p.send(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message))
}

func (p *hostPipe) expect(messages []jsonrpc.Message) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, message := range messages {
		request, ok := message.(*jsonrpc.Request)
		var cancelled mcp.CancelledParams
		switch {
		case !ok:
		case request.IsCall():
			p.owed[request.ID] = true
		case request.Method == "notifications/cancelled" && json.Unmarshal(request.Params, &cancelled) == nil:
			id, _ := jsonrpc.MakeID(cancelled.RequestID) // an ID that is not valid is not owed
			delete(p.owed, id)
		}
	}
}

func (p *hostPipe) awaitAnswers(longestCall time.Duration) {
	p.mu.Lock()
	grace := hangUpGrace
	if p.scripted {
		grace += longestCall
	}
	p.mu.Unlock()
	ctx, cancel := context.WithTimeout(p.session, grace)
	defer cancel()
	for ctx.Err() == nil && p.owes() {
		select {
		case <-p.settled:
		case <-ctx.Done():
		}
	}
}

func (p *hostPipe) owes() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.owed) > 0
}

func (p *hostPipe) Read(buffer []byte) (int, error) {
	began := time.Now()
	n, err := p.in.Read(buffer)
	p.mu.Lock()
	defer p.mu.Unlock()
	if n > 0 {
		p.scripted = !p.answered
	} else if time.Since(began) > scriptPause {
		p.scripted = false
	}
	return n, err
}

// Write takes one line from the SDK.
func (p *hostPipe) Write(line []byte) (int, error) {
	messages, _ := decodeLine(line) // the SDK has just encoded them
	if err := p.send(line); err != nil {
		return 0, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, message := range messages {
		if response, ok := message.(*jsonrpc.Response); ok {
			delete(p.owed, response.ID)
		}
	}
	select {
	case p.settled <- struct{}{}:
	default:
	}
	return len(line), nil
}

// send gives up when the session ends, since a host that has stopped reading would block it for ever.
func (p *hostPipe) send(line []byte) error {
	p.mu.Lock()
	p.answered = true
	p.mu.Unlock()
	written := make(chan error, 1)
	go func() {
		p.writing.Lock()
		defer p.writing.Unlock()
		_, err := p.out.Write(line)
		written <- err
	}()
	select {
	case err := <-written:
		return err
	case <-p.session.Done():
		return io.ErrClosedPipe
	}
}

// Close leaves the host's streams to their owner.
func (p *hostPipe) Close() error { return nil }
