package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "unknown-tool-reference", Severity: lint.Warning,
	// An operation's prose speaks of responses and headers, never of tools.
	SkipsOperations: true,
	Doc: lint.Doc{
		Summary: "A description sends the model to a tool that does not exist.",
		Why: "The tool was renamed, removed or is not switched on, and the model calls it all the same. " +
			"A reference that only lacks the server's prefix, or differs in case and separators, is a note.",
		Bad: "- {name: get_order, description: Get one order. Use find_orders first to learn its ID., inputSchema: " +
			"{type: object}}\n" +
			"- {name: search_orders, description: Search orders by customer or date., inputSchema: {type: object}}\n",
		Good: "- {name: get_order, description: Get one order. Use search_orders first to learn its ID., " +
			"inputSchema: {type: object}}\n" +
			"- {name: search_orders, description: Search orders by customer or date., inputSchema: {type: object}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if t.Server.NextCursor != nil {
			return
		}
		reported := map[string]bool{}
		for _, r := range referencesOf.Of(p, t) {
			mayBeTool := r.Sort == prose.Tool || r.Sort == prose.Used && r.IsCompound()
			if !mayBeTool || reported[r.Text] {
				continue
			}
			meant, prefixed := toolSpelledAs(p, t.Server, r.Text)
			exists := toolsByName.Of(p)[r.Text] != nil && !prefixed
			isItself := meant == t && r.Sort == prose.Used
			if exists || isItself || !meansTool(p, t, r, meant) {
				continue
			}
			reported[r.Text] = true
			f := p.Report(t, r.in, "%s refers to %s, but there is no such tool",
				describedThing(t, r.in), quoteCut(r.Text)).WithDetail(r.Text)
			if meant != nil {
				f.WithHelp("write %s", quoteCut(meant.Name)).As(lint.Note)
			} else if synonym := synonymOf(p, t.Server, r.Text); synonym != nil {
				f.WithHelp("write %s", quoteCut(synonym.Name))
			} else {
				f.WithHelp("correct the name, remove the advice, or offer that tool too")
			}
		}
	},
})

// meansTool reports whether an identifier that is no tool's name was nevertheless meant as one.
func meansTool(p *lint.Pass, t *catalog.Tool, r reference, meant *catalog.Tool) bool {
	names := namesOn.Of(p, t.Server)
	style := words.StyleOf(r.Text)
	switch {
	case !r.IsCompound():
		return r.Sort == prose.Tool && meant != nil && !strings.EqualFold(meant.Name, r.Text)
	case meant == nil && hasDescribedSelector.Of(p, t):
		return false // It may be one of the tool's own actions, which no enum lists.
	case meant != nil && (r.Sort == prose.Tool || r.Quoted || style != words.Kebab || names.style == words.Kebab):
	case style == words.Pascal && names.style != style || style == words.Mixed && r.Sort != prose.Tool:
		return false
	case r.Sort == prose.Used && (style != names.style || !prose.OpensWithVerb(r.Text, names.prefix)):
		return false
	case style != names.style && !prose.OpensWithVerb(r.Text, names.prefix):
		return false
	}
	return !inVocabulary(p, t, r.Text)
}

var hasDescribedSelector = &lint.PerVisit[bool]{Compute: func(p *lint.Pass, t *catalog.Tool) bool {
	return slices.ContainsFunc(selectorsOf(p, t), func(s reading.Selector) bool { return s.Described })
}}

// toolSpelledAs returns the server's tool whose name is an identifier but for case and separators, or but for its first
// word.
func toolSpelledAs(p *lint.Pass, s *catalog.Server, identifier string) (meant *catalog.Tool, prefixed bool) {
	names, key := namesOn.Of(p, s), words.Key(identifier)
	t := names.byKey[key]
	if t != nil {
		return t, false
	}
	return names.byBareKey[key], names.byBareKey[key] != nil
}

// synonymOf returns the one tool of a server whose name means what an identifier does.
func synonymOf(p *lint.Pass, s *catalog.Server, identifier string) *catalog.Tool {
	name := vocabulary.Of(p).Name(identifier, nil)
	return toolsByMeaning.Of(p, s)[meaningOf(&name)]
}

// toolsByMeaning holds a server's tools under what their names mean, and nil for a meaning that two have.
var toolsByMeaning = &lint.PerServer[map[string]*catalog.Tool]{Compute: func(
	p *lint.Pass, server *catalog.Server,
) map[string]*catalog.Tool {
	byMeaning := map[string]*catalog.Tool{"": nil}
	for _, t := range server.Tools {
		name := nameOf(p, t)
		addIfUnique(byMeaning, meaningOf(name), t)
	}
	return byMeaning
}}

func meaningOf(name *reading.Name) string {
	if name.Action == "" || name.Head == "" {
		return ""
	}
	return name.Action + " " + strings.Join(name.Objects, " ")
}
