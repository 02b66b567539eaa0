package rules

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "copied-description", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Tools of one server have the very same description.",
		Why: "The description was copied and not changed, so it is either wrong for one of the tools or does not " +
			"say how they differ.",
		Bad: "- {name: ship_order, description: Hand a paid order to the carrier., inputSchema: {type: object}}\n" +
			"- {name: hold_order, description: Hand a paid order to the carrier., inputSchema: {type: object}}\n",
		Good: "- {name: ship_order, description: Hand a paid order to the carrier., inputSchema: {type: object}}\n" +
			"- {name: hold_order, description: Keep a paid order in the warehouse., inputSchema: {type: object}}\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		for _, group := range groupTools(s.Tools, func(t *catalog.Tool) string {
			return strings.TrimSpace(t.Description)
		}) {
			text := group[0].Description
			if prose.IsBlank(text) || prose.IsPlaceholder(text) || prose.IsDeprecated(text) {
				continue
			}
			// Tools with one name are a collision.
			group = firstOfEach(group, func(t *catalog.Tool) string { return nameKey.Of(p, t) })
			if len(group) < 2 {
				continue
			}
			for _, m := range offeredTogether(p, group) {
				first := m.tools[0]
				p.Report(first, first.At("description"), "%s have the same description", quoteFew(toolLabels(m.tools))).
					RelatedTo(m.tools[1:]...).WithHelp("say in each what only that tool does")
			}
		}
	},
})
