// Package service is the child process of the Python and npm packages, and holds all of their logic and state.
//
// Each line of its input is a request, {"id", "method", "params"}, and it answers many at once with {"id", "result"} or
// {"id", "error"}. Its first line states its version. Any other line with no ID is a warning, or a notice for the
// listener of one bundle. The protocol is private, since the packages and the binary ship together.
package service

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

const (
	// protocol changes with any change that an older package would misread.
	protocol = 2
	// exitGrace lets a build that is being written tidy up after the parent has gone.
	exitGrace = time.Second
	// quickSearch is how long a search may keep the next request waiting.
	quickSearch = 2 * time.Millisecond
)

type request struct {
	ID     int64          `json:"id"`
	Method string         `json:"method"`
	Params jsontext.Value `json:"params"`
	// Cancel holds the IDs of the requests that the package no longer waits for.
	Cancel []int64 `json:"cancel"`
	// Release holds the handles that the package has dropped since its last request.
	Release []handle `json:"release"`
}

type message struct {
	ID       int64    `json:"id,omitzero"`
	Result   any      `json:"result,omitzero"`
	Error    *failure `json:"error,omitzero"`
	Warning  string   `json:"warning,omitzero"`
	Version  string   `json:"version,omitzero"`
	Protocol int      `json:"protocol,omitzero"`
	// A notice has the Listener's number, and either the Digest of a new bundle or an audit Record.
	Listener int64         `json:"listener,omitzero"`
	Digest   string        `json:"digest,omitzero"`
	Record   *guard.Record `json:"record,omitzero"`
}

type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type service struct {
	version string
	objects objects
	methods map[string]method
	// running holds the context.CancelFunc of each request in hand, by ID.
	running sync.Map
	working sync.WaitGroup
	// searchesAreQuick says that the last one took less than quickSearch, as those by words in most bundles do.
	searchesAreQuick atomic.Bool

	writing sync.Mutex
	out     io.Writer
}

type method func(s *service, ctx context.Context, params jsontext.Value) (any, error)

// lenient takes the half of a surrogate pair that a model can produce, and that both languages pass on.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

func typed[P, R any](call func(*service, context.Context, P) (R, error)) method {
	return func(s *service, ctx context.Context, raw jsontext.Value) (any, error) {
		var params P
		if err := json.Unmarshal(raw, &params, lenient(), json.RejectUnknownMembers(true)); err != nil {
			mistyped, ok := errors.AsType[*json.SemanticError](err)
			if ok && errors.Is(err, json.ErrUnknownName) {
				err = fmt.Errorf("there is no option %q", mistyped.JSONPointer.LastToken())
			} else if ok {
				err = fmt.Errorf(
					"%s has a value of the wrong type",
					strings.TrimPrefix(string(mistyped.JSONPointer), "/"),
				)
			}
			return nil, err
		}
		return call(s, ctx, params)
	}
}

func methods() map[string]method {
	return map[string]method{
		"lint": typed((*service).lint), "tokens": typed((*service).tokens), "build": typed((*service).build),

		"open": typed((*service).open), "digest": typed((*service).digest), "close": typed((*service).close),
		"session": typed((*service).session), "status": onSession(status), "report": onSession(reportTask),
		"search": onSession(search), "load": onSession(load), "prompt": onSession(prompt), "tools": onSession(tools),

		"check": typed((*service).check), "answer": typed((*service).answer), "finish": typed((*service).finish),
		"call": typed((*service).call), "resume": typed((*service).resume), "complete": typed((*service).complete),
		"wouldAsk": onSession(wouldAsk),
	}
}

// Run answers requests until ctx or the input ends, as that does when the parent dies. Then it stops all servers.
func Run(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	s := &service{version: version, out: out, methods: methods()}
	s.send(message{Version: version, Protocol: protocol})
	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan error, 1)
	go func() { ended <- s.read(ctx, bufio.NewReaderSize(in, 64<<10)) }()
	var err error
	select {
	case err = <-ended:
	case <-ctx.Done():
	}
	cancel()
	awaitBriefly(&s.working)
	s.objects.closeAll()
	return err
}

func (s *service) read(ctx context.Context, lines *bufio.Reader) error {
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return nil //nolint:nilerr // However the input ended, the parent has gone.
		}
		var r request
		if err := json.Unmarshal(line, &r, lenient()); err != nil {
			return fmt.Errorf("a request cannot be read: %w", err)
		}
		s.objects.release(r.Release...)
		for _, id := range r.Cancel {
			if cancel, ok := s.running.Load(id); ok {
				cancel.(context.CancelFunc)()
			}
		}
		switch {
		case r.Method == "":
		case r.Method == "search" && lines.Buffered() == 0 && s.searchesAreQuick.Load():
			// Waking another thread would take about as long as the search.
			s.send(s.respond(ctx, s.methods[r.Method], r))
		default:
			s.start(ctx, r)
		}
	}
}

func (s *service) start(ctx context.Context, r request) {
	ctx, cancel := context.WithCancel(ctx)
	s.running.Store(r.ID, cancel)
	s.working.Go(func() {
		response := s.respond(ctx, s.methods[r.Method], r)
		s.running.Delete(r.ID)
		cancel()
		s.send(response)
	})
}

func awaitBriefly(working *sync.WaitGroup) {
	done := make(chan struct{})
	go func() {
		working.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(exitGrace):
	}
}

func (s *service) respond(ctx context.Context, call method, r request) (response message) {
	defer func() {
		if cause := recover(); cause != nil {
			response = message{
				ID:    r.ID,
				Error: &failure{"internal", fmt.Sprintf("toolcrib failed in %s: %v", r.Method, cause)},
			}
		}
	}()
	if call == nil {
		return message{
			ID:    r.ID,
			Error: &failure{"internal", fmt.Sprintf("toolcrib %s has no method %q", s.version, r.Method)},
		}
	}
	started := time.Now()
	result, err := call(s, ctx, r.Params)
	if r.Method == "search" {
		s.searchesAreQuick.Store(time.Since(started) < quickSearch)
	}
	if err != nil {
		return message{ID: r.ID, Error: &failure{codeOf(err), term.Lines(err.Error())}}
	}
	return message{ID: r.ID, Result: result}
}

func codeOf(err error) string {
	for _, known := range []struct {
		err  error
		code string
	}{
		{errClosed, "closed"}, {fs.ErrNotExist, "not_found"},
		{index.ErrCorrupt, "corrupt"}, {index.ErrTooLarge, "too_large"}, {index.ErrNewerFormat, "newer_format"},
		{index.ErrDigestMismatch, "digest_mismatch"}, {index.ErrWrongModel, "wrong_model"},
		{index.ErrRouteRequired, "bad_caller"}, {index.ErrUnknownRoute, "bad_caller"},
		{index.ErrUnknownRole, "bad_caller"},
		{index.ErrUnknownTool, "unknown_tool"}, {index.ErrOverBudget, "over_budget"},
		{index.ErrBrokenSchema, "broken_schema"},
	} {
		if errors.Is(err, known.err) {
			return known.code
		}
	}
	return "failed"
}

func (s *service) send(m message) {
	line, err := json.Marshal(m, lenient())
	if err != nil {
		line, _ = json.Marshal(message{ID: m.ID, Error: &failure{"internal", err.Error()}}, lenient())
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	_, _ = s.out.Write(append(line, '\n')) // if the parent has gone, the input ends too
}

func (s *service) Warnf(format string, args ...any) {
	s.send(message{Warning: term.Lines(fmt.Sprintf(format, args...))})
}

func (*service) Notef(string, ...any)       {}
func (*service) Step(string) *term.Progress { return nil }
