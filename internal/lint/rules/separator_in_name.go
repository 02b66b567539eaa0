package rules

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "separator-in-name", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A name holds the separator that a target puts between a server's name and a tool's.",
		Why: "The joined name, such as `mcp__shop__orders__list`, can be split in two ways. Permission rules and " +
			"gateways that split it then take the tool for another server's, or do not find it " +
			"(google-gemini/gemini-cli#27981, Zoo-Code-Org/Zoo-Code#1731).",
		Config: "targets: [claude-code]\n",
		Bad:    "- name: orders__list\n  inputSchema: {type: object}\n",
		Good:   "- name: orders_list\n  inputSchema: {type: object}\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		for _, host := range p.Hosts {
			separator := host.Naming.Separator
			if separator == "" {
				continue
			}
			// A name that ends in half of the separator moves it as well.
			name := host.Naming.Clean(s.Name)
			if strings.Contains(name, separator) || strings.HasSuffix(name, separator[:1]) {
				p.ReportServer(s, s.List,
					"%s puts %q between a server's name and a tool's, so it cannot tell where %s ends",
					host.Name, separator, quoteCut(s.Name)).WithHelp("name the server with letters and digits alone")
				return
			}
		}
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, host := range p.Hosts {
			// Hosts expect single underscores in a tool's name, and split at the first.
			separator := host.Naming.Separator
			if len(separator) < 2 || !strings.Contains(t.Name, separator) {
				continue
			}
			f := p.Report(t, t.At("name"), "the name holds %q, which %s puts between a server's name and a tool's",
				separator, host.Name)
			f.WithHelp("use a single underscore").PartOf(repeated("separator"))
			rename(p, f, strings.Join(strings.FieldsFunc(t.Name, func(r rune) bool { return r == '_' }), "_"))
			return
		}
	},
})
