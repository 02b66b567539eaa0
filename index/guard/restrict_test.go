package guard_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/internal/bundle/export"
)

const refundTools = `
tools:
  - name: refund
    description: Pay money back.
    annotations: {destructiveHint: false}
    inputSchema:
      type: object
      allOf: [{$ref: "#/$defs/who"}]
      properties:
        shop_id: {type: string, pattern: "^[a-z]+$", description: The outlet.}
        order: {$ref: "#/properties/shop_id"}
        amount: {type: number}
        override: {$ref: "#/$defs/override"}
        request_id: {type: string, maxLength: 32}
      required: [shop_id, amount, request_id]
      examples: [{shop_id: a, amount: 1}]
      $defs:
        who: {properties: {by: {type: integer}}, required: [by]}
        override: {type: boolean, description: Skips the ceiling.}
`

const (
	bound      = "tools: [{match: shop/refund, bind: {shop_id: tenant, by: user}, idempotency_key: request_id}"
	restricted = bound + `, {match: shop/refund, arguments: [order, amount, override]}, {match: "*", arguments: [order, amount]}]`
)

var ann = index.Caller{Tenant: "acme", User: "17"}

func TestTheModelSeesOnlyWhatItMayGive(t *testing.T) {
	b := newGuard(refundTools, restricted, guard.Options{}).Bundle()
	surface := must(b.Surface(ann))
	definition := must(surface.Load("shop/refund"))
	shown := fmt.Sprintf("%s %s %s %s", definition.JSON, definition.Tool().InputSchema, definition.Parameters,
		must(json.Marshal(must(export.Surface(surface, export.OpenAI)).Tools)))
	for _, hidden := range []string{"shop_id", `"by"`, "override", "ceiling", "request_id"} {
		if strings.Contains(shown, hidden) || !strings.Contains(string(definition.Whole), hidden) {
			t.Errorf("%s is in %s", hidden, shown)
		}
	}
	if !strings.Contains(shown, `"pattern"`) || definition.Parameters != "amount: number, order?: string" {
		t.Errorf("what a visible parameter refers to was lost: %s", shown)
	}
	if found := must(surface.Search("ceiling", index.SearchOptions{})); len(found.Results) > 0 {
		t.Error("a hidden parameter's text can be searched")
	}
	if _, err := b.Authorize(ann, "shop/refund"); !errors.Is(err, index.ErrNeedsGuard) {
		t.Errorf("a runtime without the guard gets %v", err)
	}
}

func TestBoundArgumentsComeFromTheCallerAlone(t *testing.T) {
	g := newGuard(refundTools, bound+"]", guard.Options{})
	session := must(g.Session(ann))
	sent := want(t, session.Check(t.Context(), call("refund", `{"amount":1,"other":2}`)), guard.Allow).Arguments
	if !strings.HasPrefix(string(sent), `{"amount":1,"other":2,"by":17,"shop_id":"acme","request_id":"`) {
		t.Errorf("sent %s", sent)
	}
	for _, key := range []string{
		`shop_id`, `shop\u005fid`, `SHOP_ID`, `shopId`, `shop-id`, ` shop_id `, `ſhop_id`, `ｓhop_id`, `shop_ıd`, `shop\u200b_id`, `shop_id[]`,
		`shop_id__in`, `shop_id[0]`, `shop_id.$ne`, `shop_id\u0000x`, `By`, `requestId`, `shop_id":"acme","shop_id`,
	} {
		want(t, session.Check(t.Context(), call("refund", `{"amount":1,"`+key+`":"rival"}`)), guard.InvalidArguments)
	}
	for caller, outcome := range map[*index.Caller]guard.Outcome{
		{Tenant: "acme"}: guard.UnknownTool, {User: "17"}: guard.UnknownTool, {Tenant: "acme", User: " "}: guard.UnknownTool,
		{Tenant: "acme", User: "017"}: guard.BrokenSchema, {Tenant: "ACME", User: "17"}: guard.BrokenSchema,
	} {
		want(t, must(g.Session(*caller)).Check(t.Context(), call("refund", `{"amount":1}`)), outcome)
	}
}

func TestArgumentsIsAnAllowList(t *testing.T) {
	session := must(newGuard(refundTools, restricted, guard.Options{}).Session(ann))
	want(t, session.Check(t.Context(), call("refund", `{"amount":1,"order":"a"}`)), guard.Allow)
	for _, other := range []string{`"override":true`, `"override":null`, `"Amount":9`, `"other":1`} {
		want(t, session.Check(t.Context(), call("refund", `{"amount":1,`+other+`}`)), guard.InvalidArguments)
	}
}

func TestBuildingRefusesARestrictionThatCannotHold(t *testing.T) {
	for entries, wanted := range map[string]string{
		`bind: {shopid: tenant}`:                                 `did you mean "shop_id"`,
		`bind: {shop_id: route}`:                                 "route",
		`bind: {shop_id: }`:                                      "blank value",
		`arguments: `:                                            "blank value",
		`bind: {override: user}`:                                 "its type is boolean",
		`idempotency_key: amount`:                                "its type is number",
		`idempotency_key: key`:                                   `"key"`,
		`idempotency_key: shop_id, bind: {shop_id: user}`:        "both bound",
		`arguments: [shop_id, amount, request_id]`:               `"by" can no longer be given`,
		`arguments: [amount]}, {match: "*", arguments: [amuont]`: `"amuont"`,
	} {
		if _, err := tryBuild(refundTools, "tools: [{match: shop/refund, "+entries+"}]"); !strings.Contains(fmt.Sprint(err), wanted) {
			t.Errorf("%s: %v", entries, err)
		}
	}
}

func TestBindingOnePlaceOfAClashDoesNotLeaveTheOtherToTheModel(t *testing.T) {
	const tools = "tools: [{name: put, inputSchema: {properties: {user_id: {}, user_id__path: {}}, required: [user_id__path]}}]"
	if _, err := tryBuild(tools, "tools: [{match: shop/put, bind: {user_id: user}}]"); !strings.Contains(fmt.Sprint(err), "bind it too") {
		t.Errorf("building gives %v", err)
	}
	session := must(newGuard(tools, "tools: [{match: shop/put, effect: write, bind: {user_id: user, user_id__path: user}}]", guard.Options{}).Session(ann))
	if sent := want(t, session.Check(t.Context(), call("put", `{}`)), guard.Allow).Arguments; string(sent) != `{"user_id":"17","user_id__path":"17"}` {
		t.Errorf("sent %s", sent)
	}
}

func TestOnlyARestrictedBundleIsOfFormat2(t *testing.T) {
	for settings, format := range map[string]int{
		"{}": 1, "drift: compatible\ntools: [{match: '*', parallel: true, scopes: [a]}]": 1, "approver: {url: 'http://localhost'}": 2,
		"tools: [{match: '*', bind: {by: user}}]": 2, "tools: [{match: '*', idempotency_key: request_id}]": 2,
		"tools: [{match: '*', arguments: [shop_id, amount, request_id, by]}]": 2,
	} {
		if got := newGuard(refundTools, settings, guard.Options{}).Bundle().FormatVersion(); got != format {
			t.Errorf("%s: format %d", settings, got)
		}
	}
}

func TestAKeyOutlivesOnlyAnUnknownOutcome(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "audit.jsonl")
		t.Setenv("XDG_STATE_HOME", t.TempDir())
		restart := func() *guard.Guard {
			// The keys must not depend on the log, which may have been rotated.
			_ = os.Remove(path)
			return newGuard(refundTools, restricted, guard.Options{Log: must(guard.OpenLog(path, false))})
		}
		g := restart()
		send := func(caller index.Caller, arguments string, outcome guard.Outcome) string {
			verdict := want(t, must(g.Session(caller)).Check(t.Context(), call("refund", arguments)), guard.Allow)
			if outcome != "" {
				verdict.Finish(outcome)
			}
			_, key, _ := strings.Cut(string(verdict.Arguments), `"request_id"`)
			return key
		}
		for _, isRestarted := range []bool{false, true} {
			for outcomes, isSame := range map[string]bool{
				"ok": false, "tool_error": false, "upstream_refused": false, "timed_out": true, "cancelled": true, "upstream_error": true, "": true,
				"timed_out upstream_refused": true, "timed_out ok": false,
			} {
				var key string
				for outcome := range strings.SplitSeq(outcomes, " ") {
					key = send(ann, `{"amount":1,"order":"a"}`, guard.Outcome(outcome))
				}
				if isRestarted {
					g = restart()
				}
				other := index.Caller{Tenant: "acme", User: "18"}
				if send(other, `{"amount":1,"order":"a"}`, "ok") == key || send(ann, `{"amount":2,"order":"a"}`, "ok") == key {
					t.Error("another call got the key")
				}
				if again := send(ann, `{"order":"a","amount":1.0}`, "ok"); (again == key) != isSame {
					t.Errorf("after %q, restarted %t: %s and then %s", outcomes, isRestarted, key, again)
				}
			}
		}
		key := send(ann, `{"amount":1}`, guard.TimedOut)
		send(ann, `{"amount":1}`, guard.TimedOut)
		time.Sleep(guard.KeyLifetime + time.Second)
		if send(ann, `{"amount":1}`, "ok") == key {
			t.Error("a key was kept for ever")
		}
		if log := string(must(os.ReadFile(path))); !strings.Contains(log, `"repeat":true`) {
			t.Errorf("the log shows no repeat: %s", log)
		}
	})
}

func TestAnApproverStandsInForAPersonAndForNoOtherCheck(t *testing.T) {
	const tools = shopTools + "  - {name: order_sign, _meta: {anthropic/requiresUserInteraction: true}}\n"
	for _, c := range []struct {
		all                   bool
		tool, arguments, says string
		want                  string
	}{
		{false, "order_cancel", `{"id":1}`, "allow", "allow"}, {false, "order_cancel", `{"id":1}`, "ask", "ask"},
		{false, "order_cancel", `{"id":1}`, "deny", "denied"}, {false, "order_cancel", `{"id":1}`, "", "denied"},
		{false, "order_cancel", `{"id":1}`, "error", "approver_failed"}, {false, "order_cancel", `{"id":1}`, "absent", "approver_failed"},
		{false, "order_cancel", `{}`, "allow", "invalid_arguments"}, {false, "order_gone", `{}`, "allow", "unknown_tool"},
		{false, "order_cancel", `{"id":1,"ID":2}`, "allow", "invalid_arguments"}, {false, "order_cancel", `{"id":1,"note":2}`, "allow", "allow"},
		{false, "order_sign", `{}`, "allow", "ask"}, {false, "order_get", `{"id":1}`, "deny", "allow"}, {false, "order_get", `{"id":1}`, "absent", "allow"},
		{true, "order_get", `{"id":1}`, "deny", "denied"}, {true, "order_get", `{"id":1}`, "ask", "ask"}, {true, "order_get", `{"id":1}`, "absent", "approver_failed"},
	} {
		g := newGuard(tools, fmt.Sprintf("approver: {url: 'http://localhost', all: %t}", c.all), guard.Options{})
		if c.says != "absent" {
			g.SetApprover(&guard.Approver{Decide: func(context.Context, guard.Request) (guard.Ruling, error) {
				if c.says == "error" {
					return guard.Ruling{Decision: guard.Allow}, errors.New("it is down")
				}
				return guard.Ruling{Decision: guard.Decision(c.says), Reason: "rule 7"}, nil
			}})
		}
		verdict := want(t, must(g.Session(index.Caller{})).Check(t.Context(), call(c.tool, c.arguments)), guard.Outcome(c.want))
		if (c.want == "ask" || c.want == "denied") && !strings.Contains(verdict.Reason, "rule 7") {
			t.Errorf("%+v: the reason is %s", c, verdict.Reason)
		}
		if c.says == "ask" {
			c.says = "deny"
			want(t, verdict.Answer(t.Context(), true), guard.Denied)
		}
	}
}

func TestASlipInTheCallerIsPointedOut(t *testing.T) {
	var warnings string
	warn := func(format string, args ...any) { warnings += fmt.Sprintf(format, args...) + "\n" }
	g := newGuard(shopTools, "tools: [{match: '*', scopes: [orders:read], tenants: [acme]}]", guard.Options{Warn: warn})
	for _, caller := range []index.Caller{{Tenant: "acme", Scopes: []string{"orders:read"}}, {Tenant: "acne", Scopes: []string{"order:read"}}} {
		must(g.Session(caller))
		must(g.Session(caller))
	}
	if strings.Count(warnings, "\n") != 2 || !strings.Contains(warnings, `did you mean "acme"`) || !strings.Contains(warnings, `scope "order:read"`) {
		t.Errorf("warned: %s", warnings)
	}
}

func FuzzWhatIsSentObeysTheCard(f *testing.F) {
	session := must(newGuard(refundTools, restricted, guard.Options{}).Session(ann))
	for _, seed := range []string{`{"amount":1}`, `{"amount":1,"order":"a","shop_id":"b"}`, "{amount: 1} // note", `{"amount":1}{"by":2}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		verdict := session.Check(t.Context(), call("refund", arguments))
		if verdict.Decision != guard.Allow {
			return
		}
		defer verdict.Finish(guard.OK)
		var sent map[string]json.RawMessage
		err := json.Unmarshal(verdict.Arguments, &sent)
		delete(sent, "order")
		if err != nil || string(sent["shop_id"]) != `"acme"` || string(sent["by"]) != "17" || len(sent) != 4 {
			t.Errorf("sent %s", verdict.Arguments)
		}
	})
}
