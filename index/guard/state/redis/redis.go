// Package redis keeps a runtime's state in Redis or Valkey, so that replicas share idempotency keys and rate limits.
package redis

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/toolcrib/toolcrib/index/guard/state"
)

const (
	prefix = "toolcrib:"
	// updateTimeout bounds one update with all of its retries, after which the call that needs it is refused.
	updateTimeout = 5 * time.Second

	// swapScript replaces a value only if it is still the expected one. An empty string stands for no value.
	swapScript = `
if (redis.call("GET", KEYS[1]) or "") ~= ARGV[1] then return 0 end
if ARGV[2] == "" then redis.call("DEL", KEYS[1]) else redis.call("SET", KEYS[1], ARGV[2], "PX", ARGV[3]) end
return 1`
)

// Store is a [state.Store] in a Redis or Valkey server. All of its keys start with "toolcrib:", and expire.
type Store struct {
	client redis.UniversalClient
	swap   *redis.Script
	seed   maphash.Seed
	// turns make this process's updates of one value wait for each other, so that only other processes cause retries.
	turns [64]chan struct{}
}

// Open returns the store at a URL such as redis://user:password@host:6379/0, or rediss:// for TLS. It connects at the
// first update.
func Open(url string) (*Store, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		// The parser's message would quote the URL, with its password.
		return nil, errors.New("the URL must be a valid one such as redis://localhost:6379/0")
	}
	options.ContextTimeoutEnabled = true
	options.DialerRetries = 1
	return New(redis.NewClient(options)), nil
}

// New returns a store that uses the program's own client, such as one for a cluster or for Sentinel.
func New(client redis.UniversalClient) *Store {
	s := &Store{client: client, swap: redis.NewScript(swapScript), seed: maphash.MakeSeed()}
	for i := range s.turns {
		s.turns[i] = make(chan struct{}, 1)
	}
	return s
}

// Close closes the client.
func (s *Store) Close() error { return s.client.Close() }

// Update implements [state.Store].
func (s *Store) Update(ctx context.Context, name string, change state.Change) error {
	ctx, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	turn := s.turns[maphash.String(s.seed, name)%uint64(len(s.turns))]
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return fmt.Errorf("redis: %w", ctx.Err())
	}
	for {
		isDone, err := s.tryUpdate(ctx, prefix+name, change)
		if err != nil {
			return fmt.Errorf("redis: %w", err)
		}
		if isDone {
			return nil
		}
	}
}

// tryUpdate reports false if another process changed the value meanwhile.
func (s *Store) tryUpdate(ctx context.Context, key string, change state.Change) (bool, error) {
	old, err := s.client.Get(ctx, key).Bytes()
	if errors.Is(err, redis.Nil) {
		old = nil
	} else if err != nil {
		return false, err
	}
	value, lifetime := change(old)
	if bytes.Equal(value, old) {
		return true, nil
	}
	return s.swap.Run(ctx, s.client, []string{key}, old, value, lifetime.Milliseconds()).Bool()
}
