package rules

import (
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// wasteOptions are those of the rules that find wasted tokens.
type wasteOptions struct {
	MinTokens int `json:"min_tokens" doc:"Report a tool only if the change saves at least this many o200k tokens."`
}

var _ = register(&lint.Rule{
	ID: "repeated-subschemas", Severity: lint.Warning,
	Options: func() any { return &wasteOptions{MinTokens: 500} },
	Doc: lint.Doc{
		Summary: "An input schema writes the same subschema out many times.",
		Why: "Generators that inline every reference can make one tool cost thousands of tokens, on every " +
			"request. One shared definition, used through `$ref`, means the same in fewer tokens.",
		Config: "rules: {repeated-subschemas: {min_tokens: 50}}\n",
		Bad: "- name: set_order_addresses\n  inputSchema:\n    type: object\n    properties:\n" +
			"      billing: &address\n" + addressExample +
			"      shipping: *address\n      returns: *address\n      pickup: *address\n",
		Good: "- name: set_order_addresses\n  inputSchema:\n    type: object\n    properties:\n" +
			"      billing: {$ref: '#/$defs/address'}\n      shipping: {$ref: '#/$defs/address'}\n" +
			"      returns: {$ref: '#/$defs/address'}\n      pickup: {$ref: '#/$defs/address'}\n    $defs:\n" +
			"      address:\n" + addressExample,
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		waste := tokencount.Repeated(tokencount.Of(t), lint.OptionsOf[wasteOptions](p).MinTokens)
		if waste == nil {
			return
		}
		help := "have the generator keep references (zod 4: give the schema an id), or take it once as the items of " +
			"a list; index build --slim does that in the bundle"
		if waste.BeyondSlim {
			help = "write it once, as the items of an array or under $defs; --slim leaves it, as some hosts would " +
				"refuse a $ref here"
		}
		p.Report(t, waste.Nodes[0], "this subschema is written out %s times; repeats take %s of the tool's %s tokens",
			term.Number(len(waste.Nodes)), term.Number(waste.Saved), term.Number(waste.Total)).
			WithHelp("%s", help).Weighing(waste.Saved)
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		return term.Count(tools, "tool") + " repeat large subschemas; in the worst, " + findings[0].Message
	}),
})

const addressExample = `        type: object
        properties:
          street: {type: string, description: The street and the house number.}
          city: {type: string, description: The town or city.}
          country: {type: string, description: A two-letter country code.}
`
