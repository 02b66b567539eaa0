// Package state keeps what must outlive a process and be shared between processes: idempotency keys, and the counts
// behind rate limits. A [Folder] serves the processes of one machine, and package redis those of many.
package state

import (
	"context"
	"maps"
	"sync"
	"time"
)

// Store holds small values by name, each for a limited time. It is safe for concurrent use.
type Store interface {
	// Update replaces a value by what change makes of it, as one step that no other process can come between.
	// change gets nil if there is no value, and may be called more than once.
	Update(ctx context.Context, name string, change Change) error
}

// Change returns the new value and how long to keep it. A nil value deletes it, and the old one changes nothing.
type Change func(old []byte) (value []byte, lifetime time.Duration)

// sweepInterval is how often expired values are deleted.
const sweepInterval = 10 * time.Minute

// Memory is a store for one process, which forgets everything when that ends. The zero value is ready for use.
type Memory struct {
	mu      sync.Mutex
	entries map[string]entry
	swept   time.Time
}

type entry struct {
	Value   []byte    `json:"value"`
	Expires time.Time `json:"expires"`
}

// current returns the value, or nil once it has expired.
func (e entry) current() []byte {
	if time.Now().After(e.Expires) {
		return nil
	}
	return e.Value
}

// Update implements [Store].
func (m *Memory) Update(_ context.Context, name string, change Change) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[string]entry{}
	}
	if time.Since(m.swept) > sweepInterval {
		maps.DeleteFunc(m.entries, func(_ string, e entry) bool { return e.current() == nil })
		m.swept = time.Now()
	}
	old := m.entries[name].current()
	value, lifetime := change(old)
	if value == nil {
		delete(m.entries, name)
	} else if string(value) != string(old) {
		m.entries[name] = entry{value, time.Now().Add(lifetime)}
	}
	return nil
}
