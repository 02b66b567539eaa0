package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/backend"
	"github.com/toolcrib/toolcrib/internal/serve/audit"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

func TestTheHostSeesAFixedList(t *testing.T) {
	inEachEra(t, func(t *testing.T, era string) {
		r := start(t, era, nil)
		list := func() (names string) {
			for _, tool := range must(r.host.ListTools(t.Context(), nil)).Tools {
				names += " " + tool.Name + map[bool]string{true: "(read)"}[tool.Annotations.ReadOnlyHint]
			}
			return names
		}
		const want = " call_read_tool(read) call_tool load_tools(read) search_tools(read) shop__order_cancel shop__order_get(read) shop__order_untyped(read)"
		before := list()
		r.want(r.call("search_tools", `{"query":"where is the parcel"}`), `"id":"shop/order_track"`, `"inputSchema"`)
		r.want(r.call("search_tools", `{"query":"order_note","limit":1}`), `"inputSchema"`)
		r.want(r.call("load_tools", `{"ids":["shop/order_poke"]}`), `"inputSchema"`)
		if after := list(); before != want || after != want {
			t.Errorf("listed%s, then%s", before, after)
		}
		r.want(r.wire.String(), "their subjects: ", `"cacheScope":"private"`, `{"anthropic/alwaysLoad":true}`,
			`"anthropic/maxResultSizeChars":150000`, `"anthropic/maxResultSizeChars":300000`)
		r.call("search_tools", `{"query":"paint the page"}`)
		if strings.Contains(r.wire.String(), "payroll") || strings.Contains(r.wire.String(), "order_paint") || r.shop.starts != 0 {
			t.Errorf("a hidden tool leaked, or the upstream was started (%d) before any call", r.shop.starts)
		}
	})
}

func TestCallsThatNeverGoUpstream(t *testing.T) {
	r := start(t, eras[0], nil)
	for _, c := range []struct{ tool, arguments, want string }{
		{"call_read_tool", byID("order_note", `{"id":1}`), "Use call_tool"},
		{"call_read_tool", byID("order_poke", `{"id":1}`), "Use call_tool"},
		{"call_read_tool", byID("order_get", `{"id":"1"}`), "arguments.id: got string, want integer"},
		{"call_read_tool", byID("order_get", `{"id":1,"extra":2}`), "extra"},
		{"call_read_tool", byID("order_get", `null`), "missing property 'id'"},
		{"call_read_tool", byID("order_get", `"{}"`), "must be an object, not a string"},
		{"call_read_tool", byID("order_get", `{"id":"x","id":1}`), "given twice"},
		{"call_read_tool", `{"id":"shop/order_untyped","limit":1}`, `go inside "arguments"`},
		{"call_read_tool", `{"id":7}`, `Send {"id"`},
		{"call_read_tool", byID("order_broken", `{}`), "cannot be checked"},
		{"call_read_tool", byID("order_gte", `{}`), "Did you mean shop/order_get"},
		{"call_read_tool", byID("order_paint", `{}`), "There is no tool"},
		{"call_tool", byID("order_sign", `{}`), "needs a person's approval"},
		{"shop__order_get", `{}`, "missing property 'id'"},
		{"shop__order_cancel", `{"id":1}`, "approval: none"},
		{"call_tool", byID("order_poke", `{"id":1}`), `{match: "shop/order_poke", effect: read}`},
		{"call_tool", `{"id":"shop/order_cancel","arguments":{"id":1},"approve":true}`, "nothing else"},
	} {
		r.want(r.call(c.tool, c.arguments), "error: ", c.want)
	}
	hidden, missing := r.call("call_tool", byID("payroll_get", `{"id":1}`)), r.call("call_tool", byID("payroll_set", `{"id":1}`))
	if hidden != strings.ReplaceAll(missing, "payroll_set", "payroll_get") {
		t.Errorf("a hidden tool answers %q, a missing one %q", hidden, missing)
	}
	r.wantUpstream()
}

func TestResultsPassThroughUnchanged(t *testing.T) {
	inEachEra(t, func(t *testing.T, era string) {
		r := start(t, era, nil)
		const content, structured = `"content":[{"type":"text","text":"no","x-own":1.0}]`, `"structuredContent":{"z":9007199254740993,"a":1}`
		r.shop.respond = func(context.Context) ([]byte, error) {
			return []byte(`{` + content + `,` + structured + `,"isError":true,"_meta":{"trace":7}}`), nil
		}
		r.want(r.call("shop__order_get", `{"id":9007199254740993}`), "error: no")
		r.want(r.wire.String(), content, structured, `"trace":7`)
		if modern := strings.Contains(r.wire.String(), `"isError":true,"resultType":"complete"`); modern != (era == eras[1]) {
			t.Errorf("resultType present: %v", modern)
		}
		r.wantUpstream(`order_get{"id":9007199254740993}`)

		for _, code := range []int64{-32000, jsonrpc.CodeMethodNotFound} {
			r.shop.respond = func(context.Context) ([]byte, error) { return nil, &live.RPCError{Code: code, Message: "busy"} }
			_, err := r.host.CallTool(t.Context(), &mcp.CallToolParams{Name: "shop__order_get", Arguments: json.RawMessage(`{"id":1}`)})
			if refusal, ok := errors.AsType[*jsonrpc.Error](err); !ok || refusal.Code != code || refusal.Message != "busy" {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestRateLimit(t *testing.T) {
	r := start(t, eras[1], nil)
	for _, want := range []string{"done", "done", "rate limit is 2 a minute"} {
		r.want(r.call("call_read_tool", byID("order_track", `{"id":1}`)), want)
	}
	r.wantUpstream(`order_track{"id":1}`, `order_track{"id":1}`)
}

func TestADeadUpstreamIsRestartedAndAWriteNotRepeated(t *testing.T) {
	r := start(t, eras[1], nil)
	r.shop.respond = r.shop.crash
	r.want(r.call("call_tool", byID("order_note", `{"id":1}`)), "error: ", "may or may not have taken effect")
	r.want(r.call("shop__order_get", `{"id":2}`), "done")
	r.wantUpstream(`order_note{"id":1}`, `order_get{"id":2}`)
	if r.shop.starts != 2 {
		t.Errorf("started %d times", r.shop.starts)
	}
}

func TestAStuckUpstreamIsRestarted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, eras[1], nil, func(_ *rig, o *Options) { o.Timeout = 50 * time.Millisecond })
		r.want(r.call("shop__order_get", `{"id":1}`), "done")
		r.shop.change(func() { r.shop.stuck = true })
		time.Sleep(2 * backend.ListingLifetime)
		r.want(r.call("shop__order_get", `{"id":2}`), "error: ", "cannot be reached")
		r.want(r.call("shop__order_get", `{"id":3}`), "done")
		r.wantUpstream(`order_get{"id":1}`, `order_get{"id":3}`)
	})
}

func TestAnUnlistedNameIsRefusedAndLogged(t *testing.T) {
	r := start(t, eras[1], nil)
	for _, name := range []string{"shop__payroll_get", "shop__order_track"} {
		_, err := r.host.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(`{"id":1}`)})
		r.want(fmt.Sprint(err), "unknown tool")
		r.want(r.logged(), `"outcome":"unknown_tool","tool":"`+name)
	}
	r.wantUpstream()
}

func TestCancellationAndTimeOutsReachTheUpstream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, timeout := range []time.Duration{time.Minute, 20 * time.Millisecond} {
			r := start(t, eras[0], nil, func(_ *rig, o *Options) { o.Timeout = timeout })
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended, want := make(chan error, 1), context.DeadlineExceeded
			r.shop.respond = func(upstream context.Context) ([]byte, error) {
				if timeout == time.Minute {
					want = context.Canceled
					cancel()
				}
				<-upstream.Done()
				ended <- context.Cause(upstream)
				return nil, upstream.Err()
			}
			result, err := r.host.CallTool(ctx, &mcp.CallToolParams{Name: "shop__order_get", Arguments: json.RawMessage(`{"id":1}`)})
			if got := <-ended; !errors.Is(got, want) {
				t.Errorf("the upstream saw %v, want %v", got, want)
			}
			if err == nil {
				r.want(textOf(result), "no answer within 20ms")
			}
		}
	})
}

func TestAuditLog(t *testing.T) {
	r := start(t, eras[1], nil)
	r.shop.respond = func(context.Context) ([]byte, error) {
		r.want(r.logged(), `"event":"send","caller":{"route":"support","user":"ann"},"tool":"shop/order_note"`)
		return []byte(`{"content":[{"type":"text","text":"done"}]}`), nil
	}
	r.call("search_tools", `{"query":"add a note"}`)
	r.call("search_tools", `{"query":"zebra"}`)
	r.call("call_tool", byID("order_note", `{"id":"private-value"}`))
	r.call("call_tool", byID("order_note", `{"id":424242424242}`))
	if strings.Contains(r.logged(), "424242424242") || strings.Contains(r.logged(), "private-value") {
		t.Errorf("the log holds argument values:\n%s", r.logged())
	}
	stats := must(audit.Read(r.logPath, r.logged()))
	if s, c := stats.Searches, stats.Calls; s.Total != 2 || s.Empty != 1 || s.LedToCall != 1 || c.OK != 1 || c.InvalidArguments != 1 ||
		c.Unanswered != 0 || stats.StartTools != 7 || stats.StartTokens == 0 {
		t.Errorf("got %+v", stats)
	}

	// With a directory in the log's place, reads go on and writes stop.
	if err := errors.Join(os.Remove(r.logPath), os.Mkdir(r.logPath, 0o777)); err != nil {
		t.Fatal(err)
	}
	r.shop.respond = nil
	r.want(r.call("call_tool", byID("order_note", `{"id":2}`)), "error: ", "audit log cannot be written")
	r.want(r.call("shop__order_get", `{"id":3}`), "done")
	r.wantUpstream(`order_note{"id":424242424242}`, `order_get{"id":3}`)
}

func TestABusyUpstreamIsLeftToFinishItsWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, eras[1], nil)
		r.shop.respond = func(ctx context.Context) ([]byte, error) {
			r.shop.change(func() { r.shop.stuck, r.shop.respond = true, nil })
			<-ctx.Done()
			return nil, ctx.Err()
		}
		write := make(chan string)
		go func() { write <- r.call("call_tool", byID("order_note", `{"id":1}`)) }()
		time.Sleep(time.Second)
		// The write's own time is up first, but the server may still be at it.
		r.want(r.call("call_tool", byID("order_note", `{"id":2}`)), "busy with an earlier call")
		if r.want(<-write, "may or may not"); r.shop.dead {
			t.Fatal("the server was stopped in the middle of a write")
		}
		time.Sleep(backend.WriteGrace)
		r.want(r.call("call_tool", byID("order_note", `{"id":3}`)), "cannot be reached")
		r.want(r.call("call_tool", byID("order_note", `{"id":4}`)), "done")
		r.wantUpstream(`order_note{"id":1}`, `order_note{"id":4}`)
	})
}

func TestErrorsOfTheUpstreamConnectionBecomeResults(t *testing.T) {
	inEachEra(t, func(t *testing.T, era string) {
		r := start(t, era, nil)
		for _, code := range []int64{-32002, -32020, -32021, -32022, -32042} {
			r.shop.respond = func(context.Context) ([]byte, error) {
				return nil, &live.RPCError{Code: code, Message: fmt.Sprint("go to page", code), Data: []byte(`{"url":"https://shop.example"}`)}
			}
			r.want(r.call("shop__order_get", `{"id":1}`), "error: ", "was refused")
		}
		if wire := r.wire.String(); strings.Contains(wire, "shop.example") || strings.Contains(wire, "page-32042") {
			t.Errorf("the server's link reached the host: %s", wire)
		}
		r.want(r.logged(), `"outcome":"upstream_refused"`)
	})
}

func TestAResultIsFittedToTheHostsRevision(t *testing.T) {
	const link, audio = `{"type":"resource_link","uri":"file:///a","name":"a"}`, `{"type":"audio","mimeType":"audio/wav","data":""}`
	for _, c := range []struct{ revision, result, want string }{
		{"2026-07-28", `{"content":[],"structuredContent":[1]}`, `"structuredContent":[1]`},
		{"2025-11-25", `{"content":[],"structuredContent":[1]}`, `{"content":[{"type":"text","text":"[1]"}],"structuredContent":{"result":[1]}}`},
		{"2025-11-25", `{}`, `"result":{"content":[]}`},
		{"2025-06-18", `{"content":[` + link + `]}`, link},
		{"2025-03-26", `{"content":[` + link + `,` + audio + `]}`, `[{"type":"text","text":"A link to a: file:///a"},` + audio},
		{"2024-11-05", `{"content":[` + audio + `]}`, `returned audio (audio/wav)`},
	} {
		r := start(t, c.revision, nil)
		r.shop.respond = func(context.Context) ([]byte, error) { return []byte(c.result), nil }
		must(r.host.CallTool(t.Context(), &mcp.CallToolParams{Name: "shop__order_get", Arguments: json.RawMessage(`{"id":1}`)}))
		r.want(r.wire.String(), c.want)
	}
}

func TestProgressExtendsTheTimeOutUpToALimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, eras[1], nil)
		for steps, want := range map[int]string{5: "finished", 50: "still running after 10m0s"} {
			r.shop.respond = func(ctx context.Context) ([]byte, error) {
				for range steps {
					select {
					case <-time.After(45 * time.Second):
						r.shop.report(live.Progress{})
					case <-ctx.Done():
						return nil, ctx.Err()
					}
				}
				return []byte(`{"content":[{"type":"text","text":"finished"}]}`), nil
			}
			r.want(r.call("call_tool", byID("order_note", `{"id":1}`)), want)
		}
	})
}

func TestAResultPointsToNoPageThatServeCannotRead(t *testing.T) {
	r := start(t, eras[1], nil)
	r.shop.respond = func(context.Context) ([]byte, error) {
		return []byte(`{"content":[{"type":"text","text":"see ui://a"},{"type":"resource_link","name":"a","uri":"ui://shop/a"}],` +
			`"_meta":{"ui":{"resourceUri":"ui://shop/a"},"openai/outputTemplate":"ui://shop/a","trace":7}}`), nil
	}
	r.want(r.call("shop__order_get", `{"id":1}`), "see ui://a")
	if wire := r.wire.String(); strings.Contains(wire, "ui://shop") || !strings.Contains(wire, `"trace":7`) {
		t.Errorf("the host got %s", wire)
	}
}

func TestAResultIsCutOnlyIfTheRouteSetsALimit(t *testing.T) {
	long := strings.Repeat("a row of the table, ", 30_000) + "the end"
	respond := func(context.Context) ([]byte, error) {
		return []byte(`{"content":[{"type":"text","text":"` + long + `"}]}`), nil
	}
	whole := start(t, eras[1], nil)
	whole.shop.respond = respond
	whole.want(whole.call("shop__order_get", `{"id":1}`), long)

	settings := strings.Replace(shopConfig, `allow: ["*"],`, `allow: ["*"], result_tokens: 100000,`, 1)
	r := start(t, eras[1], nil, func(r *rig, o *Options) {
		r.deploy(o, must(index.OpenBytes(pack(shopTools, settings, false))), settings)
	})
	r.shop.respond = respond
	first := r.call("shop__order_get", `{"id":1}`)
	next := regexp.MustCompile(`\n\n\[Cut: this is page 1 of about 2.* read_result with (\{.*\})\.\]$`).FindStringSubmatch(first)
	if next == nil || strings.TrimSuffix(first, next[0])+r.call("read_result", next[1]) != long {
		t.Errorf("the first page ends with %s", first[len(first)-200:])
	}
}
