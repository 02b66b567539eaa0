package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func (o opener) handshake(ctx context.Context, s *Session, probeWait time.Duration) attempt {
	options := likeAHost()
	if o.ForCalls {
		options = likeARuntime()
	}
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	client := mcp.NewClient(&mcp.Implementation{Name: "toolcrib", Version: cmp.Or(o.Version, "devel")}, options)
	client.AddSendingMiddleware(s.traceOpening(probeWait))
	var opening mcp.ClientSessionOptions
	if probeWait == noProbe {
		opening.ProtocolVersion = lastLegacyRevision
	}
	var err error
	if s.sdk, err = client.Connect(ctx, s.tap, &opening); err != nil {
		if s.refusedAsModern() {
			return s.abandon(methodDiscover, s.explain(ctx, &s.probe, err))
		}
		return s.abandon(methodInitialize, s.explain(ctx, &s.initialize, err))
	}
	s.greeting = cmp.Or(parseLoosely(s.initialize.result()), parseLoosely(s.probe.result()))
	go func() {
		_ = s.sdk.Wait()
		s.end()
	}()
	return attempt{Session: s}
}

// traceOpening gives the opening requests their exchanges. It also limits the probe, which the SDK would await for
// ever.
func (s *Session) traceOpening(probeWait time.Duration) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			switch method {
			case methodDiscover:
				var cancel context.CancelFunc
				ctx, cancel = context.WithCancel(s.probe.attach(ctx))
				defer cancel()
				go s.limitProbe(ctx, cancel, probeWait)
			case methodInitialize:
				ctx = s.initialize.attach(ctx)
			}
			return next(ctx, method, request)
		}
	}
}

func (s *Session) limitProbe(probe context.Context, giveUp func(), wait time.Duration) {
	if s.process != nil {
		s.process.awaitListening(probe)
	}
	select {
	case <-probe.Done():
	case <-time.After(wait):
		giveUp()
	}
}

func (s *Session) abandon(step string, cause error) attempt {
	// Closing first collects all that the process wrote.
	s.Close()
	if refused, ok := errors.AsType[*RPCError](cause); ok && refused.Code == mcp.CodeUnsupportedProtocolVersion {
		cause = fmt.Errorf(
			"%w; it speaks %s, and toolcrib %s",
			cause,
			parseLoosely(refused.Data).Get("supported"),
			spokenRevisions,
		)
	}
	return attempt{s, s.fail(step, cause)}
}

func (s *Session) offersModern() bool {
	return slices.Contains(parseLoosely(s.probe.result()).Get("supportedVersions").Strings(), FirstModernRevision)
}

// refusedAsModern reports whether the probe met an error that only the modern protocol defines.
func (s *Session) refusedAsModern() bool {
	code := s.probe.errorCode()
	return code >= mcp.CodeUnsupportedProtocolVersion && code <= mcp.CodeHeaderMismatch
}
