// Package stdio connects an MCP server to one host over a pair of streams.
package stdio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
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
	// session ends when nothing more is to be read or written.
	session context.Context
	hangUp  context.CancelFunc

	writing sync.Mutex
	// settled is signalled when owed shrinks.
	settled chan struct{}

	// allowsBatches says that the host opened with a revision of MCP that has them.
	allowsBatches bool

	mu sync.Mutex
	// owed holds the requests that await an answer, each with its batch if it came in one.
	owed map[jsonrpc.ID]*batch
	// settling counts the answers that have left owed and are still being written.
	settling int
	answered bool
	// scripted says that the input came before any answer and then ended, as a script's does and a host's does not.
	scripted bool
}

// Options says what happens when the host's input ends.
type Options struct {
	// LongestCall is the time that a script's requests then get to finish.
	LongestCall time.Duration
	// InputEnded is called then, as no question to the host can be answered any more.
	InputEnded func()
}

// Run serves one host until it hangs up or ctx ends.
func Run(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer, options Options) error {
	p := &hostPipe{in: in, out: out, owed: map[jsonrpc.ID]*batch{}, settled: make(chan struct{}, 1)}
	p.session, p.hangUp = context.WithCancel(ctx)
	defer p.hangUp()
	fromHost, toSDK := io.Pipe()
	// The end of its input is what makes the SDK cancel the calls in flight.
	context.AfterFunc(p.session, func() { toSDK.Close() })
	go func() {
		p.forward(toSDK)
		options.InputEnded()
		p.awaitAnswers(options.LongestCall)
		p.hangUp()
	}()
	if err := server.Run(p.session, &mcp.IOTransport{Reader: fromHost, Writer: p}); p.session.Err() == nil {
		return err
	}
	return nil
}

func (p *hostPipe) forward(toSDK io.Writer) {
	lines := bufio.NewReaderSize(p, pipeCapacity)
	for more := true; more; {
		var line []byte
		line, more = readLine(lines)
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		if p.pass(line, toSDK) != nil {
			return
		}
	}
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
	return len(p.owed)+p.settling > 0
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

// Write takes one message from the SDK.
func (p *hostPipe) Write(line []byte) (int, error) {
	message, _ := jsonrpc.DecodeMessage(line) // the SDK has just encoded it
	if response, ok := message.(*jsonrpc.Response); ok {
		return len(line), p.settle(response.ID, line)
	}
	return len(line), p.send(line)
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
