package index_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
)

// deskSurface has a budget of 1,000 tokens, of which the pinned tool takes 100.
func deskSurface(t *testing.T) *index.Surface {
	routes := map[string]index.Route{"desk": {Allow: []string{"*"}, Pinned: []string{"shop/whoami", "shop/chart_draw"}, ActiveTokens: 1000}}
	return mustSurface(t, mustOpen(t, packCards(t, bundle.Contents{Routes: routes}, append(numberedCards(30),
		index.Card{ID: "shop/whoami", Summary: "Names the clerk."},
		index.Card{ID: "shop/order_get", Summary: "Gets an order.", Tenants: []string{"acme", "globex"}},
		index.Card{ID: "shop/order_export", Summary: "Exports every order.", Approval: index.ApprovalRequired},
		index.Card{ID: "shop/order_note", Summary: "Notes on an order.", Parameters: "text: string", Effect: index.EffectWrite},
		index.Card{ID: "shop/order_delete", Summary: "Deletes an order.", Effect: index.EffectDestructive, Approval: index.ApprovalRequired},
		index.Card{ID: "shop/ledger_dump", Summary: "Dumps the ledger.", Tokens: 1001, Approval: index.ApprovalRequired},
		index.Card{ID: "shop/chart_draw", Summary: "Draws a chart.", SchemaError: "no such type"},
	)...)), index.Caller{Route: "desk", Tenant: "acme"})
}

func mustStart(t *testing.T, surface *index.Surface, options index.ActiveOptions) *index.ActiveSet {
	t.Helper()
	set, err := surface.NewActiveSet(options)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func activeIDs(set *index.ActiveSet) string {
	var cards []index.Card
	for _, definition := range set.Definitions() {
		cards = append(cards, definition.Card)
	}
	return idsOf(cards)
}

func TestASearchLoadsOnlyReadsThatNeedNoApproval(t *testing.T) {
	set := mustStart(t, deskSurface(t), index.ActiveOptions{
		Request: "order",
		Approve: func(context.Context, index.Card) (bool, error) {
			t.Error("a search asked for approval")
			return true, nil
		},
	})
	if got := activeIDs(set); got != "shop/whoami shop/order_get" || set.Tokens() != 200 {
		t.Errorf("active: %q, %d tokens", got, set.Tokens())
	}
	if len(set.First().Matches) != 4 {
		t.Fatalf("matches: %+v", set.First().Matches)
	}
	for _, match := range set.First().Matches {
		if (match.Definition != nil) != (match.ID == "shop/order_get") {
			t.Errorf("%s came with definition %v", match.ID, match.Definition)
		}
	}
}

func TestNoMatchLoadsNothing(t *testing.T) {
	set := mustStart(t, deskSurface(t), index.ActiveOptions{Request: "zeppelin"})
	if got := activeIDs(set); got != "shop/whoami" || len(set.First().Domains) != 2 {
		t.Errorf("active: %q, domains: %v", got, set.First().Domains)
	}
}

func TestLoadByID(t *testing.T) {
	surface, outage := deskSurface(t), errors.New("outage")
	for _, test := range []struct {
		id      string
		agree   bool
		hookErr error
		asked   int
		want    error
	}{
		{id: "shop/order_note"},
		{id: "shop/order_delete", agree: true, asked: 1},
		{id: "shop/order_delete", asked: 2, want: index.ErrNotApproved},
		{id: "shop/order_export", asked: 2, want: index.ErrNotApproved},
		{id: "shop/order_delete", agree: true, hookErr: outage, asked: 2, want: outage},
		{id: "shop/ledger_dump", agree: true, want: index.ErrOverBudget},
		{id: "shop/chart_draw", want: index.ErrBrokenSchema},
		{id: "shop/nothing", want: index.ErrUnknownTool},
	} {
		asked := 0
		set := mustStart(t, surface, index.ActiveOptions{
			Approve: func(context.Context, index.Card) (bool, error) { asked++; return test.agree, test.hookErr },
		})
		for range 2 {
			if _, err := set.Load(t.Context(), test.id); !errors.Is(err, test.want) {
				t.Errorf("%+v: got %v", test, err)
			}
		}
		if asked != test.asked || set.Has(test.id) != (test.want == nil) || set.Tokens() != 100*len(set.Definitions()) {
			t.Errorf("%+v: asked %d times; active: %q, %d tokens", test, asked, activeIDs(set), set.Tokens())
		}
	}
	if _, err := mustStart(t, surface, index.ActiveOptions{}).Load(t.Context(), "shop/order_delete"); !errors.Is(err, index.ErrNotApproved) {
		t.Errorf("with no hook: got %v", err)
	}
}

func TestPinnedToolsMustFit(t *testing.T) {
	if _, err := deskSurface(t).NewActiveSet(index.ActiveOptions{Budget: 99}); !errors.Is(err, index.ErrOverBudget) {
		t.Errorf("got %v", err)
	}
}

func TestAWideSearchLeavesRoomForAWrite(t *testing.T) {
	set := mustStart(t, deskSurface(t), index.ActiveOptions{})
	found, err := set.Search("crate", index.SearchOptions{Limit: 30})
	if err != nil || len(found.Matches) != 30 || set.Tokens() != 700 {
		t.Fatalf("%d matches, %d tokens, %v", len(found.Matches), set.Tokens(), err)
	}
	if _, err := set.Load(t.Context(), "shop/order_note"); err != nil {
		t.Error(err)
	}
}

func TestConcurrentUseKeepsTheBudget(t *testing.T) {
	set := mustStart(t, deskSurface(t), index.ActiveOptions{})
	var conversation sync.WaitGroup
	for _, card := range slices.Repeat(numberedCards(15), 3) {
		conversation.Go(func() {
			if _, err := set.Search(card.Name(), index.SearchOptions{}); err != nil {
				t.Error(err)
			}
			if _, err := set.Load(t.Context(), card.ID); err != nil {
				t.Error(err)
			}
		})
	}
	conversation.Wait()
	if distinct := slices.Compact(slices.Sorted(strings.FieldsSeq(activeIDs(set)))); len(distinct) != 10 || set.Tokens() != 1000 {
		t.Errorf("active: %q, %d tokens", activeIDs(set), set.Tokens())
	}
}

func TestAFullSetEvictsWhatWasUsedLongestAgo(t *testing.T) {
	set := mustStart(t, deskSurface(t), index.ActiveOptions{Budget: 400})
	for _, card := range numberedCards(3) {
		if _, err := set.Load(t.Context(), card.ID); err != nil {
			t.Fatal(err)
		}
	}
	set.Touch("depot/crate_000")
	found, err := set.Search("order_get", index.SearchOptions{Limit: 1})
	const want = "shop/whoami depot/crate_000 depot/crate_002 shop/order_get"
	if err != nil || found.Matches[0].Definition == nil || activeIDs(set) != want {
		t.Errorf("active: %q, %v", activeIDs(set), err)
	}
}

func TestEvents(t *testing.T) {
	var log []string
	set := mustStart(t, deskSurface(t), index.ActiveOptions{Request: "clerk", OnEvent: func(e index.Event) {
		log = append(log, fmt.Sprint(e.Kind, " ", e.Query, e.ID, e.Results, e.Cause, " ", e.Tokens, e.Err != nil))
	}})
	_, _ = set.Search("order_get", index.SearchOptions{Limit: 1})
	_, _ = set.Load(t.Context(), "shop/order_delete")
	want := []string{
		"load shop/chart_draw[]pinned 0 true",
		"load shop/whoami[]pinned 100 false",
		"search clerk[shop/whoami] 0 false",
		"search order_get[shop/order_get] 0 false",
		"load shop/order_get[]found 100 false",
		"load shop/order_delete[]requested 0 true",
	}
	if !slices.Equal(log, want) {
		t.Errorf("got:\n%s", strings.Join(log, "\n"))
	}
}

func TestReplies(t *testing.T) {
	surface := deskSurface(t)
	for _, test := range []struct {
		tool, arguments string
		inline, isError bool
		want            string
	}{
		{tool: "search_tools", arguments: `{"query":"order_get","limit":1.0}`,
			want: `{"fit":"good","tools":[{"id":"shop/order_get","effect":"read","loaded":true,"call_as":"shop__order_get","summary":"Gets an order."}]}`},
		{tool: "search_tools", arguments: `{"query":"order_get","limit":"1"}`, inline: true,
			want: `{"fit":"good","tools":[{"id":"shop/order_get","effect":"read","loaded":true,"description":"Gets an order.","inputSchema":{"type":"object","properties":{}}}]}`},
		{tool: "search_tools", arguments: `{"query":"order_note","limit":1}`, inline: true,
			want: `{"fit":"good","tools":[{"id":"shop/order_note","effect":"write","loaded":false,"summary":"Notes on an order.","parameters":"text: string"}]}`},
		{tool: "search_tools", arguments: `{"query":"ledger"}`,
			want: `{"fit":"good","tools":[{"id":"shop/ledger_dump","effect":"read","loaded":false,"needs_approval":true,"unavailable":"over the token budget","summary":"Dumps the ledger."}]}`},
		{tool: "search_tools", arguments: `{"query":"zeppelin"}`,
			want: `{"fit":"none","tools":[],"hint":"Nothing matched. No tool mentions [\"zeppelin\"]. Search again in other words or in a domain, ` +
				`or tell the user that there is no tool for this.","domains":["depot","shop"]}`},
		{tool: "search_tools", isError: true,
			want: `{"error":"send {\"query\": \"what you want to do\"}, and if you need them a short list as \"also\", a \"domain\" and a number as \"limit\""}`},
		{tool: "load_tools", arguments: `{"ids":["shop__order_note","shop/order_note","shop/whoam"]}`,
			want: `{"tools":[{"id":"shop/order_note","effect":"write","loaded":true,"call_as":"shop__order_note","summary":"Notes on an order."}],` +
				`"failed":[{"id":"shop/whoam","error":"unknown tool \"shop/whoam\"","did_you_mean":["shop/whoami"]}]}`},
		{tool: "load_tools", arguments: `{"ids":["shop/ledger_dump"]}`, isError: true,
			want: `{"failed":[{"id":"shop/ledger_dump","error":"over the token budget: \"shop/ledger_dump\" takes 1001 tokens, more than all 1000"}]}`},
		{tool: "load_tools", arguments: `{"ids":"shop/whoami"}`, isError: true,
			want: `{"error":"send {\"ids\": [\"server/name\"]}, with 1 to 20 ids"}`},
	} {
		set := mustStart(t, surface, index.ActiveOptions{Inline: test.inline})
		reply, err := set.Handle(t.Context(), test.tool, []byte(test.arguments))
		if err != nil || reply.Text != test.want || reply.IsError != test.isError {
			t.Errorf("%s %s: got %+v, %v", test.tool, test.arguments, reply, err)
		}
	}
}

func TestTheModelCannotListTheCatalog(t *testing.T) {
	reply, err := mustStart(t, deskSurface(t), index.ActiveOptions{}).Handle(t.Context(), index.SearchToolName, []byte(`{"query":"crate","limit":1e300}`))
	if results := strings.Count(reply.Text, `"id"`); err != nil || results != 20 {
		t.Errorf("%d results, %v", results, err)
	}
}

func TestAFailedHookIsNotShownToTheModel(t *testing.T) {
	outage := errors.New("approvals service at 10.0.0.7 is down")
	set := mustStart(t, deskSurface(t), index.ActiveOptions{Approve: func(context.Context, index.Card) (bool, error) { return false, outage }})
	if reply, err := set.Handle(t.Context(), index.LoadToolName, []byte(`{"ids":["shop/order_delete"]}`)); !errors.Is(err, outage) || reply.Text != "" {
		t.Errorf("got %+v, %v", reply, err)
	}
}
