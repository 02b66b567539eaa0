package infer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

// newTool makes a tool of the server "shop". members are further members of its definition, in YAML's flow style.
func newTool(t testing.TB, name, description, members string) *catalog.Tool {
	t.Helper()
	quote := func(text string) []byte {
		quoted, _ := json.Marshal(text)
		return quoted
	}
	if !strings.Contains(members, "inputSchema") {
		members = "inputSchema: {type: object}, " + members
	}
	server := catalogtest.Server(t, "shop.yaml",
		fmt.Sprintf("- {name: %s, description: %s, %s}", quote(name), quote(description), members))
	return catalog.New(server).Tools[0]
}

// TestEffects reads testdata/effects.txt, whose first lines explain it.
func TestEffects(t *testing.T) {
	table, err := os.ReadFile("testdata/effects.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		fields := append(strings.Split(strings.TrimSpace(line), " ¦ "), "", "")
		want := strings.TrimSpace(fields[0])
		name := fields[1]
		description := strings.ReplaceAll(fields[2], `\n`, "\n")
		found := infer.Tool(newTool(t, name, description, "inputSchema: {type: object, properties: {"+fields[3]+"}}"),
			nil)
		got := string(found.Effect)
		if !found.Firm && (found.Effect == policy.EffectWrite || found.Effect == policy.EffectDestructive) {
			got += "?"
		}
		if got != want {
			t.Errorf("%s %q: got %s, as %s; want %s", name, description, got, found.Evidence, want)
		}
	}
}

func TestEvidence(t *testing.T) {
	for _, c := range []struct{ name, description, properties, want, pointer string }{
		{"orderDelete", "", "", `the name says "delete"`, "/name"},
		{
			"check_feeds", "Check the feeds. Marks each item as seen.", "", `the description says "Marks each item"`,
			"/description",
		},
		{"orders", "根据编号删除订单，并通知客户。", "", `the description says "删除订单"`, "/description"},
		{
			"notes", "", "action: {enum: [list, drop_all]}", `the parameter "action" can be "drop_all"`,
			"/inputSchema/properties/action",
		},
		{
			"get_chart", "", "outputPath: {}", `it takes the parameter "outputPath"`,
			"/inputSchema/properties/outputPath",
		},
		{
			"get_chart", "", "file: {description: Where to save it. Any path.}",
			`the parameter "file" says "Where to save it."`, "/inputSchema/properties/file",
		},
	} {
		tool := newTool(t, c.name, c.description, "inputSchema: {properties: {"+c.properties+"}}")
		evidence := infer.Tool(tool, nil).Evidence
		if pointer := evidence.Node.PointerFrom(tool.Definition); evidence.String() != c.want || pointer != c.pointer {
			t.Errorf("%s: got %s at %s, want %s at %s", c.name, evidence, pointer, c.want, c.pointer)
		}
	}
}

func TestReferencesAreFollowed(t *testing.T) {
	for _, c := range []struct{ name, key, schema string }{
		{"get_chart", "file", "{description: Where to save it.}"},
		{"terminal", "command", "{description: The shell command.}"},
		{"notes", "action", "{description: \"One of 'list' and 'delete'.\"}"},
		{"terminal", "command", "{description: The command to run., enum: [status, list]}"},
	} {
		read := func(written string) infer.Inference {
			return infer.Tool(newTool(t, c.name, "",
				fmt.Sprintf("inputSchema: {properties: {%s: %s}, $defs: {it: %s}}", c.key, written, c.schema)), nil)
		}
		want := read(c.schema)
		for _, written := range []string{
			"{$ref: '#/$defs/it'}", "{anyOf: [{$ref: '#/$defs/it'}, {type: 'null'}]}", "{allOf: [" + c.schema + "]}",
		} {
			got := read(written)
			if got.Effect != want.Effect || got.Firm != want.Firm || want.Effect == policy.EffectUnknown {
				t.Errorf("%s written as %s: got %s, want %s", c.schema, written, got.Effect, want.Effect)
			}
		}
	}
}

func TestTeamVerbs(t *testing.T) {
	verbs := map[string]policy.Effect{
		"shred": policy.EffectDestructive, "settle": policy.EffectRead, "核销": policy.EffectWrite,
		"run": policy.EffectRead,
	}
	for _, c := range []struct {
		name, description string
		want              policy.Effect
	}{
		{"invoice_shred", "", policy.EffectDestructive},
		{"invoice", "Shreds an invoice.", policy.EffectDestructive},
		{"settle_invoice", "Settle an invoice.", policy.EffectRead},
		{"run_script", "Run a script.", policy.EffectRead},
		{"coupon", "按编号核销优惠券。", policy.EffectWrite},
	} {
		found := infer.Tool(newTool(t, c.name, c.description, ""), verbs)
		if found.Effect != c.want || !found.Firm {
			t.Errorf("%s: got %+v, want a firm %s", c.name, found, c.want)
		}
	}
}

func TestEnforced(t *testing.T) {
	for _, c := range []struct {
		name, members string
		config        policy.Effect
		want          string
	}{
		{"get_order", "", "", "undeclared none"},
		{"delete_order", "", "", "undeclared none"},
		{"get_order", "annotations: {title: x, readOnlyHint: 'true'}", "", "undeclared none"},
		{"get_order", "annotations: {readOnlyHint: true}", "", "read annotations"},
		{"get_order", "annotations: {readOnlyHint: true, destructiveHint: true}", "", "read annotations"},
		{"get_order", "annotations: {readOnlyHint: false}", "", "destructive annotations"},
		{"get_order", "annotations: {destructiveHint: false}", "", "write annotations"},
		{"create_order", "annotations: {readOnlyHint: true}", "", "destructive inferred"},
		{"create_order", "annotations: {readOnlyHint: true, destructiveHint: false}", "", "write inferred"},
		{"create_order", "annotations: {destructiveHint: false}", "", "write annotations"},
		{"delete_order", "annotations: {readOnlyHint: true, destructiveHint: false}", "", "destructive inferred"},
		{"delete_order", "annotations: {destructiveHint: false}", "", "destructive inferred"},
		{"refresh_order", "annotations: {readOnlyHint: true}", "", "read annotations"},
		{"get_order", "_meta: {toolcrib: {effect: read}}", "", "undeclared none"},
		{"get_order", "_meta: {toolcrib: {effect: write}}", "", "undeclared none"},
		{"get_order", "_meta: {toolcrib: {effect: destructive}}", "", "destructive meta"},
		{"get_order", "annotations: {readOnlyHint: true}, _meta: {toolcrib: {effect: write}}", "", "write meta"},
		{
			"get_order", "annotations: {readOnlyHint: false}, _meta: {toolcrib: {effect: read}}", "",
			"destructive annotations",
		},
		{"delete_order", "annotations: {destructiveHint: true}", policy.EffectRead, "read config"},
	} {
		tool := newTool(t, c.name, "", c.members)
		tool.Governance.Effect = c.config
		effect, source := infer.Enforced(tool, infer.Tool(tool, nil))
		if string(effect)+" "+string(source) != c.want {
			t.Errorf("%s {%s}: got %s from %s, want %s", c.name, c.members, effect, source, c.want)
		}
	}
}

func TestAction(t *testing.T) {
	for _, c := range []struct{ name, description, want string }{
		{"order_get", "", "get"},
		{"shop_listAllCategories", "", "list"},
		{"get_pull_request_files", "", "get"},
		{"get_or_create_customer", "", "get"},
		{"refund_status", "Returns the state of a refund.", "get"},
		{"v2_comment_delete", "", "delete"},
		{"search", "", "search"},
		{"查询订单状态", "", "search"},
		{"whatnot", "", "call"},
	} {
		tool := newTool(t, c.name, c.description, "")
		got := infer.Tool(tool, nil).Action
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func BenchmarkTool(b *testing.B) {
	tool := newTool(b, "order_search",
		"Search a customer's orders by text, date or status. Returns at most 50, newest first. Use order_get for "+
			"the lines of one order.", "inputSchema: {properties: {text: {}, status: {enum: [open, paid]}, limit: {}}}")
	for b.Loop() {
		infer.Tool(tool, nil)
	}
}

func TestACalculationIsNoFirmWrite(t *testing.T) {
	const points, result = "points: {type: array, items: {type: number}}", ", outputSchema: {type: object}"
	for _, c := range []struct {
		name, properties, output string
		firm                     bool
	}{
		{"hull", points + ", unit: {type: string, enum: [m, ft]}", result, false},
		{"hull", points + ", layer: {type: string}", result, true},
		{"hull", "points: {type: array, items: {type: integer}}", result, true},
		{"hull", points, "", true},
		{"create_hull", points, result, true},
	} {
		tool := newTool(t, c.name, "Create a hull around some points.",
			"inputSchema: {properties: {"+c.properties+"}}"+c.output)
		found := infer.Tool(tool, nil)
		if found.Firm != c.firm {
			t.Errorf("%s with %s%s: firm is %v", c.name, c.properties, c.output, found.Firm)
		}
	}
}
