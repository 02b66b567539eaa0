// Package guard decides each call that a model makes, and keeps the audit log. Package runtime adds the
// checks against the config and the servers, and makes the call.
//
// A [Guard] holds what all callers share: the bundle, the approver, the rate limits and the log. A [Session] is one
// caller's. [Session.Check] answers allow, ask or deny; the program makes an allowed call itself, and reports how it
// went with [Verdict.Finish]. All are safe for concurrent use.
package guard

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard/state"
)

const (
	// mostSurfaces bounds the distinct surfaces that are kept, and mostRights the kinds of caller that they are kept
	// for.
	mostSurfaces = 256
	mostRights   = 1 << 16
	// mostWarnings bounds those about callers, as a service may have thousands of tenants that its bundle need not
	// know.
	mostWarnings = 10
)

// Options sets up a guard. The zero value checks calls and logs nothing.
type Options struct {
	// Log, if not nil, gets a record of each call. A call that may change something is denied if its record cannot be
	// written.
	Log *Log
	// LogReads also logs a read when it is allowed, for a program that may never call [Verdict.Finish].
	LogReads bool
	// Approver may be nil.
	Approver *Approver
	// Store keeps idempotency keys and the counts behind rate limits. By default it is [state.UserFolder], except that
	// a guard from [New] counts calls by itself.
	Store state.Store
	// OnRecord, if not nil, gets each record of the log, even if there is no Log. It must not block.
	OnRecord func(Record)
	// OnReload, if not nil, gets the digest of each bundle that comes into force after the first. It must not block.
	OnReload func(digest string)
	// Warn, if not nil, hears what the operator should know and the model need not.
	Warn func(format string, args ...any)
}

// Guard checks the calls of any number of callers against a bundle.
type Guard struct {
	options Options
	current atomic.Pointer[release]
	// file is nil unless the guard follows one.
	file     *followed
	approver atomic.Pointer[Approver]
	rates    rates
	keys     keys
}

// A release is a bundle, and what has been worked out from it.
type release struct {
	bundle *index.Bundle
	// tools holds a *tool for each ID that has been called.
	tools sync.Map

	mu       sync.Mutex
	surfaces []*index.Surface
	byRights map[string]*index.Surface
	warnings int
}

// New returns a guard for a bundle, which must stay open while the guard is used.
func New(bundle *index.Bundle, options Options) *Guard {
	if options.Warn == nil {
		options.Warn = func(string, ...any) {}
	}
	g := &Guard{options: options}
	g.keys.store, g.rates.store = options.Store, options.Store
	if options.Store == nil {
		g.keys.store, g.rates.store = state.UserFolder(), &state.Memory{}
	}
	g.SetApprover(options.Approver)
	g.current.Store(&release{bundle: bundle})
	return g
}

// IsLogging reports whether anything takes the guard's records.
func (g *Guard) IsLogging() bool { return g.options.Log != nil || g.options.OnRecord != nil }

// Bundle returns the bundle in force.
func (g *Guard) Bundle() *index.Bundle { return g.release().bundle }

func (r *release) surface(caller index.Caller, rights string, warn func(string, ...any)) (*index.Surface, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if known := r.byRights[rights]; known != nil {
		return known, nil
	}
	surface, err := r.bundle.Surface(caller)
	if err != nil {
		return nil, err
	}
	if r.warnings < mostWarnings {
		for _, note := range r.bundle.Unheard(caller) {
			r.warnings++
			warn("%s", note)
		}
	}
	if r.byRights == nil || len(r.surfaces) == mostSurfaces || len(r.byRights) == mostRights {
		r.surfaces, r.byRights = nil, map[string]*index.Surface{}
	}
	// A surface keeps what its searches work out, so a thousand tenants with the same tools should have one.
	if i := slices.IndexFunc(r.surfaces, surface.Equal); i >= 0 {
		surface = r.surfaces[i]
	} else {
		r.surfaces = append(r.surfaces, surface)
	}
	r.byRights[rights] = surface
	return surface, nil
}
