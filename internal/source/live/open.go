package live

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	defaultProbeWait = 3 * time.Second
	defaultStallWait = 20 * time.Second

	noProbe      time.Duration = 0
	patientProbe time.Duration = 24 * time.Hour
)

// Options adjusts a session.
type Options struct {
	// Version is toolcrib's, which the server is told.
	Version string
	// ForCalls opens a session for a runtime. It hears when the tools change, and declares no sampling.
	ForCalls bool
	// ProbeWait is how long server/discover may go unanswered on stdio before initialize follows it.
	ProbeWait time.Duration
	// StallWait is how long a server may stay silent before the probe is taken to have jammed it.
	StallWait time.Duration
}

// Open connects in whichever revision and transport the server speaks. ctx limits the opening, not the session.
func Open(ctx context.Context, spec *Spec, options Options) (*Session, error) {
	options.ProbeWait = cmp.Or(options.ProbeWait, defaultProbeWait)
	options.StallWait = cmp.Or(options.StallWait, defaultStallWait)
	o := opener{spec, options}
	open := o.openStdio
	if spec.url != nil {
		open = o.openHTTP
	}
	opened := open(ctx)
	if opened.failure != nil {
		return nil, opened.failure
	}
	return opened.Session, nil
}

type opener struct {
	spec *Spec
	Options
}

// An attempt is a session that is open, or else has failed and been closed.
type attempt struct {
	*Session
	failure *Error
}

// share returns wait, or less if that would use more than one part in parts of the time that ctx has left.
func share(ctx context.Context, wait, parts time.Duration) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return max(min(wait, time.Until(deadline)/parts), time.Millisecond)
	}
	return wait
}

// openStdio probes for the modern protocol. Older servers refuse the probe, ignore it, exit or hang, and a hung
// server looks like a slow one: so the first process is left running while a second is tried without the probe.
func (o opener) openStdio(ctx context.Context) attempt {
	racing, settle := context.WithCancel(ctx)
	defer settle()
	probed := make(chan attempt, 1)
	plain := make(chan attempt, 1)
	stalled := make(chan struct{})
	go func() {
		probed <- o.tryStdio(racing, share(ctx, o.ProbeWait, 4), func() {
			time.AfterFunc(share(ctx, o.StallWait, 2), func() { close(stalled) })
		})
	}()
	select {
	case first := <-probed:
		return o.finishStdio(ctx, first)
	case <-stalled:
	}
	go func() {
		second := o.tryStdio(racing, noProbe, nil)
		if second.failure == nil {
			settle()
		}
		plain <- second
	}()
	first := <-probed
	if first.failure == nil {
		settle()
	}
	second := <-plain
	if second.failure == nil {
		first.Close()
		return second
	}
	return o.finishStdio(ctx, first)
}

func (o opener) finishStdio(ctx context.Context, first attempt) attempt {
	switch {
	case ctx.Err() != nil, first.process == nil, first.failure == nil && first.modern():
		return first
	case first.offersModern():
		// It was only slow. Starting again keeps the revision, and so the snapshot, independent of timing.
		first.Close()
		return o.tryStdio(ctx, patientProbe, nil)
	case first.failure != nil && !first.refusedAsModern():
		return o.tryStdio(ctx, noProbe, nil)
	}
	return first
}

// tryStdio calls onListening, unless that is nil, when the process has read the probe.
func (o opener) tryStdio(ctx context.Context, probeWait time.Duration, onListening func()) attempt {
	s := o.newSession()
	started, err := start(o.spec)
	if err != nil {
		return s.abandon("start", err)
	}
	s.process, s.tap.Connection = started, started
	if onListening != nil {
		go func() {
			started.awaitListening(ctx)
			if ctx.Err() == nil {
				onListening()
			}
		}()
	}
	return o.handshake(ctx, s, probeWait)
}

// openHTTP tries Streamable HTTP, modern and then legacy, and then HTTP+SSE.
func (o opener) openHTTP(ctx context.Context) attempt {
	first := o.tryHTTP(ctx, share(ctx, o.StallWait, 2), false)
	if first.failure == nil || ctx.Err() != nil || first.refusedAsModern() {
		return first
	}
	if first.initialize.refusal.Load() == nil && first.initialize.response.Load() == nil {
		// The answer to the probe broke the connection.
		first = o.tryHTTP(ctx, noProbe, false)
	}
	refusal := first.initialize.refusal.Load()
	signsOfSSE := []int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed}
	if refusal == nil || !slices.Contains(signsOfSSE, refusal.status) {
		return first
	}
	old := o.tryHTTP(ctx, noProbe, true)
	if old.tap.Connection != nil || old.initialize.refusal.Load().deniesAccess() {
		return old
	}
	return first
}

func (o opener) tryHTTP(ctx context.Context, probeWait time.Duration, sse bool) attempt {
	s := o.newSession()
	s.web = newWebClient(o.spec, s.tap)
	// webClient enforces the limit on a reply, with a message that says so.
	var transport mcp.Transport = &mcp.StreamableClientTransport{
		Endpoint: o.spec.url.String(), HTTPClient: s.web.client, MaxEventSize: 2 * maxReplyBytes,
	}
	// A Streamable server may accept the GET of HTTP+SSE and then say nothing.
	connecting, cancel := context.WithTimeout(ctx, o.StallWait)
	defer cancel()
	if sse {
		transport = &mcp.SSEClientTransport{
			Endpoint:     o.spec.url.String(),
			HTTPClient:   s.web.client,
			MaxEventSize: 2 * maxReplyBytes,
		}
		connecting = s.initialize.attach(connecting)
	}
	connection, err := transport.Connect(connecting)
	if err != nil {
		return s.abandon("connect", s.explain(ctx, &s.initialize, err))
	}
	s.tap.Connection = connection
	return o.handshake(ctx, s, probeWait)
}

func (o opener) newSession() *Session {
	s := &Session{spec: o.spec, isForCalls: o.ForCalls, tap: &tap{}}
	s.probe.method = methodDiscover
	s.initialize.method = methodInitialize
	s.alive, s.end = context.WithCancel(context.Background())
	return s
}
