package serve

import (
	"math"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/serve/audit"
)

// rates holds the times of each limited tool's calls in the last minute. A token bucket would let twice the limit through.
type rates struct {
	mu     sync.Mutex
	recent map[string][]time.Time
}

// admit fails if one more call would pass the tool's limit. Otherwise it counts the call, if told to.
func (r *rates) admit(card index.Card, now time.Time, count bool) error {
	if card.CallsPerMinute == 0 {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	recent := r.recent[card.ID]
	for len(recent) > 0 && now.Sub(recent[0]) >= time.Minute {
		recent = recent[1:]
	}
	if len(recent) >= card.CallsPerMinute {
		wait := math.Ceil((time.Minute - now.Sub(recent[0])).Seconds())
		return fail(audit.RateLimited, "%s was not called, because its rate limit is %d a minute. Try again in %.0f seconds.", card.ID, card.CallsPerMinute, wait)
	}
	if count {
		if r.recent == nil {
			r.recent = map[string][]time.Time{}
		}
		r.recent[card.ID] = append(recent, now)
	}
	return nil
}
