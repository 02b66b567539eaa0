package hosts

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

func selectOne(t *testing.T, id string, overrides map[string]Override) *Host {
	t.Helper()
	selected, err := Select([]string{id}, overrides)
	if err != nil {
		t.Fatal(err)
	}
	return selected[len(selected)-1]
}

func TestSelect(t *testing.T) {
	for want, names := range map[string][]string{
		"mcp anthropic openai": nil,
		"mcp":                  {},
		"mcp cursor gemini":    {"Cursor", "mcp", " gemini", "cursor"},
	} {
		selected, err := Select(names, nil)
		var ids []string
		for _, host := range selected {
			ids = append(ids, host.ID)
		}
		got := strings.Join(ids, " ")
		if err != nil || got != want {
			t.Errorf("%q gives %q and %v, want %q", names, got, err, want)
		}
	}
	if _, err := Select([]string{"vs-code"}, nil); err == nil ||
		!strings.Contains(err.Error(), `did you mean "vscode"`) {
		t.Errorf("an unknown target gives %v", err)
	}
	if _, err := Select(nil, map[string]Override{"opnai": {}}); err == nil ||
		!strings.Contains(err.Error(), `did you mean "openai"`) {
		t.Errorf("an override of an unknown target gives %v", err)
	}
	if _, err := Select(nil, map[string]Override{"openai": {Accepts: []string{"array_without_item"}}}); err == nil {
		t.Error("an unknown check is accepted")
	}
}

func TestBasesAreListedFirst(t *testing.T) {
	for i, host := range All() {
		if host.Extends != "" && !slices.Contains(IDs()[:i], host.Extends) {
			t.Errorf("%s must come after %s in All", host.ID, host.Extends)
		}
	}
}

func TestOverrides(t *testing.T) {
	strict := selectOne(t, "openai-strict", map[string]Override{
		"openai":        {NameLength: new(128), Tools: new(0), Accepts: []string{"root_without_properties"}},
		"openai-strict": {DescriptionLength: new(1024), NameCharacters: new("_")},
	})
	if strict.Limit(NameLength).Max != 128 || strict.Limit(Tools) != nil || strict.Limit(RootWithoutProperties) != nil {
		t.Errorf("changes to the base do not reach the host that extends it: %+v", strict.Limits)
	}
	limit := strict.Limit(DescriptionLength)
	if limit.Max != 1024 || !limit.Certain() {
		t.Errorf("a new limit is %+v", limit)
	}
	if strict.Limit(NameCharacters).Characters.Allow('-') ||
		!selectOne(t, "openai-strict", nil).Limit(NameCharacters).Characters.Allow('-') {
		t.Error("an override must change its own selection and no other")
	}
}

func TestEveryValueCanBeOverridden(t *testing.T) {
	keys := map[Check]bool{}
	for _, field := range document.Fields(reflect.TypeFor[Override]()) {
		keys[Check(field.Key)] = true
	}
	for check, meaning := range meanings {
		hasValue := strings.Contains(meaning, "%s")
		if hasValue != keys[check] {
			t.Errorf("%s: has a value: %t, has a key in Override: %t", check, hasValue, keys[check])
		}
	}
}

func TestRename(t *testing.T) {
	long := strings.Repeat("a", 40) + strings.Repeat("z", 40)
	for _, c := range []struct{ host, server, tool, want string }{
		{"openai", "shop", "orders." + long, "orders." + long},
		{"claude-code", "my.shop", "orders.get-one", "mcp__my_shop__orders_get-one"},
		{"codex", "my-shop", "查询.get", "mcp__my_shop_____get"},
		{"vscode", "My-Very-Long-Shop", long, "mcp_my-very-long-_" + long[:46]},
		{"gemini-cli", "shop", long, "mcp_shop_" + long[:21] + "..." + long[50:]},
	} {
		got := selectOne(t, c.host, nil).Rename(Server{Key: c.server}, c.tool)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.host, got, c.want)
		}
	}
	codex := selectOne(t, "codex", nil)
	a := codex.Rename(Server{Key: "shop"}, long+long+"1")
	b := codex.Rename(Server{Key: "shop"}, long+long+"2")
	if a == b || len(a) != 128 {
		t.Errorf("hashed names are %s and %s", a, b)
	}
}

func TestRefusal(t *testing.T) {
	for _, c := range []struct{ host, schema, want string }{
		{"anthropic", `{"type":"object"}`, ""},
		{"openai", `{"type":"object"}`, `no "properties"`},
		{"anthropic", `{"properties":{}}`, `not "object"`},
		{"anthropic", `{"type":"object","oneOf":[{}]}`, `"oneOf" at its root`},
		{"vscode", `{"type":"object","oneOf":[{}]}`, ""},
		{
			"anthropic", `{"$schema":"http://json-schema.org/draft-07/schema#","type":"object",` +
				`"properties":{"a":{"items":[{}]}}}`, "must be a schema",
		},
		{"openai", `{"type":"object","properties":{"a":{"$ref":"#/b"}}}`, "leads to nothing"},
	} {
		got := selectOne(t, c.host, nil).Refusal(catalogtest.JSON(t, c.schema))
		if (got == nil) != (c.want == "") || got != nil && !strings.Contains(got.Error(), c.want) {
			t.Errorf("%s, %s: got %v, want %q", c.host, c.schema, got, c.want)
		}
	}
}

func TestPrefixFollowsTheNameThatTheHostUses(t *testing.T) {
	for _, c := range []struct {
		host   string
		server Server
		want   string
	}{
		{"vscode", Server{"shop", "shop-server", "Shop & Co"}, "mcp_shop_co_list"},
		{"vscode", Server{"shop", "acme/shop-server", ""}, "mcp_acme_shop-ser_list"},
		{"vscode", Server{Key: "shop"}, "mcp_shop_list"},
		{"claude-code", Server{"shop", "shop-server", "Shop & Co"}, "mcp__shop__list"},
		{"gemini-cli", Server{Key: "mcp_shop"}, "mcp_shop_list"},
		{"gemini-cli", Server{Key: "mcp"}, "mcp_list"},
		{"gemini-cli", Server{Key: "mcp-shop"}, "mcp_mcp-shop_list"},
	} {
		got := selectOne(t, c.host, nil).Rename(c.server, "list")
		if got != c.want {
			t.Errorf("%s, %v: got %s, want %s", c.host, c.server, got, c.want)
		}
	}
}
