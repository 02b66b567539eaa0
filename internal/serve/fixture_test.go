package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/backend"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

const shopTools = `
tools:
  - name: order_get
    description: Get one order.
    annotations: {readOnlyHint: true}
    inputSchema: &order {type: object, properties: {id: {type: integer}}, required: [id], additionalProperties: false}
  - {name: order_track, description: Show where a parcel is., annotations: {readOnlyHint: true}, inputSchema: *order}
  - {name: order_note, description: Add a note to an order., annotations: {destructiveHint: false}, inputSchema: *order}
  - {name: order_cancel, description: Cancel an order., annotations: {destructiveHint: true}, inputSchema: *order}
  - {name: order_poke, description: Poke an order., inputSchema: *order}
  - {name: order_broken, description: Count orders., annotations: {readOnlyHint: true}, inputSchema: {type: object, $ref: "#/nowhere"}}
  - {name: order_untyped, description: Rank orders., annotations: {readOnlyHint: true}, inputSchema: {properties: {}}}
  - {name: order_header, description: Weigh orders., annotations: {readOnlyHint: true}, inputSchema: {type: object, properties: {a: {type: array, x-mcp-header: A}}}}
  - {name: order_paint, description: Paint the order page., annotations: {readOnlyHint: true}, _meta: {ui: {visibility: [app]}}}
  - {name: order_sign, description: Sign an order., annotations: {destructiveHint: false}, _meta: {anthropic/requiresUserInteraction: true}}
  - {name: order_dump, description: Dump orders., annotations: {destructiveHint: false}, _meta: {anthropic/maxResultSizeChars: 300000}}
  - {name: payroll_get, description: Get the payroll., annotations: {readOnlyHint: true}, inputSchema: *order}
`

const shopConfig = `
tools:
  - {match: shop/payroll_*, scopes: [payroll], domain: payroll}
  - {match: shop/order_*, domain: orders}
  - {match: shop/order_track, calls_per_minute: 2}
routes:
  support: {allow: ["*"], pinned: [shop/order_get, shop/order_cancel, shop/order_untyped, shop/order_header, shop/payroll_get, shop/order_paint]}
`

// The two eras of the protocol.
var eras = []string{"2025-11-25", "2026-07-28"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseConfig(text string) *config.Config {
	return must(config.Parse(must(document.ParseText(config.FileName, text))))
}

func pack(tools, settings string, slim bool) []byte {
	server := must(manifest.FromFile(must(document.ParseText("shop.yaml", tools))))
	server.Name = "shop"
	return must(bundle.Pack(must(bundle.Build(parseConfig(settings).Catalog([]*catalog.Server{server}), bundle.Options{Slim: slim}))))
}

var shopBundle = sync.OnceValue(func() *index.Bundle { return must(index.OpenBytes(pack(shopTools, shopConfig, false))) })

// A shop is a fake upstream server, which remembers what reached it.
type shop struct {
	mu      sync.Mutex
	tools   string
	starts  int
	lists   int
	changes atomic.Int64
	dead    bool
	stuck   bool
	calls   []string
	meta    map[string]any
	respond func(context.Context) ([]byte, error)
	// report is the latest call's listener for progress.
	report func(live.Progress)
	// isAlwaysStale gives each listing a ttlMs of 0.
	isAlwaysStale bool
}

func (s *shop) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
}

func (s *shop) connect(context.Context) (backend.Session, error) {
	s.change(func() { s.starts, s.dead, s.stuck = s.starts+1, false, false })
	return s, nil
}

func (s *shop) List(ctx context.Context) (file *document.File, err error) {
	var stuck bool
	s.change(func() {
		stuck, s.lists = s.stuck, s.lists+1
		file, err = document.ParseText("shop.yaml", s.tools)
	})
	if stuck {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return file, err
}

func (s *shop) Call(ctx context.Context, call live.Call) (json.RawMessage, error) {
	var respond func(context.Context) ([]byte, error)
	s.change(func() {
		s.calls, s.meta, respond = append(s.calls, call.Tool+string(call.Arguments)), call.Meta, s.respond
		s.report = call.OnProgress
	})
	if call.OnProgress != nil {
		call.OnProgress(live.Progress{Progress: 1, Total: 2, Message: "half way"})
	}
	if respond != nil {
		return respond(ctx)
	}
	return []byte(`{"content":[{"type":"text","text":"done"}]}`), nil
}

func (s *shop) ListLifetime() (lifetime time.Duration, isStated bool) {
	s.change(func() { isStated = s.isAlwaysStale })
	return 0, isStated
}

func (s *shop) ListChanges() int64 { return s.changes.Load() }

func (s *shop) Done() <-chan struct{} {
	done := make(chan struct{})
	s.change(func() {
		if s.dead {
			close(done)
		}
	})
	return done
}

func (s *shop) Close() { s.change(func() { s.dead = true }) }

func (s *shop) crash(context.Context) ([]byte, error) {
	s.change(func() { s.dead, s.respond = true, nil })
	return nil, errors.New("the connection closed")
}

// A rig is a host, serve and a shop.
type rig struct {
	*testing.T
	shop    *shop
	host    *mcp.ClientSession
	logPath string
	// wire holds what the host sent and received.
	wire lockedText
}

type lockedText struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// Options is what a test may change of a rig before it starts.
type Options struct {
	runtime.Options
	// bundle is used unless there is a path.
	bundle *index.Bundle
	path   string
}

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "toolcrib-state"))
	defer os.RemoveAll(folder)
	os.Setenv("XDG_STATE_HOME", folder)
	m.Run()
}

func newRig(t *testing.T) (*rig, Options) {
	r := &rig{T: t, shop: &shop{tools: shopTools}, logPath: filepath.Join(t.TempDir(), "audit.jsonl")}
	server := backend.NewMCP(backend.MCPOptions{Name: "shop", Connect: r.shop.connect, Timeout: time.Minute, Warn: t.Logf})
	options := Options{Options: runtime.Options{
		Upstreams: map[string]upstream.Upstream{"shop": server}, Audit: r.logPath, Warn: t.Logf,
	}}
	r.deploy(&options, shopBundle(), shopConfig)
	return r, options
}

func (r *rig) deploy(o *Options, b *index.Bundle, settings string) {
	o.bundle, o.Config = b, filepath.Join(r.TempDir(), config.FileName)
	if err := os.WriteFile(o.Config, []byte(settings), 0o666); err != nil {
		r.Fatal(err)
	}
}

func run(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	gateway := &Gateway{Warn: options.Warn, Version: "test"}
	if options.path != "" {
		gateway.Runtime = must(runtime.Open(options.path, options.Options))
	} else {
		gateway.Runtime = must(runtime.New(options.bundle, options.Options))
	}
	defer gateway.Close()
	return gateway.ServeStdio(ctx, index.Caller{Route: "support", User: "ann"}, in, out)
}

func start(t *testing.T, era string, host *mcp.ClientOptions, adjust ...func(*rig, *Options)) *rig {
	r, options := newRig(t)
	for _, change := range adjust {
		change(r, &options)
	}
	ours, theirs := net.Pipe()
	done := make(chan error)
	go func() { done <- run(context.Background(), ours, ours, options) }()
	client := mcp.NewClient(&mcp.Implementation{Name: "host"}, host)
	r.host = must(client.Connect(t.Context(), &mcp.LoggingTransport{Transport: &mcp.IOTransport{Reader: theirs, Writer: theirs}, Writer: &r.wire}, &mcp.ClientSessionOptions{ProtocolVersion: era}))
	t.Cleanup(func() {
		if err := errors.Join(r.host.Close(), <-done); err != nil {
			t.Error(err)
		}
		if r.shop.starts > 0 && !r.shop.dead {
			t.Error("the upstream server outlived the session")
		}
	})
	return r
}

// call returns the text of a result, which starts with "error: " if it is one.
func (r *rig) call(tool, arguments string) string {
	r.Helper()
	return textOf(must(r.host.CallTool(r.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})))
}

func textOf(result *mcp.CallToolResult) string {
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		return "error: " + text
	}
	return text
}

func byID(tool, arguments string) string {
	return fmt.Sprintf(`{"id":"shop/%s","arguments":%s}`, tool, arguments)
}

func (r *rig) want(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("no %q in: %s", part, text)
		}
	}
}

func (r *rig) logged() string { return string(must(os.ReadFile(r.logPath))) }

func (r *rig) wantUpstream(calls ...string) {
	r.Helper()
	r.shop.mu.Lock()
	defer r.shop.mu.Unlock()
	if !slices.Equal(r.shop.calls, calls) {
		r.Errorf("upstream got %q, want %q", r.shop.calls, calls)
	}
}

func inEachEra(t *testing.T, test func(t *testing.T, era string)) {
	for _, era := range eras {
		t.Run(era, func(t *testing.T) { test(t, era) })
	}
}
