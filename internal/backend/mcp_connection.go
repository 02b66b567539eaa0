package backend

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

const (
	// WriteGrace is how long a server is left to finish a write after the runtime has stopped waiting for its answer.
	WriteGrace = 10 * time.Minute
	// ListingLifetime is the oldest listing that a read goes by, unless the server has stated a shorter time.
	ListingLifetime = time.Minute
	// ListingRenewal is the age from which a listing is renewed after a call, so that the next read need not wait.
	ListingRenewal = 5 * time.Second
)

// Session is what an upstream needs of a *live.Session.
type Session interface {
	List(ctx context.Context) (*document.File, error)
	ListLifetime() (lifetime time.Duration, isStated bool)
	ListChanges() int64
	Call(ctx context.Context, call live.Call) (json.RawMessage, error)
	Done() <-chan struct{}
	Close()
}

// A connection is a session with a server, and what that may be working on.
type connection struct {
	Session
	server string
	// asking is a lock for one listing at a time, which a cancelled call need not wait for.
	asking chan struct{}

	mu    sync.Mutex
	calls int
	// writingUntil is when the last write that went unanswered is taken to be over.
	writingUntil time.Time
	// latest is nil if no listing can be trusted.
	latest *listing
	// listings counts those that have been started.
	listings   int64
	isRenewing bool
}

// A listing is a server's tools at one time.
type listing struct {
	*Definitions
	file     *document.File
	number   int64
	asked    time.Time
	lifetime time.Duration
	// changes is how many times the server had then said that its tools changed.
	changes int64
}

func newConnection(server string, session Session) *connection {
	return &connection{Session: session, server: server, asking: make(chan struct{}, 1)}
}

func (c *connection) isDead() bool {
	select {
	case <-c.Done():
		return true
	default:
		return false
	}
}

func (c *connection) call(ctx context.Context, isWrite bool, call live.Call) (json.RawMessage, error) {
	c.mu.Lock()
	c.calls++
	c.mu.Unlock()
	result, err := c.Call(ctx, call)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls--
	if err != nil {
		// The server may have gone, or lost the tool.
		c.latest = nil
	}
	if isWrite && err != nil && ctx.Err() != nil {
		c.writingUntil = time.Now().Add(WriteGrace)
	}
	return result, err
}

// closeIfIdle stops a server that has fallen silent, unless that may be because it does one thing at a time.
func (c *connection) closeIfIdle() (closed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.calls > 0 || time.Now().Before(c.writingUntil) {
		return false
	}
	c.Close()
	return true
}

// list returns a listing that was asked for after list was called. All the calls that wait meanwhile share the next
// one.
func (c *connection) list(ctx context.Context) (*listing, error) {
	c.mu.Lock()
	startedBefore := c.listings
	c.mu.Unlock()
	select {
	case c.asking <- struct{}{}:
		defer func() { <-c.asking }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c.mu.Lock()
	previous := c.latest
	if previous != nil && previous.number > startedBefore {
		c.mu.Unlock()
		return previous, nil
	}
	c.listings++
	number := c.listings
	c.mu.Unlock()

	listed, err := c.ask(ctx, number, previous)
	c.mu.Lock()
	defer c.mu.Unlock()
	// After a failure, no earlier listing is trusted either.
	c.latest = listed
	return listed, err
}

func (c *connection) ask(ctx context.Context, number int64, previous *listing) (*listing, error) {
	listed := &listing{number: number, asked: time.Now(), lifetime: ListingLifetime, changes: c.ListChanges()}
	var err error
	if listed.file, err = c.List(ctx); err != nil {
		return nil, err
	}
	if stated, ok := c.ListLifetime(); ok {
		listed.lifetime = min(stated, ListingLifetime)
	}
	if previous != nil && previous.file == listed.file {
		listed.Definitions = previous.Definitions
		return listed, nil
	}
	read, err := manifest.FromListing(listed.file)
	if err != nil {
		return nil, err
	}
	const remedy = "The owner can review the change with toolcrib pull and toolcrib diff, and build the bundle again."
	listed.Definitions = NewDefinitions(c.server, read, remedy)
	return listed, nil
}

// recent returns the listing that a read may go by, or nil. It waits for nothing.
func (c *connection) recent() *listing {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest == nil || c.isDead() {
		return nil
	}
	if time.Since(c.latest.asked) >= c.latest.lifetime || c.latest.changes != c.ListChanges() {
		return nil
	}
	return c.latest
}

// renewSoon lists the server in the background if its listing is ageing.
func (c *connection) renewSoon(timeout time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isRenewing || c.latest == nil || c.latest.lifetime < ListingRenewal ||
		time.Since(c.latest.asked) < ListingRenewal {
		return
	}
	c.isRenewing = true
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		defer cancel()
		_, _ = c.list(ctx) // After a failure the next call lists for itself, and reports what is wrong.
		c.mu.Lock()
		defer c.mu.Unlock()
		c.isRenewing = false
	}()
}
