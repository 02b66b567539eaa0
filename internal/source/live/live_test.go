package live

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/testkit/mock"
)

func TestMain(m *testing.M) {
	mock.Main()
	OwnAllChildren()
	os.Exit(m.Run())
}

var twoPages = []string{mock.Tool("b"), mock.Tool("a")}

func specOf(t *testing.T, server Endpoint) *Spec {
	t.Helper()
	spec, err := NewSpec("shop", server, ".", os.LookupEnv)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func overStdio(t *testing.T, server *mock.Server) *Spec {
	return specOf(t, Endpoint{Command: server.Command()})
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func overHTTP(t *testing.T, server *mock.Server) *Spec {
	return specOf(t, Endpoint{URL: serve(t, server.Streamable())})
}

func overSSE(t *testing.T, server *mock.Server) *Spec {
	return specOf(t, Endpoint{URL: serve(t, server.SSE("/messages"))})
}

var transports = map[string]func(*testing.T, *mock.Server) *Spec{"stdio": overStdio, "http": overHTTP, "sse": overSSE}

func open(t *testing.T, spec *Spec) *Session {
	t.Helper()
	// The session must outlive the context that opened it.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	session, err := Open(ctx, spec, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session
}

var errTimeIsUp = errors.New("time is up")

var impatient = Options{ProbeWait: 50 * time.Millisecond, StallWait: 300 * time.Millisecond}

func list(t *testing.T, spec *Spec, timeout time.Duration) (*document.File, error) {
	return listWith(t, spec, timeout, Options{})
}

func listWith(t *testing.T, spec *Spec, timeout time.Duration, options Options) (*document.File, error) {
	ctx, cancel := context.WithTimeoutCause(t.Context(), timeout, errTimeIsUp)
	defer cancel()
	session, err := Open(ctx, spec, options)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return session.List(ctx)
}

func wantTools(t *testing.T, file *document.File, err error, want string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, tool := range file.Roots[0].Get("tools").Elements() {
		names = append(names, tool.Get("name").Str())
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("tools are %.80q, want %.80q", got, want)
	}
}

func wantFailure(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("no %q in:\n%v", part, err)
		}
	}
}

func TestEveryRevisionOnEveryTransport(t *testing.T) {
	for transport, over := range transports {
		for _, revision := range []string{"2024-10-07", "2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", mock.Modern} {
			if transport == "sse" && revision == mock.Modern {
				continue
			}
			t.Run(transport+"/"+revision, func(t *testing.T) {
				session := open(t, over(t, &mock.Server{Name: "tides", Revision: revision, Pages: twoPages}))
				// The second listing must not come from the SDK's cache.
				for range 2 {
					file, err := session.List(t.Context())
					wantTools(t, file, err, "a b")
				}
				if session.ServerName() != "tides" || session.Revision() != max(revision, "2024-11-05") {
					t.Errorf("the server is %q on %s", session.ServerName(), session.Revision())
				}
			})
		}
	}
}

func TestToolsStayAsSent(t *testing.T) {
	sent := `{"name":"b","z":9007199254740993,"a":1.0,"a":2,"title":null,"annotations":{"readOnlyHint":"true"},"description":"\u8ba2<"},` +
		`{"name":"c","description":"\ud83d","inputSchema":{"properties":{"n":{"x-mcp-header":""}}}},null`
	const want = `{
  "asSent": true,
  "serverInfo": {"name":"mock"},
  "instructions": "Ask first.",
  "tools": [
    null,
    {
      "name": "b",
      "z": 9007199254740993,
      "a": 1.0,
      "a": 2,
      "title": null,
      "annotations": {
        "readOnlyHint": "true"
      },
      "description": "订<"
    },
    {
      "name": "c",
      "description": "\ud83d",
      "inputSchema": {
        "properties": {
          "n": {
            "x-mcp-header": ""
          }
        }
      }
    }
  ]
}
`
	for transport, over := range transports {
		file, err := list(t, over(t, &mock.Server{Instructions: "Ask first.", Pages: []string{sent}}), time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		if file.Text != want {
			t.Errorf("over %s:\n%s", transport, file.Text)
		}
	}
}

func TestAnEmptyCursorContinuesInEveryRevision(t *testing.T) {
	for revision, want := range map[string]string{mock.Modern: "a b", "2025-11-25": "a b"} {
		file, err := list(t, overStdio(t, &mock.Server{Revision: revision, Pages: twoPages, Cursors: []string{""}}), time.Minute)
		wantTools(t, file, err, want)
	}
}

func TestABrokenListIsNeverAShorterOne(t *testing.T) {
	for transport, over := range transports {
		for fault, want := range map[string]string{
			"same-cursor":     "shop: tools/list, page 2: the server gave the same cursor twice",
			"error-on-page-2": "shop: tools/list, page 2: the server answered with error -32603: the database is down",
			"no-list":         `shop: tools/list: the result's "tools" is nothing`,
			"17mb":            "shop: tools/list: a reply is larger than the limit of 16 MiB",
		} {
			t.Run(transport+"/"+fault, func(t *testing.T) {
				_, err := list(t, over(t, &mock.Server{Pages: twoPages, Faults: []string{fault}}), time.Minute)
				wantFailure(t, err, want)
			})
		}
	}
}

func TestLimitsOfAList(t *testing.T) {
	t.Parallel()
	_, err := list(t, overStdio(t, &mock.Server{Faults: []string{"endless"}}), 5*time.Minute)
	wantFailure(t, err, "page 10000: the list has more than the limit of 10,000 pages")
	_, err = list(t, overStdio(t, &mock.Server{Pages: []string{strings.Repeat("[", 300) + strings.Repeat("]", 300)}}), time.Minute)
	wantFailure(t, err, "tools/list", "200")
	_, err = new(listing).add([]byte(`{"tools":[` + strings.Repeat("0,", manifest.MaxTools) + `0]}`))
	wantFailure(t, err, "past the limit of 256 MiB, 250,000 tools")
}

func TestAFutureRevisionIsNamed(t *testing.T) {
	for _, over := range []func(*testing.T, *mock.Server) *Spec{overStdio, overHTTP} {
		_, err := list(t, over(t, &mock.Server{Revision: "2030-01-01"}), time.Minute)
		wantFailure(t, err, "server/discover", `it speaks ["2030-01-01"], and toolcrib 2024-11-05 to 2026-07-28`)
	}
	_, err := list(t, overStdio(t, &mock.Server{Revision: "2030-01-01", Faults: []string{"legacy-opening"}}), time.Minute)
	wantFailure(t, err, `initialize: the server speaks revision "2030-01-01"`)
}

func TestAServerWithoutToolsHasAnEmptyList(t *testing.T) {
	file, err := list(t, overStdio(t, &mock.Server{Faults: []string{"no-tools"}}), time.Minute)
	wantTools(t, file, err, "")
}
