package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "duplicate-key", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An object gives one key twice.",
		Why: "Most parsers silently keep the last value, so the first is lost. Strict parsers refuse the whole " +
			"list of tools.",
		Bad: "- name: get_order\n  description: Get one order.\n  description: Returns its lines and total.\n" +
			"  inputSchema: {type: object}\n",
		Good: "- name: get_order\n  description: Get one order. Returns its lines and total.\n" +
			"  inputSchema: {type: object}\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		for _, member := range s.RepeatedKeys {
			explainRepeat(p.ReportServer(s, member, repeatedKeyMessage, member.Key)).WithDetail(member.PointerFrom(nil))
		}
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, member := range t.RepeatedKeys {
			explainRepeat(p.Report(t, member, repeatedKeyMessage, member.Key))
		}
	},
})

const repeatedKeyMessage = "the key %q is given twice, and only this value counts"

func explainRepeat(f *lint.Finding) *lint.Finding {
	return f.AtKey().WithHelp("merge the two, or delete one")
}
