package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "mixed-naming", Severity: lint.Note, OptIn: true,
	Doc: lint.Doc{
		Summary: "A tool's name is in another style than most on its server.",
		Why: "A model that recalls a name tends to write it in the style of its neighbours. No style is better " +
			"than another.",
		Bad: "- {name: get_order, inputSchema: {type: object}}\n- {name: list_orders, inputSchema: {type: object}}\n" +
			"- {name: shipOrder, inputSchema: {type: object}}\n",
		Good: "- {name: get_order, inputSchema: {type: object}}\n- {name: list_orders, inputSchema: {type: object}}\n" +
			"- {name: ship_order, inputSchema: {type: object}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		usual := namesOn.Of(p, t.Server).style
		style := words.StyleOf(t.Name)
		if style != usual && style != words.NoStyle && usual != words.NoStyle && usual != words.Mixed {
			name := usual.Join(words.Split(t.Name))
			f := p.Report(t, t.At("name"), "%s is in %s, but most names on this server are in %s",
				quoteCut(t.Name), style, usual).
				WithHelp("%s", renamingHelp(t, "rename it "+quoteCut(name)))
			rename(p, f, name)
		}
	},
})
