package lint

import (
	"cmp"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A Cause is what several findings on one server have in common, such as a choice of the server's maker that shows in
// tool after tool. They are reported as one finding.
type Cause struct {
	// ID tells a rule's causes apart. It is empty in a Rule's own Cause.
	ID string
	// Fewest is how many findings it takes. Fewer are clearer one by one.
	Fewest int
	// Rule, if set, speaks for the cause: on a tool that it reports, it takes in other rules' findings of this cause.
	Rule string
	// Say returns the message for the findings together, which are on that many tools.
	Say func(findings []*Finding, tools int) string
	// Help replaces the first finding's, unless it is empty.
	Help string
}

// sharedComponent is the cause of the findings at one place of an OpenAPI description that several operations reach.
var sharedComponent = &Cause{Fewest: 2, Say: func(findings []*Finding, _ int) string { return findings[0].Message }}

// PartOf gives the finding a cause. Ignores and the baseline still take it by itself.
func (f *Finding) PartOf(cause *Cause) *Finding {
	f.cause = cause
	return f
}

// GroupBy returns, for each finding that has a key, all the findings with that key, in order.
func GroupBy[Key comparable](findings []*Finding, keyOf func(*Finding) (Key, bool)) [][]*Finding {
	members := make([]*[]*Finding, len(findings))
	byKey := map[Key]*[]*Finding{}
	for i, f := range findings {
		key, hasKey := keyOf(f)
		if !hasKey {
			continue
		}
		if byKey[key] == nil {
			byKey[key] = new([]*Finding)
		}
		members[i] = byKey[key]
		*members[i] = append(*members[i], f)
	}
	groups := make([][]*Finding, len(findings))
	for i, group := range members {
		if group != nil {
			groups[i] = *group
		}
	}
	return groups
}

// A causeKey is the same for all the findings that are to be reported as one.
type causeKey struct {
	rule, server, cause string
	// at is set for a shared component, whose cause is the finding's Detail.
	at document.Position
}

// merge replaces the findings of each cause by one. Every count of findings is taken after this.
func merge(findings []*Finding) []*Finding {
	speakers := speakersOf(findings)
	byCause := func(f *Finding) (causeKey, bool) {
		if f.cause == nil {
			return causeKey{}, false
		}
		key := causeKey{rule: f.cause.Rule, server: f.Server, cause: f.cause.ID}
		if len(speakers[key]) < f.cause.Fewest || !speakers[key][f.Tool] {
			key.rule = f.Rule
		}
		return key, true
	}
	findings = mergeBy(findings, byCause, func(f *Finding) *Cause { return f.cause })

	byComponent := func(f *Finding) (causeKey, bool) {
		isOnOperation := f.tool != nil && f.tool.Server.OpenAPI
		return causeKey{f.Rule, f.Server, f.Detail, f.Position}, isOnOperation && len(f.Related) == 0
	}
	return mergeBy(findings, byComponent, func(*Finding) *Cause { return sharedComponent })
}

// speakersOf returns, for each cause that has a Rule, the tools that this rule has reported.
func speakersOf(findings []*Finding) map[causeKey]map[string]bool {
	speakers := map[causeKey]map[string]bool{}
	for _, f := range findings {
		if f.cause == nil || f.cause.Rule != f.Rule {
			continue
		}
		key := causeKey{rule: f.Rule, server: f.Server, cause: f.cause.ID}
		if speakers[key] == nil {
			speakers[key] = map[string]bool{}
		}
		speakers[key][f.Tool] = true
	}
	return speakers
}

// mergeBy puts one finding for each large enough group where the group's heaviest or first finding stood.
func mergeBy(findings []*Finding, keyOf func(*Finding) (causeKey, bool), causeOf func(*Finding) *Cause) []*Finding {
	merged := []*Finding{}
	wholes := map[causeKey]*Finding{}
	for i, group := range GroupBy(findings, keyOf) {
		f := findings[i]
		if group == nil || len(group) < causeOf(f).Fewest {
			merged = append(merged, f)
			continue
		}
		key, _ := keyOf(f)
		if wholes[key] == nil {
			wholes[key] = wholeOf(group, key.rule, causeOf)
		}
		if wholes[key].Folded[0] == f {
			merged = append(merged, wholes[key])
		}
	}
	return merged
}

// wholeOf returns one finding of a rule that stands for a group, which may also hold findings of other rules.
func wholeOf(group []*Finding, rule string, causeOf func(*Finding) *Cause) *Finding {
	var own, others []*Finding
	for _, f := range group {
		if f.Rule == rule {
			own = append(own, f)
		} else {
			others = append(others, f)
		}
	}
	slices.SortStableFunc(own, func(a, b *Finding) int { return b.weight - a.weight })
	whole := *own[0]
	whole.cause = causeOf(own[0])
	whole.Folded = append(own, others...)
	whole.Related = make([]Place, 0, len(own)-1)
	tools := map[string]bool{whole.Tool: true}
	for _, f := range own[1:] {
		whole.Related = append(whole.Related, f.Place)
		tools[f.Tool] = true
	}
	for _, f := range group {
		if f.Severity.AtLeast(whole.Severity) {
			whole.Severity = f.Severity
		}
	}
	whole.Message = whole.cause.Say(whole.Folded, len(tools))
	whole.Help = cmp.Or(whole.cause.Help, whole.Help)
	return &whole
}

// isAboutServer reports whether the finding stands for others all over its server, and not only at one place.
func (f *Finding) isAboutServer() bool { return f.Folded != nil && f.cause != sharedComponent }
