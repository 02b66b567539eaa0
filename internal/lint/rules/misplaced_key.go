package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "misplaced-key", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A hint or a key of `_meta` is misspelt, has the wrong type, or stands where hosts do not look.",
		Why: "Hosts ignore keys that they do not know, so the setting silently does nothing. " +
			"A widget's `csp`, for one, belongs on its UI resource and not on the tool (apify/apify-mcp-server#1188).",
		Bad:  "- name: get_order\n  inputSchema: {type: object}\n  _meta: {ui: {resourceUrl: 'ui://shop/order'}}\n",
		Good: "- name: get_order\n  inputSchema: {type: object}\n  _meta: {ui: {resourceUri: 'ui://shop/order'}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, misplaced := range hosts.MisplacedKeys(t.Definition) {
			f := p.Report(t, misplaced.Node, "%s", misplaced.Fact).AtKey()
			f.WithHelp("%s", misplaced.Help).PartOf(repeated(misplaced.Fact))
			if misplaced.Spelling != "" {
				change := rekeying(t, misplaced.Node, misplaced.Spelling)
				f.UnsafeFix([]document.Change{change}, "rename the key to %q", misplaced.Spelling)
			}
		}
	},
})
