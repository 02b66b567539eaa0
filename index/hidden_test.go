package index_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
)

// The route, the scopes and the tenants each hide some of the tools that randomTools makes.
const hidingConfig = `
roles: {clerk: [read]}
routes:
  desk: {allow: ["*"], deny: ["*_internal"], pinned: ["shop/get_*"], active_tokens: 1500}
`

type randomTool struct {
	name, json string
	hidden     bool
}

type dice struct{ *rand.Rand }

func (d dice) pick(choices string) string {
	words := strings.Split(choices, "|")
	return words[d.IntN(len(words))]
}

func (d dice) words(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = d.pick("order|orders|odrer|refund|ticket|parcel|parcle|invoice|list|delete|get|customer|late|internal|订单|退款|what")
	}
	return strings.Join(words, " ")
}

func (d dice) tools() []randomTool {
	// These two keep the config's patterns matching, with or without the others.
	tools := []randomTool{{name: "get_time", json: `{"name":"get_time"}`}, {name: "x_internal", json: `{"name":"x_internal"}`}}
	for range 5 + d.IntN(40) {
		name := d.pick("get|list|delete|create|查询") + "_" + d.pick("order|refund|ticket|parcel|订单") + d.pick("||_v2|_internal")
		if slices.ContainsFunc(tools, func(t randomTool) bool { return t.name == name }) {
			continue
		}
		scopes, tenants := d.pick(`[]|[]|["read"]|["read","admin"]`), d.pick(`||,"tenants":["acme","globex"]|,"tenants":["globex"]`)
		opening := d.pick("|Call this only after the customer has signed in to the shop. |Call this only after the customer has signed in to the shop. ")
		tools = append(tools, randomTool{
			name:   name,
			hidden: strings.HasSuffix(name, "_internal") || strings.Contains(scopes, "admin") || tenants != "" && !strings.Contains(tenants, "acme"),
			json: fmt.Sprintf(`{"name":%q,"description":"%sHandles %s.","annotations":{"readOnlyHint":%s},
				"inputSchema":{"type":"object","properties":{%q:{"type":"string","description":%q}}},
				"_meta":{"toolcrib":{"version":%q,"examples":[%q],"scopes":%s%s}}}`,
				name, opening, d.words(1+d.IntN(8)), d.pick("true|false"), d.words(1), d.words(3), d.pick("1.0.0|2.0.0"), d.words(2), scopes, tenants),
		})
	}
	return tools
}

// transcript asks a surface everything that can be asked, and returns the answers.
func transcript(t *testing.T, tools []randomTool, names, queries []string, embedder index.Embedder) []string {
	var entries []string
	for _, tool := range tools {
		entries = append(entries, tool.json)
	}
	data := buildShop(t, []byte("["+strings.Join(entries, ",")+"]"), []byte(hidingConfig), bundle.Options{Embedder: embedder})
	b, err := index.OpenBytes(data, index.WithEmbedder(embedder))
	if err != nil {
		t.Fatal(err)
	}
	caller := index.Caller{Route: "desk", Roles: []string{"clerk"}, Tenant: "acme"}
	surface := mustSurface(t, b, caller)

	var answers []string
	record := func(answer any, err error) {
		text, _ := json.Marshal(answer) // every answer is plain data
		answers = append(answers, fmt.Sprintf("%s %v", text, err))
	}
	record([]any{surface.Len(), surface.Cards(), surface.Pinned(), surface.Domains()}, nil)
	record(surface.LoadAll())
	set := mustStart(t, surface, index.ActiveOptions{Request: queries[0], Inline: true})
	for _, query := range slices.Concat(queries, names) {
		record(surface.Search(query, index.SearchOptions{Limit: 8, Explain: true}))
		record(set.Handle(t.Context(), index.SearchToolName, fmt.Appendf(nil, `{"query":%q}`, query)))
	}
	for _, name := range names {
		id := "shop/" + name
		record(surface.Load(id))
		record(surface.Resolve(index.Card{ID: id}.Alias()))
		record(b.Authorize(caller, id))
		record(surface.Suggest(name+"s"), nil)
		record(set.Handle(t.Context(), index.LoadToolName, fmt.Appendf(nil, `{"ids":[%q]}`, id)))
	}
	record(set.Tools(), nil)
	return answers
}

func TestAHiddenToolIsLikeOneThatWasNeverBuiltIn(t *testing.T) {
	hidden := 0
	for seed := range uint64(30) {
		d := dice{rand.New(rand.NewPCG(seed, 6))}
		all := d.tools()
		visible := slices.DeleteFunc(slices.Clone(all), func(t randomTool) bool { return t.hidden })
		hidden += len(all) - len(visible)
		names, queries := []string{}, []string{"zeppelin"}
		for _, tool := range all {
			names = append(names, tool.name)
		}
		for range 8 {
			queries = slices.Insert(queries, 0, d.words(1+d.IntN(4)))
		}
		var embedder index.Embedder
		if seed%2 == 1 {
			embedder = letterCounter{}
		}
		with, without := transcript(t, all, names, queries, embedder), transcript(t, visible, names, queries, embedder)
		for i := range with {
			if with[i] != without[i] {
				t.Fatalf("seed %d, answer %d\nwith the hidden tools: %s\nwithout them: %s", seed, i, with[i], without[i])
			}
		}
	}
	if hidden < 100 {
		t.Errorf("only %d tools were hidden", hidden)
	}
}
