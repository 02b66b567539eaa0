package guard

import (
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/stamp"
)

// mostVerifiedAtOnce is the size of bundle, in tools, whose definitions take about 20 ms to verify.
const mostVerifiedAtOnce = 2000

// Opener opens a bundle. [index.Open] is one. It must pass the options on, and may add its own, such as
// [index.WithDigest].
type Opener func(path string, options ...index.Option) (*index.Bundle, error)

// A followed file is looked at before each use of the guard.
type followed struct {
	path string
	open Opener
	seen atomic.Pointer[stamp.Stamp]

	mu sync.Mutex
	// sound is the latest release that is not still being verified.
	sound *release
	// complaint is the last reason given for keeping the old bundle.
	complaint string
}

// Follow returns a guard for the bundle at path, which reloads the file whenever it is replaced or written over.
// A check sees one bundle whole, and none that starts after the replacement goes by the old one. The old bundle stays
// in force while the file is missing, damaged or refused by open.
//
// Checks do not wait while the definitions of a large bundle are verified: each verifies the one that it uses, and
// the old bundle comes back if any turns out to be damaged.
func Follow(path string, open Opener, options Options) (*Guard, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file := &followed{path: absolute, open: open}
	file.seen.Store(new(stamp.Of(path)))
	bundle, err := open(path, index.InMemory())
	if err != nil {
		return nil, err
	}
	g := New(bundle, options)
	if options.Store == nil {
		// The user's folder is shared by all their programs, which may well have tools of the same ID.
		g.rates = rates{store: g.keys.store, scope: absolute}
	}
	file.sound = g.current.Load()
	g.file = file
	return g, nil
}

func (g *Guard) release() *release {
	if g.file != nil && stamp.Of(g.file.path) != *g.file.seen.Load() {
		g.reload()
	}
	return g.current.Load()
}

func (g *Guard) reload() {
	file := g.file
	file.mu.Lock()
	defer file.mu.Unlock()
	now := stamp.Of(file.path)
	if now == *file.seen.Load() {
		return
	}
	// Until this is stored, every other use of the guard waits at the lock.
	defer file.seen.Store(&now)
	bundle, err := file.open(file.path, index.InMemory())
	if err != nil {
		g.keepOldBundle(err)
		return
	}
	if bundle.Digest() == file.sound.bundle.Digest() {
		g.adopt(file.sound, nil)
		return
	}
	next := &release{bundle: bundle}
	if bundle.Len() <= mostVerifiedAtOnce {
		g.adopt(next, bundle.Verify())
		return
	}
	g.enforce(next)
	go func() {
		err := bundle.Verify()
		file.mu.Lock()
		defer file.mu.Unlock()
		if g.current.Load() == next {
			g.adopt(next, err)
		}
	}()
}

// adopt ends a reload, given the result of verifying the new release. The file's lock is held.
func (g *Guard) adopt(next *release, damage error) {
	if damage != nil {
		g.enforce(g.file.sound)
		g.keepOldBundle(damage)
		return
	}
	g.file.sound = next
	g.file.complaint = ""
	g.enforce(next)
}

func (g *Guard) enforce(next *release) {
	if g.current.Swap(next) != next && g.options.OnReload != nil {
		g.options.OnReload(next.bundle.Digest())
	}
}

func (g *Guard) keepOldBundle(cause error) {
	if cause.Error() != g.file.complaint {
		g.file.complaint = cause.Error()
		inForce := g.current.Load().bundle.Digest()
		g.options.Warn("the bundle %s stays in force, as its replacement cannot be used: %v", inForce, cause)
	}
}
