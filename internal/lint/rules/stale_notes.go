package rules

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
)

var _ = register(&lint.Rule{
	ID: "stale-notes", Severity: lint.Note,
	Doc: lint.Doc{
		Summary: "The project keeps notes from a language model, and some tools were added or changed after the " +
			"notes were written.",
		Why: "Without current notes, lint judges those tools by its word lists alone, and a search finds them " +
			"only by the words in their definitions. `toolcrib enrich --check` fails for the same reason.",
		Notes: `{"notes": 1, "model": "my-model", "tools": {"get_order": {"hash": "1f8ec009f5f26fdb", "effect": ` +
			`"read"}}}` + "\n",
		Bad:  "- {name: get_order, description: Get an order and its lines., inputSchema: {type: object}}\n",
		Good: "- {name: get_order, description: Get an order., inputSchema: {type: object}}\n",
	},
	Catalog: func(p *lint.Pass) {
		if !p.Catalog.UsesNotes {
			return
		}
		// The notes of a name that a server lists twice are about its first tool.
		seen := map[string]bool{}
		var unread []string
		for _, t := range p.Catalog.Tools {
			if t.Name != "" && t.Notes == nil && !seen[t.ID] {
				unread = append(unread, t.ID)
			}
			seen[t.ID] = true
		}
		if len(unread) == 0 {
			return
		}
		// A baseline then accepts these tools only, and not whichever change next.
		slices.Sort(unread)
		detail := fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, unread)))
		p.ReportCatalog("the notes are missing or stale for %s: %s", term.Count(len(unread), "tool"), quoteFew(unread)).
			WithDetail(detail).WithHelp("run toolcrib enrich, and commit the notes")
	},
})
