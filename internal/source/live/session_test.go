package live

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/testkit/mock"
)

func await(t *testing.T, what string, signal <-chan struct{}) {
	t.Helper()
	select {
	case <-signal:
	case <-time.After(30 * time.Second):
		t.Fatalf("no %s", what)
	}
}

func TestCallsPassThroughUnchanged(t *testing.T) {
	const arguments = `{"z":9007199254740993,"a":1.0}`
	for transport, over := range transports {
		t.Run(transport, func(t *testing.T) {
			session := open(t, over(t, &mock.Server{}))
			_, err := session.Call(t.Context(), Call{Tool: "refuse"})
			if refused, ok := errors.AsType[*RPCError](err); !ok || refused.Code != -32602 || string(refused.Data) != `{"id":1.0}` {
				t.Errorf("the refusal is %v", err)
			}
			result, err := session.Call(t.Context(), Call{Tool: "echo", Arguments: []byte(arguments)})
			if want := `{"z":1.0,"content":[{"type":"novel"}],"structuredContent":` + arguments + `}`; err != nil || string(result) != want {
				t.Errorf("the result is %s, %v", result, err)
			}
		})
	}
}

// awaitResult calls a tool until it gives the wanted result.
func awaitResult(t *testing.T, session *Session, tool, want string) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		result, err := session.Call(t.Context(), Call{Tool: tool})
		if string(result) == want {
			return
		} else if err != nil || time.Since(start) > time.Minute {
			t.Fatalf("%s gives %s, %v", tool, result, err)
		}
	}
}

func TestCancellationReachesTheServer(t *testing.T) {
	for transport, over := range transports {
		t.Run(transport, func(t *testing.T) {
			session := open(t, over(t, &mock.Server{}))
			ctx, cancel := context.WithCancelCause(t.Context())
			defer cancel(nil)
			ended := make(chan error, 1)
			go func() {
				_, err := session.Call(ctx, Call{Tool: "wait"})
				ended <- err
			}()
			awaitResult(t, session, "is-waiting", `{"waiting":true}`)
			cancel(errTimeIsUp)
			if err := <-ended; !errors.Is(err, errTimeIsUp) {
				t.Errorf("the call ended with %v", err)
			}
			awaitResult(t, session, "was-cancelled", `{"cancelled":true}`)
		})
	}
}

func TestADeadConnectionIsNoRPCError(t *testing.T) {
	for tool, spec := range map[string]*Spec{"crash": overStdio(t, &mock.Server{}), "expire": overHTTP(t, &mock.Server{})} {
		session := open(t, spec)
		for range 2 {
			_, err := session.Call(t.Context(), Call{Tool: tool})
			if _, answered := errors.AsType[*RPCError](err); err == nil || answered {
				t.Errorf("%s: the call ended with %v", tool, err)
			}
		}
		await(t, "end of the session", session.Done())
	}
}

func TestMarkedArgumentsAreMirroredInHeaders(t *testing.T) {
	headers, handler := make(chan http.Header, 1), (&mock.Server{Revision: mock.Modern}).Streamable()
	session := open(t, specOf(t, Endpoint{URL: serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Name") == "echo" {
			headers <- r.Header
		}
		handler.ServeHTTP(w, r)
	}))}))
	schema := parseLoosely([]byte(`{"properties": {"region": {"type": "string", "x-mcp-header": "Region"}, "absent": {"type": "string", "x-mcp-header": "Absent"},
		"page": {"properties": {"size": {"type": "integer", "x-mcp-header": "Size"}, "all": {"type": "boolean", "x-mcp-header": "All"}}}}}`))
	call := Call{Tool: "echo", Arguments: []byte(`{"region": "a\r\nb", "absent": null, "page": {"size": 1e2, "all": true}}`)}
	call.Definition = parseLoosely([]byte(`{"inputSchema": {"properties": {"a": {"type": "array", "x-mcp-header": "A"}}}}`))
	if _, err := session.Call(t.Context(), call); !errors.Is(err, ErrBrokenHeader) || len(headers) > 0 {
		t.Errorf("a tool with a broken header gave %v", err)
	}
	call.Definition.Set("inputSchema", schema)
	if _, err := session.Call(t.Context(), call); err != nil {
		t.Fatal(err)
	}
	header := <-headers
	for name, want := range map[string]string{"Region": "=?base64?YQ0KYg==?=", "Absent": "", "Size": "100", "All": "true"} {
		if got := header.Get("Mcp-Param-" + name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestACallGoesOnUntilItHasAResult(t *testing.T) {
	for transport, over := range transports {
		t.Run(transport, func(t *testing.T) {
			task := Call{Tool: "task", Definition: parseLoosely([]byte(`{"execution": {"taskSupport": "required"}}`))}
			if result, err := open(t, over(t, &mock.Server{})).Call(t.Context(), task); string(result) != `{"content":[],"of":"t1"}` {
				t.Errorf("a task gave %s, %v", result, err)
			}
		})
	}
	result, err := open(t, overStdio(t, &mock.Server{Revision: mock.Modern})).Call(t.Context(), Call{Tool: "resume"})
	if string(result) != `{"content":[],"state":"xx"}` {
		t.Errorf("a call that was to be resumed gave %s, %v", result, err)
	}
	result, err = open(t, overStdio(t, &mock.Server{Revision: mock.Modern})).Call(t.Context(), Call{Tool: "ask"})
	if string(result) != `{"content":[],"answers":{"a":{"roots":[]},"b":{"action":"cancel"}}}` {
		t.Errorf("a call with questions gave %s, %v", result, err)
	}
}

func TestMetaGoesUpAndNoticesComeDown(t *testing.T) {
	session := open(t, overStdio(t, &mock.Server{}))
	var heard []Progress
	result, err := session.Call(t.Context(), Call{
		Tool: "report", Meta: map[string]any{"traceparent": "00-1"}, OnProgress: func(p Progress) { heard = append(heard, p) },
	})
	if err != nil || !strings.Contains(string(result), `"traceparent":"00-1"`) || len(heard) != 1 || heard[0] != (Progress{1, 2, "half"}) {
		t.Errorf("got %s, %v after %v", result, err, heard)
	}
	if session.ListChanges() != 1 {
		t.Errorf("heard of %d changes", session.ListChanges())
	}
}

func TestWhatACallBringsBackHoldsNoSecret(t *testing.T) {
	const key = "sk/live/4f9a8b7c6d5e4f3a2b1c"
	session := open(t, specOf(t, Endpoint{Command: (&mock.Server{}).Command(), Env: map[string]string{"API_KEY": key, "PORT": "8080"}}))
	escaped := strings.NewReplacer("/", `\/`, "s", `\u0073`).Replace(key)
	quoting := []byte(`{"z":1.0,"plain":"a ` + key + ` on 8080","escaped":["` + escaped + `"],"` + key + `":1}`)
	const want = `{"z":1.0,"plain":"a *** on 8080","escaped":["***"],"***":1}`
	if result, err := session.Call(t.Context(), Call{Tool: "echo", Arguments: quoting}); !strings.Contains(string(result), want) {
		t.Errorf("the result is %s, %v", result, err)
	}
	_, err := session.Call(t.Context(), Call{Tool: "quote", Arguments: quoting})
	if refusal, ok := errors.AsType[*RPCError](err); !ok || string(refusal.Data) != want || strings.Contains(refusal.Message, key) {
		t.Errorf("the refusal is %+v", refusal)
	}
}

func TestAnOversizedReplyFailsOnlyItsOwnCall(t *testing.T) {
	for transport, over := range transports {
		t.Run(transport, func(t *testing.T) {
			session := open(t, over(t, &mock.Server{}))
			ctx, cancel := context.WithCancelCause(t.Context())
			defer cancel(nil)
			ended := make(chan error, 1)
			go func() {
				_, err := session.Call(ctx, Call{Tool: "wait"})
				ended <- err
			}()
			awaitResult(t, session, "is-waiting", `{"waiting":true}`)
			for _, tool := range []string{"huge", "huge-with-id-last"} {
				if _, err := session.Call(t.Context(), Call{Tool: tool}); !errors.Is(err, ErrReplyTooLarge) {
					t.Errorf("%s ended with %v", tool, err)
				}
			}
			awaitResult(t, session, "is-waiting", `{"waiting":true}`)
			cancel(errTimeIsUp)
			if err := <-ended; !errors.Is(err, errTimeIsUp) {
				t.Errorf("the call in flight ended with %v", err)
			}
		})
	}
}

func TestARuntimeDeclaresNoSamplingAndReadsAListsLifetime(t *testing.T) {
	server := &mock.Server{Revision: mock.Modern, Pages: twoPages[:1]}
	session, err := Open(t.Context(), overStdio(t, server), Options{ForCalls: true})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := session.Call(t.Context(), Call{Tool: "report", OnProgress: func(Progress) {}})
	if err != nil || !strings.Contains(string(result), "elicitation") || strings.Contains(string(result), "sampling") {
		t.Errorf("the server was told %s, %v", result, err)
	}
	for range 2 {
		file, err := session.List(t.Context())
		wantTools(t, file, err, "b")
		if lifetime, isStated := session.ListLifetime(); !isStated || lifetime != time.Minute {
			t.Errorf("the lifetime is %v", lifetime)
		}
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(`a"\}`, 7)
	f.Fuzz(func(t *testing.T, text string, cut int) {
		quoted, _ := json.Marshal(text)
		message := []byte(`{"result":{"id":1,"a":[` + string(quoted) + `]},"jsonrpc":"2.0","id":42}`)
		cut = min(max(cut, 0), len(message))
		var seen outline
		seen.add(message[:cut])
		seen.add(message[cut:])
		if id := seen.replyID(); string(id) != "42" {
			t.Errorf("the ID of %s is %s", message, id)
		}
	})
}
