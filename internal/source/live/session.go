package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Session is an open connection to a server. Its methods are safe for concurrent use, and fail with an *Error.
type Session struct {
	spec       *Spec
	isForCalls bool
	tap        *tap
	sdk        *mcp.ClientSession
	// One of these is set.
	process *process
	web     *webClient

	probe, initialize exchange
	// greeting is the result of whichever of the two opened the session.
	greeting *document.Node

	quotedCredential atomic.Bool
	// lastList is the latest list of tools, if that came in one page.
	lastList atomic.Pointer[knownList]
	// listLifetime is what the latest list said of how long it stays fresh, or nil.
	listLifetime atomic.Pointer[time.Duration]

	alive   context.Context
	end     context.CancelFunc
	closing sync.Once
}

// ServerName returns what the server calls itself, which may be empty and is not to be trusted.
func (s *Session) ServerName() string {
	return s.spec.secrets.InData(s.serverInfo().Get("name").Str())
}

func (s *Session) serverInfo() *document.Node {
	return cmp.Or(s.greeting.Get("_meta", mcp.MetaKeyServerInfo), s.greeting.Get("serverInfo"))
}

// Revision returns the version of MCP that the session speaks.
func (s *Session) Revision() string { return s.sdk.InitializeResult().ProtocolVersion }

func (s *Session) modern() bool { return s.Revision() >= FirstModernRevision }

// Done is closed once the connection has died or been closed. A dead session must still be closed.
func (s *Session) Done() <-chan struct{} { return s.alive.Done() }

// Close ends the session, and stops the server's process and all that it started.
func (s *Session) Close() {
	s.closing.Do(func() {
		s.end()
		// Closing the SDK's session first would wait for calls in flight.
		_ = s.tap.Close()
		if s.sdk != nil {
			_ = s.sdk.Close()
		}
		if s.web != nil {
			s.web.base.CloseIdleConnections()
		}
	})
}

func (s *Session) fail(step string, cause error) *Error {
	failure := &Error{Server: s.spec.Name, Step: step, Cause: cause, spec: s.spec}
	if s.process != nil {
		failure.output = s.process.stderr.report("stderr", s.spec) + s.process.noise.report("stdout", s.spec)
	}
	return failure
}

// explain replaces an error of the SDK with what happened beneath it.
func (s *Session) explain(ctx context.Context, e *exchange, err error) error {
	if response := e.response.Load(); response != nil && response.Error != nil {
		if wire, ok := errors.AsType[*jsonrpc.Error](response.Error); ok {
			if wire.Code == codeTooLarge && wire.Message == ErrReplyTooLarge.Error() {
				return ErrReplyTooLarge
			}
			return &RPCError{wire.Code, wire.Message, wire.Data}
		}
		if s.process != nil {
			return response.Error
		}
		err = response.Error
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// Its message quotes the URL.
		err = failed.Err
	}
	switch refusal := e.refusal.Load(); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case s.process != nil:
		s.end()
		return s.process.whyEnded(err)
	case refusal != nil && s.hasLostItsSession(refusal):
		s.end()
		return fmt.Errorf("the server has ended the session: %s", refusal.Error())
	case refusal != nil:
		return refusal
	case errors.Is(err, io.EOF), errors.Is(err, mcp.ErrConnectionClosed):
		s.end()
		return errors.New("the server closed the connection")
	}
	return err
}

func (s *Session) hasLostItsSession(refusal *httpError) bool {
	hadSession := s.sdk != nil && s.tap.SessionID() != ""
	return hadSession && (refusal.status == http.StatusNotFound || refusal.status == http.StatusBadRequest)
}
