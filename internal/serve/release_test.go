package serve

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/index"
)

func TestAReleaseIsTakenUpBetweenCalls(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("tools.crib", pack(shopTools, shopConfig, false))
	write("toolcrib.yaml", []byte(shopConfig))
	changed := make(chan struct{}, 10)
	host := &mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed <- struct{}{} }}
	r := start(t, eras[0], host, func(_ *rig, o *Options) {
		o.path, o.Config = filepath.Join(dir, "tools.crib"), filepath.Join(dir, "toolcrib.yaml")
	})
	listed := func() string { return string(must(json.Marshal(must(r.host.ListTools(t.Context(), nil)).Tools))) }
	get := func(want string) {
		t.Helper()
		r.want(r.call("call_read_tool", byID("order_get", `{"id":1}`)), want)
	}
	get("done")

	revoked := strings.Replace(shopConfig, `allow: ["*"],`, `allow: ["*"], deny: [shop/order_get],`, 1)
	write("tools.crib", pack(shopTools, revoked, false))
	get("There is no tool")
	if strings.Contains(listed()+r.call("search_tools", `{"query":"order_get"}`), "order_get") {
		t.Error("the revoked tool is still offered")
	}
	select {
	case <-changed:
	case <-time.After(time.Minute):
		t.Error("the host was not told of its new list")
	}

	// A bundle that is looser than the config would have been refused at the start.
	write("toolcrib.yaml", []byte(revoked))
	write("tools.crib", pack(shopTools, shopConfig, false))
	get("the rules for it have changed")
	write("toolcrib.yaml", []byte("routes: ["))
	get("the rules for it have changed")
	write("toolcrib.yaml", []byte(shopConfig))
	get("done")

	write("tools.crib", pack(shopTools, "routes: {sales: {allow: ['*']}}", false))
	get("route or role has been withdrawn")
	r.want(r.call("search_tools", `{"query":"order"}`), "route or role has been withdrawn")
	if strings.Contains(listed(), "shop__") {
		t.Error("pinned tools outlived their route")
	}
	r.wantUpstream(`order_get{"id":1}`, `order_get{"id":1}`)
}

func TestTheConfigSaysWhatGoesUpstream(t *testing.T) {
	for forward, want := range map[string]string{
		"":                           `{"traceparent":"00-1"}`,
		"forward: []":                `{}`,
		"forward: [caller, baggage]": `{"baggage":"a=b","toolcrib/caller":{"route":"support","user":"ann"}}`,
	} {
		r := start(t, eras[1], nil, func(r *rig, o *Options) {
			r.deploy(o, shopBundle(), shopConfig+fmt.Sprintf("servers: {shop: {%s}}", forward))
		})
		meta := mcp.Meta{"traceparent": "00-1", "baggage": "a=b", "toolcrib/caller": "root"}
		must(r.host.CallTool(t.Context(), &mcp.CallToolParams{Meta: meta, Name: "shop__order_get", Arguments: json.RawMessage(`{"id":1}`)}))
		if got := string(must(json.Marshal(r.shop.meta))); got != want {
			t.Errorf("with %q the upstream got %s", forward, got)
		}
	}
}

func TestProgressComesBeforeTheResult(t *testing.T) {
	inEachEra(t, func(t *testing.T, era string) {
		r := start(t, era, nil)
		call := &mcp.CallToolParams{Meta: mcp.Meta{"progressToken": 7}, Name: "shop__order_get", Arguments: json.RawMessage(`{"id":1}`)}
		must(r.host.CallTool(t.Context(), call))
		before, _, _ := strings.Cut(r.wire.String(), `"text":"done"`)
		r.want(before, `"progressToken":7,"message":"half way","progress":1,"total":2`)
	})
}

func TestHistoryReordersCloseMatches(t *testing.T) {
	for _, favourite := range []string{"shop/a_get", "shop/b_get"} {
		r := start(t, eras[1], nil, func(r *rig, o *Options) {
			const tools, routes = `tools: [{name: a_get, description: Weigh it.}, {name: b_get, description: Weigh it.}]`, `routes: {support: {allow: ["*"]}}`
			r.deploy(o, must(index.OpenBytes(pack(tools, routes, false))), routes)
			o.History = map[string]index.Usage{"shop/a_get": {Calls: 50, Failures: 50}, "shop/b_get": {Calls: 50, Failures: 50}}
			o.History[favourite] = index.Usage{Calls: 50}
		})
		r.want(r.call("search_tools", `{"query":"weigh","limit":1}`), favourite)
	}
}
