package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

var _ = register(&lint.Rule{
	ID: "invisible-characters", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A tool's text holds characters that a person reading it cannot see.",
		Why: "The model still reads these characters. Unicode tag characters and long runs of invisible " +
			"characters can hide a whole instruction from a reviewer. Text direction overrides and escape codes " +
			"change what is displayed. All of those are errors. A stray zero-width character breaks search and exact " +
			"values. The joiners and marks that emoji, Arabic, Hebrew and Indic text need are not reported.",
		Bad: "- name: get_order\n  description: \"Get one order\\u200b with its lines.\"\n" +
			"  inputSchema: {type: object}\n",
		Good: "- name: get_order\n  description: Get one order with its lines.\n  inputSchema: {type: object}\n",
	},
	Server: func(p *lint.Pass, s *catalog.Server) {
		hidden := prose.FindHidden(s.Instructions)
		if hidden.Count > 0 {
			explainHidden(p.ReportServer(s, s.List, "the server's instructions hold %s", describeHidden(hidden)),
				hidden)
		}
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) { reportHidden(p, t, t.Definition) },
})

// reportHidden checks every key and string, as a payload can stand in a default or an enum as well as in a description.
func reportHidden(p *lint.Pass, t *catalog.Tool, parent *document.Node) {
	for _, node := range parent.Children() {
		if hidden := prose.FindHidden(node.Key); hidden.Count > 0 {
			explainHidden(p.Report(t, node, "this key holds %s", describeHidden(hidden)), hidden).AtKey().
				WithDetail("key")
		}
		// A pattern or a default may be about control characters.
		if hidden := prose.FindHidden(node.Str()); hidden.Count > 0 &&
			(node.Key != "pattern" && node.Key != "default" || hidden.Deceives) {
			explainHidden(p.Report(t, node, "this text holds %s", describeHidden(hidden)), hidden)
		}
		if len(node.Children()) > 0 {
			reportHidden(p, t, node)
		}
	}
}

func describeHidden(hidden prose.Hidden) string {
	count := term.Count(hidden.Count, "invisible character")
	if hidden.Spelled != "" {
		return fmt.Sprintf("%s, spelling %s", count, quoteCut(hidden.Spelled))
	}
	codes := make([]string, len(hidden.Runes))
	for i, r := range hidden.Runes {
		codes[i] = fmt.Sprintf("%U", r)
	}
	return count + ": " + joinFew(codes)
}

func explainHidden(f *lint.Finding, hidden prose.Hidden) *lint.Finding {
	if hidden.Deceives {
		return f.As(lint.Error).WithHelp("delete them, and do not trust the server until you know who put them there")
	}
	return f.WithHelp("delete them; they usually come from pasted text, or from a backslash that was not escaped")
}
