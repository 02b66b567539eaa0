package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// grace is how long a process gets at each step of stopping.
const grace = time.Second

var ownsAllChildren atomic.Bool

// OwnAllChildren lets stopping the last server also kill what any server left behind outside its process group. Only
// toolcrib's own main calls it, before any server starts: another program's detached children would be killed too.
func OwnAllChildren() { ownsAllChildren.Store(true) }

// A process is a stdio server, as a connection for the SDK. The SDK's own dies on a banner, and stops only the direct
// child.
type process struct {
	cmd  *exec.Cmd
	tree *tree

	stdin   io.WriteCloser
	writing sync.Mutex
	// written is set once the first message is in the pipe.
	written atomic.Bool

	stdout *os.File
	lines  *limiter
	queue  []jsonrpc.Message
	fault  atomic.Pointer[error]
	// noise is what the server wrote on stdout apart from its messages.
	stderr, noise tail

	exited  chan struct{}
	closing sync.Once
	// killed is set by Close if the process had to be stopped by force.
	killed bool
}

func start(spec *Spec) (*process, error) {
	program, err := findProgram(spec)
	if err != nil {
		return nil, err
	}
	p := &process{cmd: exec.Command(program, spec.command[1:]...), exited: make(chan struct{})}
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdout.Close()
	p.cmd.Dir, p.cmd.Env = spec.dir, spec.env
	p.cmd.Stdout, p.cmd.Stderr = childStdout, &p.stderr
	p.cmd.WaitDelay = grace / 4
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		p.tree, err = startTree(p.cmd)
	}
	if err != nil {
		stdout.Close()
		return nil, cannotRun(spec.command[0], err)
	}
	p.stdout = stdout
	p.lines = newLimiter(stdout, true, "")
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
		// A process that the server left behind may hold the pipe open.
		time.AfterFunc(grace, func() { stdout.Close() })
	}()
	return p, nil
}

func (p *process) SessionID() string { return "" }

func (p *process) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	// A server that has stopped reading must not hold up a caller whose time is over.
	written := make(chan error, 1)
	go func() {
		p.writing.Lock()
		defer p.writing.Unlock()
		if err := ctx.Err(); err != nil {
			written <- err
			return
		}
		_, err := p.stdin.Write(append(line, '\n'))
		p.written.Store(true)
		written <- err
	}()
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// awaitListening returns once the server has taken its first message from the pipe. Until then it is still starting,
// which under npx or uvx can take long, and its silence says nothing about its revision.
func (p *process) awaitListening(ctx context.Context) {
	for !p.written.Load() || hasUnread(p.stdin) {
		select {
		case <-ctx.Done():
			return
		case <-p.exited:
			return
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (p *process) Read(context.Context) (jsonrpc.Message, error) {
	for len(p.queue) == 0 {
		line, err := p.lines.next()
		if errors.Is(err, ErrReplyTooLarge) {
			return nil, p.refuse(err)
		}
		if err != nil && len(line) == 0 {
			return nil, io.EOF
		}
		if err := p.take(bytes.TrimSpace(line)); err != nil {
			return nil, err
		}
	}
	message := p.queue[0]
	p.queue = p.queue[1:]
	return message, nil
}

// refuse records what the server did that ends the connection.
func (p *process) refuse(fault error) error {
	p.fault.Store(&fault)
	return fault
}

// replyStart tells a broken reply, for which waiting is useless, from a log line that quotes one.
var replyStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`^\{\s*("(jsonrpc|id)":\s*("[^"]*"|\d+),\s*){2}"(result|error)":.*\}$|^\{\s*"result":.*"jsonrpc":\s*"2.0"`,
	)
})

// take queues the messages in a line, or files it as noise.
func (p *process) take(line []byte) error {
	var batch []json.RawMessage
	if !bytes.HasPrefix(line, []byte("[")) || json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	var fault error
	for _, part := range batch {
		// A banner with no line break runs into the reply after it. A request there is only a log of ours.
		brace := max(bytes.IndexByte(part, '{'), 0)
		var message jsonrpc.Message
		message, fault = jsonrpc.DecodeMessage(part[brace:])
		if _, isReply := message.(*jsonrpc.Response); fault == nil && (isReply || brace == 0) {
			p.queue = append(p.queue, message)
		}
	}
	switch {
	case len(p.queue) > 0 || len(line) == 0:
	case replyStart().Match(line):
		return p.refuse(fmt.Errorf("a reply is not valid JSON-RPC: %w", fault))
	default:
		_, _ = p.noise.Write(append(line, '\n'))
	}
	return nil
}

// Close asks the server to stop, as the spec says to, and then makes sure of it.
func (p *process) Close() error {
	p.closing.Do(func() {
		p.stdin.Close()
		p.killed = !p.exitsWithin(grace)
		if p.killed {
			p.tree.terminate()
			p.exitsWithin(grace)
		}
		p.tree.kill()
		<-p.exited
		p.tree.release()
		p.stdout.Close()
	})
	return nil
}

func (p *process) exitsWithin(wait time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(wait):
		return false
	}
}

// whyEnded stops a process whose connection has failed with err, and says what became of it.
func (p *process) whyEnded(err error) error {
	p.Close()
	switch _, piped := errors.AsType[*fs.PathError](err); {
	case p.fault.Load() != nil:
		return *p.fault.Load()
	case p.killed && piped:
		return errors.New("the server closed its stdin")
	case p.killed:
		return errors.New("the server closed its stdout")
	}
	return fmt.Errorf("the server exited (%s)", p.cmd.ProcessState)
}
