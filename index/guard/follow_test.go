package guard_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
)

type releases struct {
	*testing.T
	path          string
	open, revoked []byte
}

func newReleases(t *testing.T) *releases {
	r := &releases{t, filepath.Join(t.TempDir(), "tools.crib"),
		must(tryBuild(shopTools, "{}")), must(tryBuild(shopTools, "tools: [{match: shop/order_*, scopes: [admin]}]"))}
	r.write(r.open)
	return r
}

func (r *releases) write(data []byte) {
	if err := os.WriteFile(r.path, data, 0o666); err != nil {
		r.Error(err)
	}
}

func (r *releases) follow(options ...index.Option) *guard.Session {
	open := func(path string, given ...index.Option) (*index.Bundle, error) {
		return index.Open(path, append(given, options...)...)
	}
	return must(must(guard.Follow(r.path, open, guard.Options{Warn: r.Logf})).Session(index.Caller{}))
}

func TestOnlyAWholeAndExpectedBundleIsTakenUp(t *testing.T) {
	r := newReleases(t)
	following, pinned := r.follow(), r.follow(index.WithDigest(must(index.OpenBytes(r.open)).Digest()))
	note := call("order_note", `{"id":1}`)
	badDefinition := bytes.Clone(r.revoked)
	badDefinition[bytes.Index(badDefinition, []byte("definitions/0.jsonl"))+100] ^= 0xff
	for _, damaged := range [][]byte{nil, r.revoked[:len(r.revoked)/2], badDefinition} {
		r.write(damaged)
		want(t, following.Check(t.Context(), note), guard.Allow)
	}
	if err := os.Remove(r.path); err != nil {
		t.Fatal(err)
	}
	want(t, following.Check(t.Context(), call("order_get", `{"id":1}`)), guard.Allow)
	asked := want(t, following.Check(t.Context(), call("order_cancel", `{"id":1}`)), guard.Ask)
	r.write(r.revoked)
	want(t, asked.Answer(t.Context(), true), guard.UnknownTool)
	want(t, following.Check(t.Context(), note), guard.UnknownTool)
	want(t, pinned.Check(t.Context(), note), guard.Allow)
}

func TestALargeBundleIsInForceWhileItIsVerified(t *testing.T) {
	var tools strings.Builder
	tools.WriteString(shopTools)
	for i := range 2100 {
		fmt.Fprintf(&tools, "  - {name: a%d}\n", i)
	}
	r := newReleases(t)
	reloaded := make(chan string, 10)
	g := must(guard.Follow(r.path, index.Open, guard.Options{OnReload: func(digest string) { reloaded <- digest }}))
	session, first := must(g.Session(index.Caller{})), g.Bundle().Digest()
	revoked := must(tryBuild(tools.String(), "tools: [{match: shop/order_*, scopes: [admin]}]"))
	damaged := bytes.Clone(revoked)
	damaged[bytes.Index(damaged, []byte("definitions/0.jsonl"))+100] ^= 0xff
	r.write(damaged)
	g.Bundle()
	if provisional, last := <-reloaded, <-reloaded; provisional == first || last != first {
		t.Errorf("the bundle %s gave way to %s, and then to %s", first, provisional, last)
	}
	r.write(revoked)
	want(t, session.Check(t.Context(), call("order_note", `{"id":1}`)), guard.UnknownTool)
}

func TestARevocationDuringASlowCheckCounts(t *testing.T) {
	r := newReleases(t)
	note := call("order_note", `{"id":1}`)
	note.Confirm = func(context.Context, index.Definition, json.RawMessage) *guard.Refusal {
		r.write(r.revoked)
		return nil
	}
	want(t, r.follow().Check(t.Context(), note), guard.UnknownTool)
}

func TestNoCallThatStartsAfterARevocationIsAllowed(t *testing.T) {
	r := newReleases(t)
	session := r.follow()
	// phase is odd from the moment that the revocation is on disk until just before it is lifted.
	var phase, judged atomic.Int64
	ctx, stop := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for ctx.Err() == nil {
				before := phase.Load()
				verdict := session.Check(t.Context(), call("order_note", `{"id":1}`))
				if before%2 == 1 && phase.Load() == before {
					want(t, verdict, guard.UnknownTool)
					judged.Add(1)
				}
			}
		})
	}
	for range 20 {
		r.write(r.revoked)
		phase.Add(1)
		for enough := judged.Load() + 8; judged.Load() < enough; {
			want(t, session.Check(t.Context(), call("order_get", `{"id":1}`)), guard.UnknownTool)
		}
		phase.Add(1)
		r.write(r.open)
		want(t, session.Check(t.Context(), call("order_note", `{"id":1}`)), guard.Allow)
	}
	stop()
	callers.Wait()
}
