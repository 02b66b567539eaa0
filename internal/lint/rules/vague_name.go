package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/lint/internal/vague"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

type vagueNameOptions struct {
	Words []string `json:"words" doc:"More words that make a name vague wherever they stand."`
}

var _ = register(&lint.Rule{
	ID: "vague-name", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A name does not say what the tool does, or what it acts on.",
		Why: "A model chooses by name first, and a host that loads tools lazily may show the model only the " +
			"name. Hosts merge the tools of many servers, so `search`, `get_data` and `manage_orders` are vague even " +
			"on a server with a clear name. A verb listed under `verbs` in the config is taken to have a meaning for " +
			"your team.",
		Bad: "- name: search\n  description: Search orders by customer or date.\n  inputSchema: {type: object}\n",
		Good: "- name: search_orders\n  description: Search orders by customer or date.\n" +
			"  inputSchema: {type: object}\n",
	},
	Options: func() any { return &vagueNameOptions{} },
	Notes:   reportNotedVagueName,
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		name := nameOf(p, t)
		fault, word := vague.Judge(name)
		if fault == vague.NoFault && hidesActions(p, t, name) {
			fault = vague.NoAction
		}
		if yieldsToNotes(p, t) {
			fault = vague.NoFault
		}
		for _, banned := range lint.OptionsOf[vagueNameOptions](p).Words {
			if slices.Contains(name.Words, strings.ToLower(banned)) {
				fault, word = vague.NoAction, banned
			}
		}
		if fault == vague.NoFault || isClearHere(p, t, fault, word) {
			return
		}
		// A deprecated tool is kept for the sake of its name.
		if prose.IsRetired(t) {
			return
		}
		at, quoted := t.At("name"), quoteCut(t.Name)
		translated := word == "" || !strings.Contains(strings.ToLower(t.Name), strings.ToLower(word))
		var f *lint.Finding
		switch {
		case fault == vague.NoObject, fault == vague.EmptyObject && translated:
			f = p.Report(t, at, "%s does not say what it acts on", quoted)
		case fault == vague.EmptyObject:
			f = p.Report(t, at, "%s does not say what it acts on: %s could be anything", quoted, quoteCut(word))
		case fault == vague.NoAction && translated:
			f = p.Report(t, at, "%s does not say what it does", quoted)
		case fault == vague.NoAction:
			f = p.Report(t, at, "%s does not say what it does: %s could mean anything", quoted, quoteCut(word))
		default:
			f = p.Report(t, at, "%s says neither what it does nor what it acts on", quoted)
		}
		help, better := vagueNameHelp(p, t, name, fault)
		f.WithHelp("%s", renamingHelp(t, help))
		rename(p, f, better)
		if fault == vague.NoAction {
			f.PartOf(bundledActions("have names that do not say what they do"))
		}
	},
})

// isClearHere reports whether a word that is vague in general has a definite meaning in this tool, server or team.
func isClearHere(p *lint.Pass, t *catalog.Tool, fault vague.Fault, word string) bool {
	_, isTeamVerb := p.Catalog.Verbs[word]
	switch {
	case fault == vague.NoAction && isTeamVerb, isArithmetic(t), readsThem(p, t, fault, word):
		return true
	case fault == vague.EmptyObject && isKindOfRecord(p, t, nameOf(p, t).Head):
		return true
	}
	return fault != vague.NoObject && isIdentified(p, t, word)
}

// isIdentified reports whether a loose noun is a kind of record on this server, as "task" is where a tool creates one
// or takes a task_id.
func isIdentified(p *lint.Pass, t *catalog.Tool, word string) bool {
	noun := lexicon.Noun(word)
	if !lexicon.Is(noun, lexicon.Machinery) || nameOf(p, t).Verb == "" {
		return false
	}
	_, isCreated := toolsByMeaning.Of(p, t.Server)["create "+noun]
	return isCreated || inVocabulary(p, t, noun+"_id")
}

// isArithmetic reports whether a tool called "add" adds numbers, for which the verb is enough.
func isArithmetic(t *catalog.Tool) bool {
	return t.Name == "add" && len(t.Parameters()) > 0 &&
		!slices.ContainsFunc(t.Parameters(), func(parameter *document.Node) bool {
			return !schema.HasType(parameter, "number") && !schema.HasType(parameter, "integer")
		})
}

// readsThem reports whether a plural such as the "actions" of customer_actions names the records that a tool reads.
func readsThem(p *lint.Pass, t *catalog.Tool, fault vague.Fault, word string) bool {
	if fault != vague.NoAction || words.Singular(word) == word || len(selectorsOf(p, t)) > 0 {
		return false
	}
	reads := infer.Declared(t) == policy.EffectRead || inferredEffect.Of(p, t).Effect == policy.EffectRead
	return reads && strings.Contains(strings.ToLower(sentence.First(t.Description)), word)
}

func selectorsOf(p *lint.Pass, t *catalog.Tool) []reading.Selector {
	return vocabulary.Of(p).Selectors(schema.Parameters(t.InputSchema))
}

// isKindOfRecord reports whether a loose noun is the product's own term, as "item" is in a vault of items.
// That shows in a parameter such as item_id, or in tools that both create and list it.
func isKindOfRecord(p *lint.Pass, t *catalog.Tool, noun string) bool {
	if lexicon.Is(noun, lexicon.Mass|lexicon.Facet) {
		return false
	}
	meanings := toolsByMeaning.Of(p, t.Server)
	_, isCreated := meanings["create "+noun]
	_, isListed := meanings["list "+noun]
	return isCreated && isListed || inVocabulary(p, t, noun+"_id")
}

// hidesActions reports whether a name is only an object, such as "sales_orders", over a parameter that chooses what to
// do with them.
func hidesActions(p *lint.Pass, t *catalog.Tool, name *reading.Name) bool {
	if name.Verb != "" {
		return false
	}
	// A longer name may open with a verb that the lexicon lacks, whose steps are the choices. Steps seldom include a
	// read.
	actions := splitByAction(p, t, name)
	reads := func(action []string) bool {
		return slices.ContainsFunc(action, func(word string) bool {
			return lexicon.IsCommand(word) && lexicon.Of(word).Verb.Effect == policy.EffectRead
		})
	}
	return len(actions) > 2 && (len(name.Words) == 1 || slices.ContainsFunc(actions, reads))
}

// vagueNameHelp also returns the name that it suggests, if it suggests one.
func vagueNameHelp(p *lint.Pass, t *catalog.Tool, name *reading.Name, fault vague.Fault) (help, better string) {
	server := namesOn.Of(p, t.Server)
	style := cmp.Or(server.style, words.Snake)
	parts := splitByAction(p, t, name)
	if len(parts) > 1 && fault != vague.NoObject {
		names := make([]string, len(parts))
		for i, part := range parts {
			names[i] = style.Join(part)
		}
		return "make a tool of each action: " + quoteFew(names), ""
	}
	opening := readingOf.Of(p, t).Opening(nil)
	better = style.Join(vague.Better(name, &opening, t.InputSchema.Get("required").Strings(), serverNouns(t.Server)))
	switch {
	case better != "" && server.byKey[words.Key(better)] == nil:
		return "its definition suggests " + quoteCut(better), better
	case fault == vague.NoAction:
		return "name the one thing that it does, or make a tool of each", ""
	case fault == vague.NoMeaning || name.Action == "manage":
		return "name it with a verb and its object, as in " + style.Join([]string{"cancel", "order"}), ""
	}
	return "add what it acts on, as in " + style.Join([]string{"search", "orders"}), ""
}

// serverNouns returns a test of whether a server's names, those of its tools or of their parameters, have a noun.
func serverNouns(s *catalog.Server) func(noun string) bool {
	// A large server would make each suggestion cost as much as all its names.
	const mostTools = 200
	return func(noun string) bool {
		hasNoun := func(name string) bool { return strings.Contains(strings.ToLower(name), noun) }
		return slices.ContainsFunc(s.Tools[:min(len(s.Tools), mostTools)], func(t *catalog.Tool) bool {
			return hasNoun(t.Name) || slices.ContainsFunc(t.Parameters(), func(p *document.Node) bool {
				return hasNoun(p.Key)
			})
		})
	}
}

// splitByAction returns a name for each value of the parameter that chooses what a tool does.
func splitByAction(p *lint.Pass, t *catalog.Tool, name *reading.Name) [][]string {
	for _, selector := range selectorsOf(p, t) {
		names := vague.Split(name, &selector)
		if names != nil && !selector.IsHTTP() {
			return names
		}
	}
	return nil
}
