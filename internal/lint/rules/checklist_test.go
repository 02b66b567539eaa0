package rules_test

import (
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

func TestChecklists(t *testing.T) {
	result := lintFiles(t, txtar.Parse([]byte(`
-- toolcrib.yaml --
targets: [claude-directory, chatgpt, cursor]
rules: {self-promotion: off}
ignore: [{tool: "*", rule: missing-title, reason: Later.}]
-- shop.yaml --
- name: list_the_orders_that_a_customer_has_placed_in_the_last_year
  description: TODO
  inputSchema: {type: object, properties: {}}
  annotations: {readOnlyHint: true}
`)).Files...)
	got := map[string]lint.Status{}
	for _, list := range result.Checklists {
		for _, item := range list.Items {
			got[list.Target+" "+item.ID] = item.Status
		}
	}
	for item, want := range map[string]lint.Status{
		"claude-directory titles":       lint.Failed, // though ignored
		"claude-directory hints":        lint.Passed, // though the other directory wants more
		"chatgpt hints":                 lint.Failed,
		"claude-directory names":        lint.Passed, // though too long for Cursor
		"claude-directory descriptions": lint.Manual, // only a warning
		"chatgpt no-promotion":          lint.Manual, // its rule is off
		"chatgpt policies":              lint.Manual,
		"claude-directory split":        lint.Manual, // no model has read the tools
	} {
		if got[item] != want {
			t.Errorf("%s is %q, want %q", item, got[item], want)
		}
	}
}

func TestEveryCriterionNamesRealRules(t *testing.T) {
	for _, host := range hosts.All() {
		if host.Review == nil {
			continue
		}
		for _, criterion := range host.Review.Criteria {
			for _, id := range criterion.Rules {
				if rules.All().Lookup(id) == nil {
					t.Errorf("%s: %s names the unknown rule %s", host.ID, criterion.ID, id)
				}
			}
		}
	}
}

func TestBaselineTakesACauseToolByTool(t *testing.T) {
	const tools = `
- {name: manage_orders, description: Keeps orders.,
   inputSchema: &acts {type: object, properties: {action: {enum: [list, delete]}}}}
- {name: manage_carts, description: Keeps carts., inputSchema: *acts}
- {name: manage_refunds, description: Keeps refunds., inputSchema: *acts}
`
	run := func(text string, accepted *lint.Baseline) []*lint.Finding {
		result, err := lint.Run(catalog.New(catalogtest.Server(t, "shop.yaml", text)), rules.All(),
			lint.Options{Accepted: accepted})
		if err != nil {
			t.Fatal(err)
		}
		return result.Findings
	}
	left := run(tools+"- {name: manage_stock, description: Keeps stock., inputSchema: *acts}\n",
		lint.NewBaseline(run(tools, nil)))
	if len(left) == 0 || slices.ContainsFunc(left, func(f *lint.Finding) bool {
		return f.Tool != "manage_stock" || f.Folded != nil
	}) {
		t.Errorf("want only the new tool's findings, got:\n%s",
			describe(&lint.Result{Findings: left}, rules.All().IDs()))
	}
}
