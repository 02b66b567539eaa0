package guard

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard/state"
)

// rates counts the calls of each limited tool in the last minute. A token bucket would let twice the limit through.
type rates struct {
	store state.Store
	// scope keeps the counts of unrelated programs apart in a store that they all use.
	scope string
}

// A burst is the calls of one second, which keeps a count small however high the limit is.
type burst struct {
	// Last is when the last of them was made, in milliseconds since 1970. They all count for a minute from then.
	Last  int64 `json:"last"`
	Calls int   `json:"calls"`
}

func (b burst) timeLeft(now time.Time) time.Duration {
	return time.UnixMilli(b.Last).Add(time.Minute).Sub(now)
}

// admit returns how long a call must wait to stay within the tool's limit. If that is 0, it counts the call if told to.
// One caller's calls never use up another's, and a new session does not start the count again.
func (r rates) admit(ctx context.Context, card index.Card, caller index.Caller, count bool) (time.Duration, error) {
	if card.CallsPerMinute == 0 {
		return 0, nil
	}
	counted := fmt.Appendf(nil, "%q %q %q %q", r.scope, card.ID, caller.Tenant, caller.User)
	var wait time.Duration
	err := r.store.Update(
		ctx,
		fmt.Sprintf("rate:%x", sha256.Sum256(counted)),
		func(old []byte) ([]byte, time.Duration) {
			now := time.Now()
			var bursts []burst
			_ = json.Unmarshal(old, &bursts) // No value means no calls.
			bursts = slices.DeleteFunc(bursts, func(b burst) bool { return b.timeLeft(now) <= 0 })
			wait = waitFor(bursts, card.CallsPerMinute, now)
			if wait > 0 || !count {
				return old, time.Minute
			}
			value, _ := json.Marshal(withCall(bursts, now)) // Numbers always can be written.
			return value, time.Minute
		},
	)
	return wait, err
}

// waitFor returns the time until fewer than limit calls still count.
func waitFor(bursts []burst, limit int, now time.Time) time.Duration {
	calls := 0
	for _, b := range slices.Backward(bursts) {
		calls += b.Calls
		if calls >= limit {
			return b.timeLeft(now)
		}
	}
	return 0
}

func withCall(bursts []burst, now time.Time) []burst {
	// Another machine's clock may be a little ahead.
	if len(bursts) == 0 || time.UnixMilli(bursts[len(bursts)-1].Last).Unix() < now.Unix() {
		bursts = append(bursts, burst{})
	}
	latest := &bursts[len(bursts)-1]
	latest.Last = max(latest.Last, now.UnixMilli())
	latest.Calls++
	return bursts
}
