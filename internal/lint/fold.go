package lint

import "slices"

// A Decision is one choice of a server's maker that draws a finding on tool after tool.
type Decision struct {
	ID string
	// Rule, if set, is the rule that speaks for the decision: on a tool that it reports, it takes in other rules' findings.
	Rule string
	// Say returns the message for the findings together, which are on that many tools.
	Say func(findings []*Finding, tools int) string
	// Help replaces the first finding's, unless it is empty.
	Help string
}

// fewestOfDecision is how many findings it takes for a Decision to be said once. Fewer are clearer one by one.
const fewestOfDecision = 3

// PartOf marks the finding as one result of a decision. Ignores and the baseline still take it by itself.
func (f *Finding) PartOf(decision *Decision) *Finding {
	f.decision = decision
	return f
}

type foldKey struct{ rule, server, decision string }

// fold replaces the findings of each decision, and of each rule that has a Fold, with one a server.
func fold(findings []*Finding, rules Rules) []*Finding {
	spokenFor := map[foldKey]map[string]bool{}
	for _, f := range findings {
		if d := f.decision; d != nil && d.Rule == f.Rule {
			key := foldKey{f.Rule, f.Server, d.ID}
			if spokenFor[key] == nil {
				spokenFor[key] = map[string]bool{}
			}
			spokenFor[key][f.Tool] = true
		}
	}
	groups, keys := map[foldKey][]*Finding{}, make([]foldKey, len(findings))
	for i, f := range findings {
		keys[i] = foldKey{rule: f.Rule, server: f.Server}
		if d := f.decision; d != nil {
			keys[i].decision = d.ID
			if lead := (foldKey{d.Rule, f.Server, d.ID}); len(spokenFor[lead]) >= fewestOfDecision && spokenFor[lead][f.Tool] {
				keys[i] = lead
			}
		}
		groups[keys[i]] = append(groups[keys[i]], f)
	}
	folded := []*Finding{}
	wholes := map[foldKey]*Finding{}
	for key, group := range groups {
		wholes[key] = foldGroup(group, rules.Lookup(key.rule))
	}
	for i, f := range findings {
		if whole := wholes[keys[i]]; whole == nil {
			folded = append(folded, f)
		} else if f == whole.Folded[0] {
			folded = append(folded, whole)
		}
	}
	return folded
}

// foldGroup returns one finding for a group, where the rule's largest or first stood, or nil if they are to stay apart.
func foldGroup(group []*Finding, rule *Rule) *Finding {
	decision := group[0].decision
	if decision == nil && (rule == nil || rule.Fold == nil || len(group) < 2) || decision != nil && len(group) < fewestOfDecision {
		return nil
	}
	isOwn := func(f *Finding) bool { return f.Rule == rule.ID }
	own := slices.DeleteFunc(slices.Clone(group), func(f *Finding) bool { return !isOwn(f) })
	slices.SortStableFunc(own, func(a, b *Finding) int { return b.weight - a.weight })
	whole := *own[0]
	whole.Folded, whole.Related = append(own, slices.DeleteFunc(slices.Clone(group), isOwn)...), nil
	tools := map[string]bool{whole.Tool: true}
	for _, f := range whole.Folded[1:] {
		if isOwn(f) {
			whole.Related, tools[f.Tool] = append(whole.Related, f.Place), true
		}
		if f.Severity.AtLeast(whole.Severity) {
			whole.Severity = f.Severity
		}
	}
	if decision == nil {
		whole.Message = rule.Fold(whole.Folded, len(tools))
		return &whole
	}
	whole.Message = whole.decision.Say(whole.Folded, len(tools))
	if whole.decision.Help != "" {
		whole.Help = whole.decision.Help
	}
	return &whole
}
