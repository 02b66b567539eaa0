package rules

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "missing-title", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool has no title, and a targeted server directory requires one.",
		Why: "Hosts show the title to people when they ask for approval, and the server directory rejects a " +
			"server whose tools have no title.",
		Config: "targets: [claude-directory]\n",
		Bad:    "- name: list_orders\n  inputSchema: {type: object}\n",
		Good:   "- name: list_orders\n  title: List orders\n  inputSchema: {type: object}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		harm := hosts.HarmOf(p.Hosts, hosts.NoTitle)
		if len(harm) > 0 && strings.TrimSpace(t.Title) == "" && takesAnnotations(t) {
			p.Report(t, t.At(), "%s has no title", quoteCut(t.Name)).
				WithHelp(`add a "title" of a few words for people to read`).
				Hurting(harm).PartOf(manyTools("titles", "have no title", harm)).
				UnsafeFix(setting(document.NewString(titleFrom(t.Name)), "title"), "give it the title %s",
					quoteCut(titleFrom(t.Name)))
		}
	},
})

func titleFrom(name string) string {
	title := []rune(cmp.Or(strings.Join(words.Split(name), " "), name))
	title[0] = unicode.ToUpper(title[0])
	return string(title)
}
