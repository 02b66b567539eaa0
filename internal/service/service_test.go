package service

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const shopTools = `[
	{"name": "order_get", "description": "Get an order.", "annotations": {"readOnlyHint": true}, "inputSchema": {"type": "object"}},
	{"name": "order_cancel", "description": "Cancel an order.", "inputSchema": {"type": "object"}},
	{"name": "order_either", "description": "Cancel an order or two.", "inputSchema": {"type": "object", "anyOf": [{}]}}]`

// A parent sends one request at a time.
type parent struct {
	*testing.T
	dir      string
	requests io.Writer
	answers  *bufio.Scanner
}

func start(t *testing.T) *parent {
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	done := make(chan error)
	go func() { done <- Run(context.Background(), in, out, "test") }()
	t.Cleanup(func() {
		if requests.Close(); <-done != nil {
			t.Error("the service failed")
		}
	})
	p := &parent{t, t.TempDir(), requests, bufio.NewScanner(answers)}
	if p.answers.Scan(); p.answers.Text() != `{"version":"test","protocol":2}` {
		t.Fatalf("it began with %s", p.answers.Text())
	}
	return p
}

// ask returns the answer, which must hold each of the wanted parts, and none of those that start with "!".
func (p *parent) ask(method, params string, wanted ...string) string {
	p.Helper()
	fmt.Fprintf(p.requests, `{"id":1,"method":%q,"params":{%s}}`+"\n", method, params)
	for p.answers.Scan() && !strings.HasPrefix(p.answers.Text(), `{"id"`) {
		p.Log(p.answers.Text())
	}
	for _, part := range wanted {
		if text, unwanted := strings.CutPrefix(part, "!"); strings.Contains(p.answers.Text(), text) == unwanted {
			p.Errorf("%s: want %s in %s", method, part, p.answers.Text())
		}
	}
	return p.answers.Text()
}

// make returns the handle in the answer, as the start of the next request's parameters.
func (p *parent) make(method, params string, wanted ...string) string {
	p.Helper()
	var answer struct{ Result on }
	if text := p.ask(method, params, wanted...); json.Unmarshal([]byte(text), &answer, json.MatchCaseInsensitiveNames(true)) != nil || answer.Result.Handle == 0 {
		p.Fatalf("%s: %s", method, text)
	}
	return fmt.Sprintf(`"handle":%d`, answer.Result.Handle)
}

func (p *parent) build(config string) (path string) {
	p.Helper()
	if err := os.WriteFile(filepath.Join(p.dir, "toolcrib.yaml"), []byte(config), 0o666); err != nil {
		p.Fatal(err)
	}
	p.ask("build", fmt.Sprintf(`"dir":%q,"output":"tools.crib","servers":[{"name":"shop","text":%q}]`, p.dir, shopTools), `"tools":3`)
	return filepath.Join(p.dir, "tools.crib")
}

func TestEachStyleLoadsInItsOwnWay(t *testing.T) {
	p := start(t)
	crib := p.make("open", fmt.Sprintf(`"path":%q`, p.build("{}")))
	const search, cancel = `,"tool":"search_tools","arguments":"{\"query\":\"cancel\"}"`, `"name":"shop__order_cancel"`
	for style, want := range map[string]struct{ listed, found []string }{
		"plain":    {[]string{`"name":"load_tools"`, "!call_tool"}, []string{`"tools":[]`}},
		"fixed":    {[]string{"call_tool", "!" + cancel}, []string{`"tools":[]`}},
		"deferred": {[]string{"!load_tools", cancel, "!order_either"}, []string{cancel, "!shop__order_either\",\"desc"}},
		"appended": {[]string{"!load_tools", "!" + cancel}, []string{cancel}},
	} {
		session := p.make("session", crib+`,"request":"get an order"`) + fmt.Sprintf(`,"toolbox":{"style":%q}`, style)
		before := p.ask("tools", session, append(want.listed, "shop__order_get")...)
		p.ask("call", session+search, want.found...)
		if after := p.ask("tools", session); after != before && style != "plain" {
			t.Errorf("%s: the list changed to %s", style, after)
		}
	}
}

func TestOnlyACheckAllows(t *testing.T) {
	p := start(t)
	session := p.make("session", p.make("open", fmt.Sprintf(`"path":%q`, p.build("{}"))))
	p.ask("wouldAsk", session+`,"tool":"shop__order_cancel"`, `"result":true`)
	p.ask("check", session+`,"tool":"call_tool","arguments":"{\"id\":\"shop/order_get\",\"limit\":1}"`, `"decision":"deny"`)
	asked := p.make("check", session+`,"tool":"call_tool","arguments":"{\"id\":\"shop/order_cancel\"}"`, `"decision":"ask"`, `"arguments":""`)
	p.ask("finish", asked+`,"outcome":"ok"`, "has not been allowed")
	allowed := p.make("answer", asked+`,"approved":true`, `"decision":"allow"`)
	p.ask("answer", allowed+`,"approved":true`, "only a verdict of ask")
	p.ask("close", session)
	p.ask("check", session+`,"tool":"shop/order_get"`, `"code":"closed"`)
	p.ask("finish", allowed+`,"outcome":"ok"`, "!error")
}

func TestASessionFollowsItsBundle(t *testing.T) {
	p := start(t)
	log := filepath.Join(p.dir, "audit.jsonl")
	session := p.make("session", p.make("open", fmt.Sprintf(`"path":%q,"audit":%q`, p.build("{}"), log)))
	p.ask("load", session+`,"tool":"shop/order_get"`, "!error")
	p.ask("load", session+`,"tool":"shop/order_cancel"`, "!error")
	p.build("tools: [{match: shop/order_cancel, scopes: [admin]}]")
	p.ask("check", session+`,"tool":"shop/order_cancel"`, `"outcome":"unknown_tool"`)
	p.ask("status", session, `"active":["shop/order_get"]`)
	p.ask("tools", session+`,"toolbox":{"style":"plain"}`, "shop__order_get", "!order_cancel")
	p.ask("tools", session+`,"toolbox":{"style":"deferred"}`, "This tool is not available", "!Cancel an order")
	p.ask("tools", session+`,"toolbox":{"style":"eager"}`, "shop__order_get", "!search_tools", `!"deferred":true`)
	p.ask("report", session+`,"succeeded":true,"tokens":9`, "!error")
	if text, _ := os.ReadFile(log); !strings.Contains(string(text), `"task":{"succeeded":true,"tokens":9,"eager":true}`) {
		t.Errorf("the log holds %s", text)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	broken := func(*service, context.Context, jsontext.Value) (any, error) { panic("oops") }
	if got := new(service).respond(t.Context(), broken, request{ID: 7}); got.ID != 7 || got.Error == nil || got.Result != nil {
		t.Errorf("got %+v", got)
	}
}
