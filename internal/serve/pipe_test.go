package serve

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const greeting = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{"elicitation":{}}}}` + "\n"

func callLine(id int, tool string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"call_tool","arguments":%s}}`+"\n", id, byID(tool, `{"id":1}`))
}

func (r *rig) pipe(options Options, input string) string {
	r.Helper()
	if err := Run(r.Context(), strings.NewReader(input), &r.wire, options); err != nil {
		r.Fatal(err)
	}
	return r.wire.String()
}

func TestAScriptGetsEveryAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, options := newRig(t)
		r.shop.respond = func(context.Context) ([]byte, error) {
			time.Sleep(hangUpGrace + 200*time.Millisecond)
			return []byte(`{"content":[]}`), nil
		}
		answers := r.pipe(options, greeting+callLine(1, "order_cancel")+strings.TrimSpace(callLine(2, "order_get")))
		r.want(answers, "the host gave no answer", `"id":2,"result":{"content":[]}`)
		r.wantUpstream(`order_get{"id":1}`)
	})
}

func TestALineThatIsNoMessageCostsOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, options := newRig(t)
		input := "\uFEFF" + greeting + "hello\n\n[]\n{}\n" + strings.Repeat("x", longestLine+pipeCapacity*2) + "\n" + callLine(1, "order_get")
		answers := r.pipe(options, strings.ReplaceAll(input, "\n", " \r\n"))
		r.want(answers, `"id":0,"result"`, `"code":-32700`, "not a JSON-RPC 2.0 message", "limit of 16 MiB", "done")
	})
}

// The host in this test reads the first answer and no other, so a later one would block.
func TestEndingTheSessionCancelsItsCalls(t *testing.T) {
	for _, ending := range []string{"signal", "hang-up"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			r, options := newRig(t)
			options.Timeout = time.Hour
			ctx, signal := context.WithCancel(t.Context())
			defer signal()
			in, requests := io.Pipe()
			answers, out := io.Pipe()
			defer answers.Close()
			defer requests.Close()
			r.shop.respond = func(call context.Context) ([]byte, error) {
				if ending == "signal" {
					signal()
				} else {
					requests.Close()
				}
				<-call.Done()
				return nil, call.Err()
			}
			go func() {
				must(io.WriteString(requests, greeting))
				must(answers.Read(make([]byte, pipeCapacity)))
				must(io.WriteString(requests, callLine(1, "order_cancel")+callLine(2, "order_note")))
			}()
			if err := Run(ctx, in, out, options); err != nil || !isDead(r.shop) {
				t.Errorf("Run gave %v; the server stopped: %t", err, isDead(r.shop))
			}
			r.want(r.logged(), `"outcome":"cancelled"`)
			r.wantUpstream(`order_note{"id":1}`)
		})
	}
}
