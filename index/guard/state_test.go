package guard_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/guard/state"
)

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "toolcrib-state"))
	defer os.RemoveAll(folder)
	os.Setenv("XDG_STATE_HOME", folder)
	m.Run()
}

const limited = bound + ", {match: shop/refund, calls_per_minute: 5}]"

func TestGuardsWithOneFolderShareKeysAndLimits(t *testing.T) {
	folder := t.TempDir()
	var sent sync.Map
	var allowed atomic.Int64
	var replicas sync.WaitGroup
	for range 4 {
		session := must(newGuard(refundTools, limited, guard.Options{Store: state.NewFolder(folder)}).Session(ann))
		replicas.Go(func() {
			for range 5 {
				if verdict := session.Check(t.Context(), call("refund", `{"amount":1}`)); verdict.Decision == guard.Allow {
					allowed.Add(1)
					sent.Store(string(verdict.Arguments), true)
				}
			}
		})
	}
	replicas.Wait()
	keys := 0
	for range sent.Range {
		keys++
	}
	if allowed.Load() != 5 || keys != 1 {
		t.Errorf("%d calls were allowed, under %d keys", allowed.Load(), keys)
	}
}

type brokenStore struct{}

func (brokenStore) Update(context.Context, string, state.Change) error {
	return errors.New("it is down")
}

func TestACallThatNeedsTheStoreIsRefusedWithoutIt(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, store := range []state.Store{brokenStore{}, state.NewFolder(notAFolder)} {
		for entry, outcome := range map[string]guard.Outcome{
			"idempotency_key: request_id": guard.StateUnavailable, "calls_per_minute: 9": guard.StateUnavailable, "domain: a": "allow",
		} {
			tools := "tools: [{name: refund, annotations: {destructiveHint: false}, inputSchema: {properties: {request_id: {}}}}]"
			g := newGuard(tools, fmt.Sprintf("tools: [{match: '*', %s}]", entry), guard.Options{Store: store})
			want(t, must(g.Session(ann)).Check(t.Context(), call("refund", `{}`)), outcome)
		}
	}
}

func TestAFingerprintCannotBeWorkedOutFromTheCall(t *testing.T) {
	fingerprint := func(store state.Store) (logged string) {
		options := guard.Options{Store: store, OnRecord: func(record guard.Record) { logged = record.Fingerprint }}
		must(newGuard(refundTools, limited, options).Session(ann)).Check(t.Context(), call("refund", `{"amount":1}`))
		return logged
	}
	ours, theirs := &state.Memory{}, &state.Memory{}
	if first := fingerprint(ours); first == "" || first != fingerprint(ours) || first == fingerprint(theirs) {
		t.Errorf("the fingerprint %q does not depend on the store's secret alone", first)
	}
}

func TestBlankLimitsAreRefused(t *testing.T) {
	for _, settings := range []string{
		"tools:", "routes:", "require:", "roles:", "approver:", "approver: {url: 'http://localhost', all: }",
		"routes: {a: {allow: ['*'], deny: }}", "routes: {a: {allow: ['*'], deny: ['']}}", "routes: {a: {active_tokens: }}",
		"tools: [{match: '*', approval: }]", "tools: [{match: '*', effect: }]", "tools: [{match: '*', calls_per_minute: }]",
		"tools: [{match: '*', scopes: [' ']}]", "servers: {shop: {operations: {exclude: {methods: }}}}", "servers: {shop: {forward: }}",
	} {
		if _, err := tryBuild(shopTools, settings); !strings.Contains(fmt.Sprint(err), "has a blank value") {
			t.Errorf("%s: %v", settings, err)
		}
	}
}
