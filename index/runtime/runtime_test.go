package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing"
	"weak"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/testkit/mock"
)

func TestMain(m *testing.M) {
	mock.Main()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type order struct {
	ID string `json:"id" jsonschema:"The order's number."`
}

func shopFunctions() []runtime.Function {
	var functions []runtime.Function
	for _, subject := range strings.Fields("order invoice parcel ticket customer coupon review payment") {
		for _, verb := range []string{"get", "create", "delete"} {
			run := func(_ context.Context, in order) (order, error) {
				switch in.ID {
				case "missing":
					return in, runtime.ToolError("no such order")
				case "broken":
					return in, errors.New("the password is hunter2")
				}
				return in, nil
			}
			functions = append(functions, runtime.NewFunction(verb+"_"+subject, verb+" one "+subject+".", run))
		}
	}
	return functions
}

const shopConfig = `
state: state
tools: [{match: shop/get_*, effect: read}, {match: shop/create_*, effect: write}]
routes: {support: {allow: ["*"], pinned: [shop/get_order]}}
`

// A project is a directory with a bundle and a config.
type project struct{ bundle, config string }

func newProject(t testing.TB, tools []byte, settings string) project {
	dir := t.TempDir()
	p := project{filepath.Join(dir, "tools.crib"), filepath.Join(dir, "toolcrib.yaml")}
	p.build(t, tools, settings)
	return p
}

func write(t testing.TB, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func (p project) build(t testing.TB, tools []byte, settings string) {
	write(t, p.config, []byte(settings))
	server := must(manifest.FromFile(must(document.Parse("shop.json", tools))))
	server.Name = "shop"
	governed := must(config.Load(p.config)).Catalog([]*catalog.Server{server})
	write(t, p.bundle, must(bundle.Pack(must(bundle.Build(governed, bundle.Options{})))))
}

func (p project) open(t testing.TB, functions ...runtime.Function) *runtime.Runtime {
	options := runtime.Options{Config: p.config, Warn: t.Logf}
	if functions != nil {
		options.Functions = map[string][]runtime.Function{"shop": functions}
	}
	opened := must(runtime.Open(p.bundle, options))
	t.Cleanup(opened.Close)
	return opened
}

var support = runtime.SessionOptions{Caller: index.Caller{Route: "support"}}

func call(tool, arguments string) runtime.Call {
	return runtime.Call{Tool: tool, Arguments: json.RawMessage(arguments)}
}

func TestACallOfAFunction(t *testing.T) {
	functions := shopFunctions()
	p := newProject(t, must(runtime.Manifest(functions...)), shopConfig)
	functions[1].Description = "Something else."
	session := must(p.open(t, functions...).Session(support))
	approved := call("shop/delete_order", `{"id":"7"}`)
	approved.Approve = func(context.Context, *guard.Verdict) bool { return true }
	for _, c := range []struct {
		call    runtime.Call
		outcome guard.Outcome
		text    string
	}{
		{call("shop/get_order", `{"id":"7"}`), guard.OK, `{"id":"7"}`},
		{call("call_tool", `{"id":"shop/get_order","arguments":{"id":"missing"}}`), guard.ToolError, "no such order"},
		{call("shop__get_order", `{"id":"broken"}`), guard.UpstreamError, "You may try again"},
		{call("shop/get_order", `{}`), guard.InvalidArguments, "missing property"},
		{call("shop/create_order", `{"id":"7"}`), guard.Drift, "build the bundle again"},
		{call("shop/delete_order", `{"id":"7"}`), guard.CannotAsk, "nobody to ask"},
		{approved, guard.OK, `{"id":"7"}`},
	} {
		result := session.Call(t.Context(), c.call)
		isAsWanted := result.Outcome == c.outcome && result.IsError == (c.outcome != guard.OK)
		if text := result.Text(); !isAsWanted || !strings.Contains(text, c.text) || strings.Contains(text, "hunter2") {
			t.Errorf("%s%s gave %s: %s", c.call.Tool, c.call.Arguments, result.Outcome, text)
		}
	}
	write(t, p.config, []byte(strings.Replace(shopConfig, "effect: read", "effect: write", 1)))
	if result := session.Call(t.Context(), call("shop/get_order", `{"id":"7"}`)); result.Outcome != guard.StaleBundle {
		t.Errorf("under a stricter config, a call gave %s", result.Outcome)
	}
}

func withServer(t testing.TB) project {
	server := &mock.Server{Pages: []string{mock.Tool("get_order")}}
	settings := fmt.Sprintf("servers: {shop: {command: %s}}\n", must(json.Marshal(server.Command())))
	settings += strings.Replace(shopConfig, ", {match: shop/create_*, effect: write}", "", 1)
	return newProject(t, []byte("["+server.Pages[0]+"]"), settings)
}

func TestOnlyARuntimeWithTheConfigStartsAServer(t *testing.T) {
	p := withServer(t)
	opened := p.open(t)
	session := must(opened.Session(support))
	if result := session.Call(t.Context(), call("shop/get_order", `{"id":1}`)); string(result.Structured) != `{"id":1}` {
		t.Errorf("got %s", result.Raw)
	}
	opened.Close()
	alone := must(must(runtime.Open(p.bundle, runtime.Options{})).Session(support))
	for want, s := range map[string]*runtime.Session{"has been closed": session, "no config": alone} {
		if text := s.Call(t.Context(), call("shop/get_order", `{}`)).Text(); !strings.Contains(text, want) {
			t.Errorf("got %s", text)
		}
	}
}

func BenchmarkCall(b *testing.B) {
	session := must(withServer(b).open(b).Session(support))
	for b.Loop() {
		if result := session.Call(b.Context(), call("shop/get_order", `{"id":1}`)); result.IsError {
			b.Fatal(result.Text())
		}
	}
}

func TestAFullSessionStillFindsTheBestMatchAndKeepsItsList(t *testing.T) {
	functions := shopFunctions()
	opened := newProject(t, must(runtime.Manifest(functions...)), shopConfig).open(t, functions...)
	for _, style := range []runtime.Style{runtime.Fixed, runtime.Deferred, runtime.Appended} {
		options := support
		options.ActiveTokens, options.Request = 200, "get an invoice"
		var first []byte
		for _, function := range functions {
			session := must(opened.Session(options))
			toolbox := must(session.Toolbox(runtime.ToolboxOptions{Style: style}))
			reply := must(toolbox.Call(t.Context(), call("search_tools", `{"query":"`+function.Name+`"}`)))
			isLoaded := strings.Contains(reply.Text, `"tools":[{"id":"shop/`+function.Name) && strings.Contains(reply.Text, "inputSchema")
			if style != runtime.Fixed {
				isLoaded = reply.Tools[0].ID == "shop/"+function.Name
			}
			status := must(session.Status())
			if !isLoaded || status.Tokens > 200 || status.Active[0] != "shop/get_order" {
				t.Fatalf("%s, %s: %+v with %+v", style, function.Name, reply, status)
			}
			listed := must(json.Marshal(must(toolbox.Tools())))
			if first == nil {
				first = listed
			} else if string(listed) != string(first) {
				t.Fatalf("%s: the list changed to %s", style, listed)
			}
			options.State = &status.State
		}
	}
}

func TestARefusalNamesOnlyToolsThatTheModelHas(t *testing.T) {
	functions := shopFunctions()
	opened := newProject(t, must(runtime.Manifest(functions...)), shopConfig).open(t, functions...)
	for _, style := range []runtime.Style{runtime.Fixed, runtime.Plain, runtime.Deferred, runtime.Appended, runtime.Eager} {
		toolbox := must(must(opened.Session(support)).Toolbox(runtime.ToolboxOptions{Style: style}))
		said := must(toolbox.Call(t.Context(), call("shop/create_parcel", `{}`))).Text +
			must(toolbox.Call(t.Context(), call("shop/fly", `{}`))).Text
		has := map[string]bool{}
		for _, tool := range must(toolbox.Tools()) {
			has[tool.Name] = true
		}
		for _, name := range []string{"search_tools", "load_tools", "call_tool"} {
			if strings.Contains(said, name) && !has[name] {
				t.Errorf("%s: %s", style, said)
			}
		}
		if strings.Contains(said, "The order's number") != (style == runtime.Fixed) {
			t.Errorf("%s: %s", style, said)
		}
	}
}

func TestAnIdleSessionKeepsNoReplacedBundle(t *testing.T) {
	tools := must(runtime.Manifest(shopFunctions()...))
	p := newProject(t, tools, shopConfig)
	opened := p.open(t)
	idle := must(opened.Session(support))
	must(must(idle.Toolbox(runtime.ToolboxOptions{Style: runtime.Deferred})).Tools())
	must(idle.Search("get a parcel", index.SearchOptions{}))
	old := weak.Make(opened.Bundle())
	p.build(t, tools, shopConfig+"roles: {clerk: [a]}")
	opened.Bundle()
	// A pool lets go of what it holds at the second collection.
	for range 3 {
		goruntime.GC()
	}
	if old.Value() != nil {
		t.Error("the replaced bundle is still in memory")
	}
	if active := must(idle.Status()).Active; len(active) < 2 {
		t.Errorf("the session is left with %q", active)
	}
}

func TestAStateThatIsNoFolderAndNoAddressIsRefused(t *testing.T) {
	p := newProject(t, must(runtime.Manifest(shopFunctions()...)), shopConfig)
	for _, state := range []string{"localhost:6379", "reddis://:hunter2@localhost", "${NO_SUCH_VARIABLE}", "${NO_SUCH_VARIABLE:-}"} {
		write(t, p.config, fmt.Appendf(nil, "state: %q", state))
		if _, err := runtime.Open(p.bundle, runtime.Options{Config: p.config}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", state, err)
		}
	}
}

func FuzzPagesAddUpToTheResult(f *testing.F) {
	functions := shopFunctions()
	session := must(newProject(f, must(runtime.Manifest(functions...)), shopConfig).open(f, functions...).Session(support))
	f.Add("订单 😀 row\n", 300, 3, 150)
	f.Add("a", 5000, 0, 1)
	f.Fuzz(func(t *testing.T, piece string, repeats, images, limit int) {
		text := strings.Repeat(strings.ToValidUTF8(piece[:min(len(piece), 50)], ""), min(max(repeats, 0), 500))
		result := &runtime.Result{Content: []runtime.Content{{Type: "text", Text: text}}}
		images = min(max(images, 0), 5)
		for range images {
			result.Content = append(result.Content, runtime.Content{Type: "image", Data: "AAAA", MIMEType: "image/png"})
		}
		read := ""
		reply := session.Limit(result, max(limit, 1))
		for ; reply.IsCut; reply = session.ReadResult([]byte(reply.Text[strings.LastIndex(reply.Text, "{") : len(reply.Text)-len(".]")])) {
			read += reply.Text[:strings.LastIndex(reply.Text, "\n\n[Cut")]
			images -= len(reply.Images)
		}
		if read+reply.Text != text || images != len(reply.Images) {
			t.Errorf("the pages give %q", read+reply.Text)
		}
	})
}
