package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

var _ = register(&lint.Rule{
	ID: "unreachable-defs", Severity: lint.Warning,
	Options: func() any { return &wasteOptions{MinTokens: 100} },
	Doc: lint.Doc{
		Summary: "An input schema carries definitions that no `$ref` leads to.",
		Why: "A generator that copies a whole API's definitions into each tool can triple the tool's token cost. " +
			"The unused definitions are sent with every request and affect nothing.",
		Config: "rules: {unreachable-defs: {min_tokens: 20}}\n",
		Bad: "- name: get_order\n  inputSchema:\n    type: object\n    properties: {order_id: {type: string}}\n" +
			"    $defs:\n" +
			"      address:\n" + addressExample,
		Good: "- name: get_order\n  inputSchema:\n    type: object\n    properties: {order_id: {type: string}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if !slices.ContainsFunc(inputSites.Of(p, t), (*schema.Site).IsDefinition) {
			return
		}
		waste := tokencount.Unreachable(tokencount.Of(t), lint.OptionsOf[wasteOptions](p).MinTokens)
		if waste == nil {
			return
		}
		var names []string
		for _, node := range waste.Nodes {
			names = append(names, term.Cut(node.Key, 40))
		}
		p.Report(t, waste.Nodes[0].Parent(), "%s of the tool's %s tokens define what nothing refers to: %s",
			term.Number(waste.Saved), term.Number(waste.Total), term.List(names, 3)).
			WithHelp("keep only the definitions that the tool refers to; index build --slim does that in the bundle").
			Weighing(waste.Saved).
			SafeFix(droppingDefinitions(t, waste.Nodes), "drop %s",
				term.Count(len(waste.Nodes), "unreachable definition"))
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		return term.Count(tools, "tool") + " carry unreachable definitions; in the worst, " + findings[0].Message
	}),
})

// droppingDefinitions takes the whole of a $defs that would be left empty.
func droppingDefinitions(t *catalog.Tool, definitions []*document.Node) (changes []document.Change) {
	dropped := map[*document.Node]int{}
	for _, definition := range definitions {
		dropped[definition.Parent()]++
	}
	for _, definition := range definitions {
		holder := definition.Parent()
		if dropped[holder] < len(holder.Members()) {
			changes = append(changes, deleting(t, definition))
		} else if definition == holder.Members()[0] {
			changes = append(changes, deleting(t, holder))
		}
	}
	return changes
}
