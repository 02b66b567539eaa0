package confusable_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/lint/internal/confusable"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

// server makes a server of lines like "get_order(order_id*, format=json|text) Get an order.", where * marks a required
// parameter.
func server(t testing.TB, name string, lines ...string) *catalog.Server {
	t.Helper()
	type subschema struct {
		Type       string               `json:"type,omitempty"`
		Enum       []string             `json:"enum,omitempty"`
		Properties map[string]subschema `json:"properties,omitzero"`
		Required   []string             `json:"required,omitzero"`
	}
	type tool struct {
		Name        string    `json:"name"`
		Description string    `json:"description"`
		InputSchema subschema `json:"inputSchema"`
	}
	var tools []tool
	for _, line := range lines {
		toolName, rest, _ := strings.Cut(line, "(")
		parameters, description, _ := strings.Cut(rest, ")")
		properties := map[string]subschema{}
		required := []string{}
		for parameter := range strings.FieldsSeq(strings.ReplaceAll(parameters, ",", " ")) {
			key, values, isEnum := strings.Cut(parameter, "=")
			key, needed := strings.CutSuffix(key, "*")
			properties[key] = subschema{Type: "string"}
			if isEnum {
				properties[key] = subschema{Enum: strings.Split(values, "|")}
			}
			if needed {
				required = append(required, key)
			}
		}
		tools = append(tools, tool{
			toolName, strings.TrimSpace(description), subschema{
				Type: "object", Properties: properties, Required: required,
			},
		})
	}
	data, err := json.Marshal(tools)
	if err != nil {
		t.Fatal(err)
	}
	return catalogtest.Server(t, name+".json", string(data))
}

func find(servers ...*catalog.Server) []confusable.Group {
	finder := confusable.Finder{Read: reading.Vocabulary{}.Tool, Together: func(_, _ *catalog.Tool) bool {
		return true
	}}
	tools := catalog.New(servers...).Tools
	if len(servers) == 1 {
		return finder.Within(servers[0])
	}
	if confusable.JobOf(finder.Read(tools[0])) != confusable.JobOf(finder.Read(tools[1])) {
		return nil
	}
	return finder.Across(tools)
}

// TestPairs reads files of pairs, with a blank line between, and tries each pair in both orders.
func TestPairs(t *testing.T) {
	for path, want := range map[string]int{"testdata/confusable.txt": 1, "testdata/distinct.txt": 0} {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n\n") {
			first, second, _ := strings.Cut(pair, "\n")
			if len(find(server(t, "shop", first, second))) != want ||
				len(find(server(t, "shop", second, first))) != want {
				t.Errorf("%s is wrong about:\n%s", path, pair)
			}
		}
	}
}

func TestAcrossServers(t *testing.T) {
	for _, c := range []struct {
		shop, crm string
		want      int
	}{
		{
			"get_customer(customer_id*) Get a customer by ID.",
			"fetch_customer(customer_id*) Fetch one customer by its ID.", 1,
		},
		{"get_customer(customer_id*) Get a customer by ID.", "getCustomer(customer_id*) Get a customer by ID.", 0},
		{"get_customer(customer_id*) Get a shop customer.", "fetch_customer(customer_id*) Fetch a CRM customer.", 0},
		{"list_users() List the staff who can sign in to the till.", "get_users() Get everyone on the sales team.", 0},
	} {
		got := find(server(t, "shop", c.shop), server(t, "crm", c.crm))
		if len(got) != c.want {
			t.Errorf("%s and %s: %d groups, want %d", c.shop, c.crm, len(got), c.want)
		}
	}
}

func TestUmbrellaDoesNotJoinItsParts(t *testing.T) {
	groups := find(server(t, "shop",
		"manage_order(action*=cancel|ship, order_id*) Act on an order.",
		"cancel_order(order_id*) Cancel an order.",
		"ship_order(order_id*) Ship an order."))
	if len(groups) != 2 {
		t.Fatalf("got %d groups, want one for each part", len(groups))
	}
	for _, g := range groups {
		if g.Kind != confusable.Umbrella || len(g.Tools) != 2 || g.Tools[1].Name != "manage_order" ||
			g.Parameter != "action" {
			t.Errorf("got %+v", g)
		}
	}
}

func TestOutputIsLinear(t *testing.T) {
	const tools = 3000
	var versions, lettered []string
	for i := range tools {
		versions = append(versions, fmt.Sprintf("get_order_v%d(order_id*) Get an order.", i))
		lettered = append(lettered, fmt.Sprintf("get_%[1]s_order(%[1]s*) Get an order.", nonsense(i)))
	}
	groups := find(server(t, "shop", versions...))
	if len(groups) != 1 || len(groups[0].Tools) != tools {
		t.Errorf("versions of one tool make %d groups, want one of all", len(groups))
	}
	members := 0
	for _, g := range find(server(t, "shop", append(lettered, "get_order("+nonsense(0)+") Get an order.")...)) {
		members += len(g.Tools)
	}
	if members == 0 || members > 4*tools {
		t.Errorf("the groups have %d members in all", members)
	}
}

func nonsense(i int) string { return fmt.Sprintf("zz%c%c%cz", 'a'+i%26, 'a'+i/26%26, 'a'+i/676%26) }

func BenchmarkFind(b *testing.B) {
	var lines []string
	for i := range 2500 {
		for _, verb := range []string{"get", "list", "create", "delete"} {
			lines = append(lines,
				fmt.Sprintf("%s_%s_order(order_id*, note) %[1]s an order of the %[2]s shop.", verb, nonsense(i)))
		}
	}
	s := server(b, "shop", lines...)
	for b.Loop() {
		find(s)
	}
}
