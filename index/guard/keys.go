package guard

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/toolcrib/toolcrib/index/guard/state"
)

const (
	// KeyLifetime is how long the idempotency key of a call whose outcome is unknown is kept for a repeat.
	KeyLifetime = 24 * time.Hour

	secretName     = "fingerprint-secret"
	secretLifetime = 10 * 365 * 24 * time.Hour
)

// keys holds the idempotency key of each call that may have taken effect without anybody knowing.
type keys struct {
	store state.Store
	// secret keys the fingerprints in the log, so that its reader cannot test a guess at a call's arguments.
	secret atomic.Pointer[[]byte]
}

// newKey returns a random UUID.
func newKey() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // It never fails.
	b[6] = b[6]&0x0f | 0x40
	b[8] = b[8]&0x3f | 0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// spellKey leaves out the hyphens for a schema that has no room for them.
func spellKey(key string, compact bool) string {
	if compact {
		return strings.ReplaceAll(key, "-", "")
	}
	return key
}

// keyName is the same for one user's call of one tool with the same arguments, in any session, process or bundle.
// It stays in the store, and never reaches the log.
func (c *checking) keyName() string {
	caller := c.session.caller
	call := c.arguments.AppendCanonical(fmt.Appendf(nil, "%q %q %q", c.Card.ID, caller.Tenant, caller.User))
	return fmt.Sprintf("key:%x", sha256.Sum256(call))
}

// fingerprint returns what the log shows to tell that two calls were the same.
func (k *keys) fingerprint(ctx context.Context, name string) (string, error) {
	if k.secret.Load() == nil {
		var secret []byte
		err := k.store.Update(ctx, secretName, func(old []byte) ([]byte, time.Duration) {
			secret = old
			if secret == nil {
				secret = []byte(rand.Text())
			}
			return secret, secretLifetime
		})
		if err != nil {
			return "", err
		}
		k.secret.Store(&secret)
	}
	mac := hmac.New(sha256.New, *k.secret.Load())
	mac.Write([]byte(name))
	return hex.EncodeToString(mac.Sum(nil)), nil
}

// storedKey has the time in it so that it differs from the old value, and so each attempt renews the key's lifetime.
func storedKey(key string) []byte { return fmt.Appendf(nil, "%s %d", key, time.Now().Unix()) }

func keyIn(stored []byte) string {
	key, _, _ := strings.Cut(string(stored), " ")
	return key
}

// issue returns the key for a call that is about to be sent, and whether an earlier attempt had it.
func (k *keys) issue(ctx context.Context, name string) (key string, isRepeat bool, err error) {
	err = k.store.Update(ctx, name, func(old []byte) ([]byte, time.Duration) {
		key, isRepeat = keyIn(old), old != nil
		if !isRepeat {
			key = newKey()
		}
		return storedKey(key), KeyLifetime
	})
	return key, isRepeat, err
}

// settle forgets a call's key once it is known what became of the call.
func (k *keys) settle(name string, ended Record) error {
	hasRun := ended.Outcome == OK || ended.Outcome == ToolError
	// The call may have been cancelled, and its key must be settled all the same.
	return k.store.Update(context.Background(), name, func(old []byte) ([]byte, time.Duration) {
		switch {
		case ended.Outcome.IsUnknown():
			// A call that ran beside this one, with the same key, may have ended and deleted it.
			return storedKey(ended.Key), KeyLifetime
		case ended.Repeat && !hasRun:
			// That a repeat was turned away says nothing about the attempt before it.
			return old, KeyLifetime
		case keyIn(old) == ended.Key:
			return nil, 0
		}
		return old, KeyLifetime
	})
}
