package lint

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

// Checklist says how the catalog stands against one directory's review. Ignores and the baseline do not change it,
// as a reviewer knows of neither.
type Checklist struct {
	Target string `json:"target"`
	Name   string `json:"name"`
	// Source is where the criteria are published, and AsOf the month in which they were read.
	Source string `json:"source"`
	AsOf   string `json:"as_of"`
	// Verdict is Failed if any item is, and otherwise Manual, as every review has items for a person.
	Verdict Status          `json:"verdict"`
	Items   []ChecklistItem `json:"items"`
}

// Count returns the number of items with a status.
func (c *Checklist) Count(status Status) int {
	count := 0
	for _, item := range c.Items {
		if item.Status == status {
			count++
		}
	}
	return count
}

// ChecklistItem is one criterion of a review.
type ChecklistItem struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Status Status `json:"status"`
	// Reason says why an item that has rules is still for a person to check.
	Reason string `json:"reason,omitempty"`
	// Rules are those whose findings fail the item or put it in doubt, and Tools the IDs of what they are about.
	Rules []string `json:"rules"`
	Tools []string `json:"tools"`
	// Findings are those findings, one for each place.
	Findings []*Finding `json:"-"`
}

// Status is how a criterion stands.
type Status string

// The statuses.
const (
	Passed Status = "passed"
	Failed Status = "failed"
	// Manual means that a person must check.
	Manual Status = "manual"
)

func (r *run) checklists(findings []*Finding) []Checklist {
	var lists []Checklist
	for _, host := range r.Hosts {
		if host.Review == nil {
			continue
		}
		source := host.Review.Source
		list := Checklist{Target: host.ID, Name: host.Name, Source: source.Where, AsOf: source.Date, Verdict: Manual}
		for _, criterion := range host.Review.Criteria {
			list.Items = append(list.Items, r.judge(host, criterion, findings))
		}
		if list.Count(Failed) > 0 {
			list.Verdict = Failed
		}
		lists = append(lists, list)
	}
	return lists
}

func (r *run) judge(host *hosts.Host, criterion hosts.Criterion, findings []*Finding) ChecklistItem {
	var failing, doubting []*Finding
	for _, f := range findings {
		// Each server is submitted by itself.
		acrossServers := slices.ContainsFunc(f.Related, func(other Place) bool { return other.Server != f.Server })
		switch {
		case !slices.Contains(criterion.Rules, f.Rule) || acrossServers || host.Spares(f.harm):
		case f.Severity == Error || f.harm.Certain():
			failing = append(failing, f)
		default:
			doubting = append(doubting, f)
		}
	}
	item := ChecklistItem{ID: criterion.ID, Text: criterion.Text, Status: Manual, Rules: []string{}, Tools: []string{}}
	switch {
	case failing != nil:
		item.Status = Failed
		item.Findings = failing
	case doubting != nil:
		item.Findings = doubting
	case criterion.Rules != nil:
		item.Reason = r.whyNotPassed(criterion)
		if item.Reason == "" {
			item.Status = Passed
		}
	}
	for _, f := range item.Findings {
		item.Rules = append(item.Rules, f.Rule)
		item.Tools = append(item.Tools, strings.TrimSuffix(f.ID(), "/"))
	}
	slices.Sort(item.Rules)
	slices.Sort(item.Tools)
	item.Rules = slices.Compact(item.Rules)
	item.Tools = slices.Compact(item.Tools)
	return item
}

// whyNotPassed says why a criterion whose rules found nothing is still open, or returns "".
func (r *run) whyNotPassed(criterion hosts.Criterion) string {
	for _, id := range criterion.Rules {
		if !slices.ContainsFunc(r.rules, func(rule *enabledRule) bool { return rule.ID == id }) {
			return "the rule " + id + " is off"
		}
	}
	lacksNotes := func(t *catalog.Tool) bool { return !t.HasNotes() }
	switch {
	case criterion.PassedBy == hosts.Person:
		return "nothing was found, but the rules know only the commonest forms"
	case criterion.PassedBy == hosts.Notes && slices.ContainsFunc(r.Catalog.Tools, lacksNotes):
		return "word lists found nothing; toolcrib enrich has a language model read the tools"
	}
	return ""
}
