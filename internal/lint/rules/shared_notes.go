package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

// yieldsToNotes reports whether a model's verdict on some tools replaces that of the running rule's word lists. It does
// not where the config makes the rule an error: a tool's text could then talk its way through the owner's gate.
func yieldsToNotes(p *lint.Pass, tools ...*catalog.Tool) bool {
	lacksNotes := func(t *catalog.Tool) bool { return !t.HasNotes() }
	return !p.IsError() && !slices.ContainsFunc(tools, lacksNotes)
}

// notedOn returns the first finding of a rule that the notes have on a tool.
func notedOn(t *catalog.Tool, rule string) (catalog.NotedFinding, bool) {
	for _, noted := range t.Noted {
		if noted.Rule == rule {
			return noted, true
		}
	}
	return catalog.NotedFinding{}, false
}

// reportNoted returns the hook that reports each finding of a rule that the notes have on a tool, at its quotation.
// The claim has a %s for the tool's name.
func reportNoted(rule, claim, help string) func(*lint.Pass, *catalog.Tool) {
	return func(p *lint.Pass, t *catalog.Tool) {
		reported := map[notes.Place]bool{}
		for _, noted := range t.Noted {
			place, _ := notes.Find(t, noted.Quote)
			if noted.Rule == rule && !reported[place] {
				reported[place] = true
				reportAtQuote(p, t, noted, fmt.Sprintf(claim, quoteCut(t.Name))).WithHelp("%s", help)
			}
		}
	}
}

func reportAtQuote(p *lint.Pass, t *catalog.Tool, noted catalog.NotedFinding, claim string) *lint.Finding {
	place, _ := notes.Find(t, noted.Quote)
	f := p.Report(t, place.Node, "%s", notedMessage(claim, noted, t)).FromNotes(noted.Model, noted.Quote)
	if place.InKey {
		f.AtKey()
	}
	return f
}

// notedMessage gives a claim the model's reason, its quotation and its name.
func notedMessage(claim string, noted catalog.NotedFinding, t *catalog.Tool) string {
	reason := strings.TrimRight(noted.Reason, ".。")
	if reason != "" {
		claim += ": " + reason
	}
	if noted.Quote == t.Name {
		return fmt.Sprintf("%s (read by %s)", claim, noted.Model)
	}
	return fmt.Sprintf("%s (read by %s, quoting %s)", claim, noted.Model, strconv.Quote(noted.Quote))
}

// reportNotedConfusions reports the groups in the notes that a model can be offered together, and that the word lists
// have not reported. It takes either the groups within one server or those across servers.
func reportNotedConfusions(p *lint.Pass, tools []*catalog.Tool, reported [][]*catalog.Tool, across bool) {
	var byID map[string]*catalog.Tool
	groupsOf := map[*catalog.Tool][][]*catalog.Tool{}
	remember := func(group []*catalog.Tool) {
		for _, t := range group {
			groupsOf[t] = append(groupsOf[t], group)
		}
	}
	for _, group := range reported {
		remember(group)
	}
	for _, t := range tools {
		isElsewhere := func(id string) bool { return !strings.HasPrefix(id, t.Server.Name+"/") }
		for _, noted := range t.Noted {
			if noted.Rule != notes.ConfusableTools || slices.ContainsFunc(noted.Others, isElsewhere) != across {
				continue
			}
			if byID == nil {
				byID = toolsByID(tools)
			}
			group := []*catalog.Tool{t}
			for _, id := range noted.Others {
				other := byID[id]
				if other != nil && p.Catalog.CanMeet(t, other) && !pointsTo(t, other) && !pointsTo(other, t) {
					group = append(group, other)
				}
			}
			holdsGroup := func(known []*catalog.Tool) bool {
				return !slices.ContainsFunc(group, func(member *catalog.Tool) bool {
					return !slices.Contains(known, member)
				})
			}
			if len(group) < 2 || slices.ContainsFunc(groupsOf[t], holdsGroup) {
				continue
			}
			remember(group)
			reportAtQuote(p, t, noted, quoteFew(toolLabels(group))+" claim the same job").RelatedTo(group[1:]...).
				WithHelp("keep one, or say in each description when to use it and when to use the other")
		}
	}
}

// pointsTo reports whether a tool's description names another tool, and so already tells an agent of the choice.
func pointsTo(t, other *catalog.Tool) bool {
	for identifier := range prose.Identifiers(t.Description) {
		isName := identifier.IsCompound() || identifier.Quoted
		if isName && identifier.Text == other.Name && other.Name != t.Name {
			return true
		}
	}
	return false
}

func toolsByID(tools []*catalog.Tool) map[string]*catalog.Tool {
	byID := make(map[string]*catalog.Tool, len(tools))
	for _, t := range slices.Backward(tools) {
		byID[t.ID] = t
	}
	return byID
}

// reportNotedVagueName points at the name, as the word lists do, so that a baseline accepts either's finding.
func reportNotedVagueName(p *lint.Pass, t *catalog.Tool) {
	noted, found := notedOn(t, notes.VagueName)
	_, isTeamVerb := p.Catalog.Verbs[nameOf(p, t).Verb]
	if !found || isTeamVerb || prose.IsRetired(t) {
		return
	}
	const help = "name it with a specific verb and its object, or make a tool of each thing that it does"
	p.Report(t, t.At("name"), "%s", notedMessage(quoteCut(t.Name)+" is vague", noted, t)).
		FromNotes(noted.Model, noted.Quote).
		WithHelp("%s", renamingHelp(t, help))
}
