//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// ledgerProject returns a directory with a bundle of testdata/ledger_server.py, and more settings in its config.
func ledgerProject(t *testing.T, settings string) string {
	dir := t.TempDir()
	command, err := json.Marshal([]string{devPython("python"), filepath.Join(repoRoot, "e2e/testdata/ledger_server.py")})
	must(t, err)
	writeFile(t, filepath.Join(dir, "toolcrib.yaml"), fmt.Sprintf(`
servers: {shop: {command: %s, env: {LEDGER: ledger}}}
routes: {support: {allow: ["*"]}}
tools:
  - {match: shop/*, bind: {shop_id: tenant}}
  - {match: shop/refund_create, idempotency_key: request_id}
  - {match: shop/order_get, calls_per_minute: 2}
%s`, command, settings))
	toolcrib(t, dir, 0, "pull")
	toolcrib(t, dir, 0, "index", "build")
	return dir
}

func waitUntil(t *testing.T, what string, hasHappened func() bool) {
	t.Helper()
	for start := time.Now(); !hasHappened(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// startValkey returns the URL of a new server, and what stops it.
func startValkey(t *testing.T) (url string, stop func()) {
	program, err := exec.LookPath("valkey-server")
	if err != nil {
		program = "redis-server"
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := free.Addr().String()
	must(t, free.Close())
	_, port, _ := net.SplitHostPort(address)
	server := command(t, t.TempDir(), program, "--bind", "127.0.0.1", "--port", port, "--requirepass", "hush-hush", "--save", "")
	must(t, server.Start())
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	t.Cleanup(stop)
	waitUntil(t, "the store listens", func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	})
	return "redis://:hush-hush@" + address + "/0", stop
}

func TestReplicasShareKeysAndLimits(t *testing.T) {
	url, stopStore := startValkey(t)
	dir, python := ledgerProject(t, `state: "${STATE_URL}"`), pythonWithTheWheel(t)
	// Each replica has a home of its own, as if it were on another machine.
	replica := func(tool, arguments string) *exec.Cmd {
		cmd := asAUser(t, dir, python, "-c", `import sys, toolcrib
session = toolcrib.open("tools.crib", config="toolcrib.yaml").session(route="support", tenant="acme", user="ann")
print(session.call(*sys.argv[1:]).outcome)`, tool, arguments)
		cmd.Env = append(cmd.Env, "STATE_URL="+url)
		return cmd
	}
	outcome := func(tool, arguments string) string {
		ended := expect(t, 0, replica(tool, arguments))
		if strings.Contains(ended.stderr, "hush-hush") {
			t.Errorf("the store's password shows in: %s", ended.stderr)
		}
		return strings.TrimSpace(ended.stdout)
	}
	const refund, order = `{"order_id": "slow"}`, `{"order_id": "1"}`
	first := replica("shop/refund_create", refund)
	must(t, first.Start())
	waitUntil(t, "the refund is sent", func() bool {
		_, err := os.Stat(filepath.Join(dir, "ledger.slow"))
		return err == nil
	})
	must(t, first.Process.Kill())
	_ = first.Wait()
	got := []string{outcome("shop/refund_create", refund), outcome("shop/refund_create", refund)}
	if sent := strings.Split(contentOf(filepath.Join(dir, "ledger")), "\n"); sent[0] != sent[1] || sent[1] == sent[2] {
		t.Errorf("want one key for the repeat, and a new one after its answer: %q", sent)
	}
	for range 3 {
		got = append(got, outcome("shop/order_get", order))
	}
	stopStore()
	got = append(got, outcome("shop/refund_create", order), outcome("shop/order_export", "{}"))
	if got := strings.Join(got, " "); got != "ok ok ok ok rate_limited state_unavailable ok" {
		t.Errorf("the outcomes are %s", got)
	}
}

func TestTheExampleOfAServerOverHTTP(t *testing.T) {
	client, example := filepath.Join(repoRoot, "e2e/testdata/service_client.py"), filepath.Join(repoRoot, "examples/service")
	ended := expect(t, 0, asAUser(t, ledgerProject(t, ""), pythonWithTheWheel(t), client, example))
	wantContains(t, ended.stdout, `"tenant":"rival","user":"ann"},"outcome":"ok"`)
}

func TestManyConversationsOutliveAKilledServerAndANewBundle(t *testing.T) {
	soak := filepath.Join(repoRoot, "e2e/testdata/soak.py")
	t.Log(expect(t, 0, asAUser(t, t.TempDir(), pythonWithTheWheel(t), soak, "12", "1.5")).stdout)
}
