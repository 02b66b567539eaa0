// Package runtime loads a bundle's tools lazily, checks each call and makes it. It is what `toolcrib serve` and the
// Python and TypeScript packages run on, so a Go program that uses it behaves as they do.
//
// Keep one [Runtime] for the process, and start a [Session] for each conversation. [Session.Call] makes a call, and a
// [Toolbox] has what to send to a model. All are safe for concurrent use.
package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/guard/state"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

const (
	// DefaultTimeout is the time for reaching a server, and again for a call.
	DefaultTimeout = time.Minute
	// MostTimeouts is how many times the time-out a call may take in all, if its server keeps reporting progress.
	MostTimeouts = 10
)

// ErrClosed means that the runtime has been closed.
var ErrClosed = errors.New("the runtime has been closed")

// Options sets up a runtime. The zero value checks calls, logs nothing and starts nothing.
type Options struct {
	// Config is the path of a toolcrib.yaml, which says how to reach the servers. None is looked for.
	Config string
	// LookupEnv gives the values of the config's variables. By default it is [os.LookupEnv].
	LookupEnv func(name string) (value string, isSet bool)
	// Functions holds the program's own tools by server. They win over a server of that name in the config.
	Functions map[string][]Function
	// Upstreams is like Functions, for any other way to run a server's tools. The runtime closes them.
	Upstreams map[string]upstream.Upstream
	// Timeout is [DefaultTimeout] if it is 0.
	Timeout time.Duration

	// Bundle holds the options for opening each version of the bundle, such as [index.WithDigest].
	Bundle []index.Option
	// Opener is [index.Open] if it is nil.
	Opener guard.Opener
	// History is how the tools have fared so far, for ranking.
	History map[string]index.Usage

	// Store and Approver, if not nil, take the place of the config's state and approver.
	Store    state.Store
	Approver *guard.Approver

	// Audit is the path of the audit log, and AuditArguments puts the arguments of calls in it.
	Audit          string
	AuditArguments bool
	// OnRecord and OnReload are as in [guard.Options].
	OnRecord func(guard.Record)
	OnReload func(digest string)
	// Warn, if not nil, hears what the operator should know and the model need not.
	Warn func(format string, args ...any)
	// Version is what servers are told of their client.
	Version string
}

// Runtime holds what all sessions share: the bundle and the config, which it reloads when they change, and the servers.
type Runtime struct {
	options  Options
	guard    *guard.Guard
	config   followedConfig
	catalogs catalogs
	pages    pages
	// ownStore is the store that the config named, if that needs closing.
	ownStore io.Closer

	mu        sync.Mutex
	upstreams map[string]upstream.Upstream
	isClosed  bool
}

// Open opens the bundle at path. It starts no server until a call needs it.
func Open(path string, options Options) (*Runtime, error) {
	open := options.Opener
	if open == nil {
		open = index.Open
	}
	return start(options, func(checks guard.Options) (*guard.Guard, error) {
		return guard.Follow(path, func(path string, required ...index.Option) (*index.Bundle, error) {
			return open(path, slices.Concat(required, options.Bundle)...)
		}, checks)
	})
}

// New is [Open] for a bundle that never changes, such as one that is embedded in the program.
func New(bundle *index.Bundle, options Options) (*Runtime, error) {
	return start(options, func(checks guard.Options) (*guard.Guard, error) { return guard.New(bundle, checks), nil })
}

func start(options Options, newGuard func(guard.Options) (*guard.Guard, error)) (*Runtime, error) {
	if options.Timeout < 0 {
		return nil, errors.New("the time-out is negative")
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if options.Warn == nil {
		options.Warn = func(string, ...any) {}
	}
	if options.LookupEnv == nil {
		options.LookupEnv = os.LookupEnv
	}
	r := &Runtime{options: options}
	if err := r.setUp(newGuard); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Runtime) setUp(newGuard func(guard.Options) (*guard.Guard, error)) (err error) {
	if err := r.addOwnUpstreams(); err != nil {
		return err
	}
	loaded := &config.Config{}
	if r.options.Config != "" {
		if loaded, err = config.Load(r.options.Config); err != nil {
			return err
		}
	}
	checks := guard.Options{
		LogReads: true, Store: r.options.Store,
		OnRecord: r.options.OnRecord, OnReload: r.options.OnReload, Warn: r.options.Warn,
	}
	if checks.Store == nil && loaded.State != "" {
		if checks.Store, err = r.openStore(loaded); err != nil {
			return fmt.Errorf("state: %w", err)
		}
	}
	if r.options.Audit != "" {
		if checks.Log, err = guard.OpenLog(r.options.Audit, r.options.AuditArguments); err != nil {
			return err
		}
	}
	if r.guard, err = newGuard(checks); err != nil {
		return err
	}
	return r.adopt(loaded)
}

// Bundle returns the bundle in force.
func (r *Runtime) Bundle() *index.Bundle { return r.guard.Bundle() }

// IsLogging reports whether there is an audit log or a callback for its records.
func (r *Runtime) IsLogging() bool { return r.guard.IsLogging() }

// Timeout returns the time for reaching a server, and again for a call.
func (r *Runtime) Timeout() time.Duration { return r.options.Timeout }

// Close stops the servers. Calls that are running fail, and no other is made.
func (r *Runtime) Close() {
	r.mu.Lock()
	running, wasClosed := r.upstreams, r.isClosed
	r.upstreams, r.isClosed = nil, true
	r.mu.Unlock()
	var closing sync.WaitGroup
	for _, server := range running {
		closing.Go(server.Close)
	}
	closing.Wait()
	if r.ownStore != nil && !wasClosed {
		_ = r.ownStore.Close() // Nothing is waiting to be written.
	}
}
