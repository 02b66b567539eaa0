package rules

import (
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "unlisted-tools", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A server lists far fewer tools than its source code declares.",
		Why: "Many servers leave tools out until they are given a token or a flag, so a clean result covers " +
			"only some of what users will get. The rule needs the server's source, and reports when a third or more " +
			"of the declared tools, and at least three, are not listed.",
		Bad:      "- {name: get_order, inputSchema: {type: object}}\n",
		Good:     exampleTools("get_order", "ship_order", "hold_order", "cancel_order"),
		Declared: []string{"get_order", "ship_order", "hold_order", "cancel_order"},
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		const fewest = 3
		if len(s.Unlisted) < fewest || 2*len(s.Unlisted) < len(s.Tools) {
			return
		}
		p.ReportServer(s, s.List, "the server lists %s, and its source declares %d more that were not checked: %s",
			term.Count(len(s.Tools), "tool"), len(s.Unlisted), quoteFew(s.Unlisted)).
			WithHelp("start it with the tokens and flags that switch them on; a made-up token is often enough")
	},
})

func exampleTools(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		fmt.Fprintf(&text, "- {name: %s, inputSchema: {type: object}}\n", name)
	}
	return text.String()
}
