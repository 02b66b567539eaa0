package runtime_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/runtime"
)

const apiKey = "k-93fe1b07c2d84a55"

var acme = index.Caller{Tenant: "acme"}

// shopAPI takes the address of a second host.
const shopAPI = `{"openapi": "3.1.0", "info": {"title": "Shop", "version": "1"}, "paths": {
"/orders/{id}": {
  "parameters": [{"name": "id", "in": "path", "required": true, "schema": {"type": "string"}}],
  "get": {"operationId": "get_order", "parameters": [{"name": "X-Note", "in": "header", "schema": {"type": "string"}}]},
  "put": {"operationId": "update_order", "parameters": [{"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}]}},
"/orders": {
  "get": {"operationId": "list_orders", "parameters": [{"name": "filter[shop]", "in": "query", "schema": {"type": "string"}}]},
  "post": {"operationId": "create_order", "parameters": [{"name": "account", "in": "query", "schema": {"type": "string"}}],
    "requestBody": {"content": {"application/json": {"schema": {"type": "object", "required": ["sku"],
      "additionalProperties": false, "properties": {"sku": {"type": "string"}, "note": {"type": "string"}}}}}}}},
"/files": {"get": {"operationId": "list_files", "servers": [{"url": "%s"}]}}}}`

const restConfig = `
state: state
servers:
  shop:
    manifest: shop.json
    base_url: %s/v1
    headers: {X-Api-Key: "${SHOP_KEY}"}
    %s
tools:
  - {match: shop/update_order, effect: write, idempotency_key: Idempotency-Key}
  - {match: shop/create_order, effect: write, bind: {account: tenant}}
  - {match: shop/list_orders, bind: {"filter[shop]": tenant}}
`

// An api is a loopback server that keeps a line for each request.
type api struct {
	*httptest.Server
	mu       sync.Mutex
	requests []string
}

func startAPI(t *testing.T, answer http.HandlerFunc) *api {
	a := &api{}
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		parts := []string{r.Method, r.RequestURI, string(must(io.ReadAll(r.Body))), r.Header.Get("Idempotency-Key")}
		a.mu.Lock()
		a.requests = append(a.requests, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
		a.mu.Unlock()
		if r.Header.Get("X-Api-Key") != apiKey {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		answer(w, r)
	}))
	t.Cleanup(a.Close)
	return a
}

func (a *api) take() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	taken := a.requests
	a.requests = nil
	return taken
}

func openShop(t *testing.T, shop, other *api, more string) (project, *runtime.Session) {
	p := newProject(t, fmt.Appendf(nil, shopAPI, other.URL), fmt.Sprintf(restConfig, shop.URL, more))
	lookup := func(name string) (string, bool) { return apiKey, name == "SHOP_KEY" }
	options := runtime.Options{Config: p.config, LookupEnv: lookup, Timeout: 2 * time.Second}
	opened := must(runtime.Open(p.bundle, options))
	t.Cleanup(opened.Close)
	return p, must(opened.Session(runtime.SessionOptions{Caller: acme}))
}

func TestCallsOfAnAPI(t *testing.T) {
	other := startAPI(t, func(http.ResponseWriter, *http.Request) {})
	shop := startAPI(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch r.URL.Path {
		case "/v1/orders/missing":
			w.WriteHeader(http.StatusNotFound)
			fmt.Fprintf(w, `{"error": "no such order for the key %s"}`, apiKey)
		case "/v1/orders/photo":
			w.Header().Set("Content-Type", "image/png")
			fmt.Fprint(w, "\x89PNG")
		case "/v1/orders/moved":
			http.Redirect(w, r, "/v1/orders/7", http.StatusFound)
		case "/v1/orders/abroad":
			http.Redirect(w, r, other.URL+"/orders/7", http.StatusFound)
		default:
			fmt.Fprint(w, `{"id": 7}`)
		}
	})
	_, session := openShop(t, shop, other, "")
	for _, c := range []struct {
		tool, arguments string
		outcome         guard.Outcome
		result, sent    string
	}{
		{"get_order", `{"id":"7"}`, guard.OK, `"structuredContent":{"id":7}`, "GET /v1/orders/7"},
		{"get_order", `{"id":"a/b?c#d"}`, guard.OK, "7", "GET /v1/orders/a%2Fb%3Fc%23d"},
		{"get_order", `{"id":".."}`, guard.InvalidArguments, "was not called", ""},
		{"get_order", `{"id":"7","X-Note":"a\r\nX-Admin: 1"}`, guard.InvalidArguments, "was not called", ""},
		{"get_order", `{"id":"7","colour":"red"}`, guard.InvalidArguments, "colour", ""},
		{"get_order", `{"id":"missing"}`, guard.ToolError, "404 Not Found: {", "GET /v1/orders/missing"},
		{"get_order", `{"id":"photo"}`, guard.OK, `"type":"image","data":"iVBORw=="`, "GET /v1/orders/photo"},
		{"get_order", `{"id":"moved"}`, guard.OK, `{"id":7}`, "GET /v1/orders/moved; GET /v1/orders/7"},
		{"get_order", `{"id":"abroad"}`, guard.ToolError, "was not followed", "GET /v1/orders/abroad"},
		{"list_orders", `{}`, guard.OK, "7", "GET /v1/orders?filter%5Bshop%5D=acme"},
		{"create_order", `{"sku":"A1"}`, guard.OK, "7", `POST /v1/orders?account=acme {"sku":"A1"}`},
		{"create_order", `{}`, guard.OK, "7", `POST /v1/orders?account=acme`},
		{"create_order", `{"note":"soon"}`, guard.InvalidArguments, "sku", ""},
		{"list_files", `{}`, guard.UpstreamRefused, "other_urls: {", ""},
	} {
		result := session.Call(t.Context(), call("shop/"+c.tool, c.arguments))
		raw := string(result.Raw)
		sent := strings.Join(shop.take(), "; ")
		if result.Outcome != c.outcome || !strings.Contains(raw, c.result) || strings.Contains(raw, apiKey) {
			t.Errorf("%s%s gave %s: %s", c.tool, c.arguments, result.Outcome, raw)
		}
		if sent != c.sent {
			t.Errorf("%s%s sent %q, want %q", c.tool, c.arguments, sent, c.sent)
		}
	}
	if sent := other.take(); sent != nil {
		t.Errorf("a host that the config does not name got %q", sent)
	}

	_, session = openShop(t, shop, other, fmt.Sprintf("other_urls: {%[1]q: %[1]q}", other.URL))
	if result := session.Call(t.Context(), call("shop/list_files", `{}`)); result.Text() != "HTTP 200 OK" {
		t.Errorf("with other_urls, got %s", result.Raw)
	}
}

func TestOnlyAReadIsSentAgain(t *testing.T) {
	shop := startAPI(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	_, session := openShop(t, shop, shop, "")
	session.Call(t.Context(), call("shop/get_order", `{"id":"7"}`))
	if sent := shop.take(); len(sent) < 2 {
		t.Errorf("a read sent %q", sent)
	}
	for range 2 {
		result := session.Call(t.Context(), call("shop/update_order", `{"id":"7"}`))
		if !result.IsError {
			t.Errorf("got %s", result.Raw)
		}
	}
	// The caller's own second attempt has the key of the first, since that one may have been made.
	sent := shop.take()
	if len(sent) != 2 || sent[0] != sent[1] || sent[0] == "PUT /v1/orders/7" {
		t.Errorf("two writes sent %q", sent)
	}
}

func TestABoundParameterOfAnOperationIsNotShown(t *testing.T) {
	shop := startAPI(t, func(http.ResponseWriter, *http.Request) {})
	p, _ := openShop(t, shop, shop, "")
	surface := must(must(index.Open(p.bundle)).Surface(acme))
	shown := must(surface.Load("shop/create_order"))
	if strings.Contains(string(shown.InputSchema), "account") {
		t.Errorf("got %s", shown.InputSchema)
	}
}
