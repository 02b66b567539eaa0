//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/index/guard/state/redis"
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

func TestNoUpdateOfTheSharedStoreIsLost(t *testing.T) {
	url, _ := startValkey(t)
	const replicas, updates = 4, 50
	var counting sync.WaitGroup
	var counts sync.Map
	for range replicas {
		store, err := redis.Open(url)
		must(t, err)
		defer store.Close()
		for range updates {
			counting.Go(func() {
				var count int
				err := store.Update(t.Context(), "count", func(old []byte) ([]byte, time.Duration) {
					count, _ = strconv.Atoi(string(old))
					return []byte(strconv.Itoa(count + 1)), time.Minute
				})
				if _, isRepeated := counts.LoadOrStore(count, true); err != nil || isRepeated {
					t.Errorf("an update began from %d, with %v", count, err)
				}
			})
		}
	}
	counting.Wait()
}

func TestTheServiceGuide(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "served ", r.URL.Path, " ", r.Header.Get("Authorization") == "Bearer hush-hush")
	}))
	defer api.Close()
	dir, python := t.TempDir(), pythonWithTheWheel(t)
	page := contentOf(filepath.Join(repoRoot, "docs/guides/service.md"))
	// Stand-ins on loopback take the places of the guide's two servers.
	standIns := strings.NewReplacer("https://billing.example.com", api.URL,
		"uvx, mcp-server-git", devPython("python")+", "+filepath.Join(repoRoot, "e2e/testdata/ledger_server.py"))
	writeFile(t, filepath.Join(dir, "toolcrib.yaml"), standIns.Replace(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(page)[1]))
	writeFile(t, filepath.Join(dir, "api/openapi.yaml"), `{openapi: 3.1.0, info: {title: Billing, version: "1"}, paths: {"/invoices/{id}":
  {get: {operationId: get_invoice, parameters: [{name: id, in: path, required: true, schema: {type: string}}]}}}}`)
	writeFile(t, filepath.Join(dir, "ops.py"), `def refund_invoice(shop_id: str, invoice: str, request_id: str): return "refunded"
def send_email(to: str): return "sent to " + to`)
	program := saveExamples(t, dir, "guides/service.md", "python", ".py", func(block string) []string {
		return []string{"from spans import as_span\n" + strings.Replace(block, "audit=", "on_record=as_span, audit=", 1) +
			`    print(toolbox.call("ops__send_email", {"to": "ann"}).text)
    print(session.call("git/order_get", {"shop_id": "a", "order_id": "o7"}).text)`}
	})[0]
	toolcrib(t, dir, 0, "pull")
	cmd := asAUser(t, dir, python, program+".py")
	cmd.Env = append(cmd.Env, "BILLING_TOKEN=hush-hush")
	ended := expect(t, 0, cmd)
	wantContains(t, ended.stdout, "served /v1/invoices/17 true", "sent to ann", `"order_id": "o7"`, `"conversation":"c-17"`)
	if strings.Contains(ended.stderr, "on_record") {
		t.Error(ended.stderr)
	}
}
