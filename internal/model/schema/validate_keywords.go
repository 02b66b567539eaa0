package schema

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// An application works out one trial. It stops at the first fault, unless it is explaining.
type application struct {
	*validation
	trial
	verdict
	explaining bool
}

// settled reports whether nothing more is to be learnt from this trial.
func (a *application) settled() bool {
	hasExplainedEnough := !a.explaining || len(a.mismatches) >= mostMismatches
	return a.undecided != nil || !a.fits && hasExplainedEnough
}

func (a *application) fail(keyword, at *document.Node, complaint func() string) {
	a.fits = false
	if !a.explaining || len(a.mismatches) >= mostMismatches {
		return
	}
	message := complaint()
	isSame := func(known Mismatch) bool { return known.At == at && known.Message == message }
	if !slices.ContainsFunc(a.mismatches, isSame) {
		a.mismatches = append(a.mismatches, Mismatch{at, message, keyword})
	}
}

// failKeyword is fail for the value itself and a keyword of the rule's own schema.
func (a *application) failKeyword(name, format string, args ...any) {
	a.fail(a.rule.schema.Get(name), a.value, func() string { return fmt.Sprintf(format, args...) })
}

// require fails unless a value fits another rule.
func (a *application) require(r *rule, value *document.Node) verdict {
	if a.settled() {
		return verdict{}
	}
	t := trial{r, value, a.scope}
	result := a.judge(t)
	if !result.fits {
		a.fits = false
		if a.explaining {
			a.explain(t)
		}
	}
	return result
}

// try reports whether the value fits another rule, and if so takes over what that rule evaluated.
func (a *application) try(r *rule) bool { return a.adopt(a.judge(trial{r, a.value, a.scope})) }

func (a *application) adopt(branch verdict) bool {
	for i, evaluated := range branch.evaluated {
		if evaluated && branch.fits {
			a.mark(i)
		}
	}
	return branch.fits
}

func (a *application) mark(child int) {
	if !a.tracksEvaluated {
		return
	}
	if a.evaluated == nil {
		a.evaluated = make([]bool, len(a.value.Children()))
	}
	a.evaluated[child] = true
}

// requireChild applies a rule, if there is one, to a member or an item.
func (a *application) requireChild(r *rule, child int) {
	if r != nil {
		a.require(r, a.value.Children()[child])
		a.mark(child)
	}
}

func (a *application) assertions() {
	if a.rule.schema.IsFalse() {
		a.fail(a.rule.schema, a.value, func() string { return "is not allowed here" })
	}
	for _, assertion := range a.rule.assertions {
		applies := assertion.on == document.Absent || a.value.Is(assertion.on)
		if applies && !a.settled() && !assertion.holds(a.validation, a.value) {
			a.fail(assertion.keyword, a.value, func() string { return assertion.complaint(a.value) })
		}
	}
}

func (a *application) members() {
	r := a.rule
	judgesValues := r.properties != nil || r.patterned != nil || r.otherMembers != nil
	if !judgesValues && r.memberNames == nil && r.dependents == nil {
		return
	}
	for i, member := range a.value.Members() {
		if a.settled() {
			return
		}
		declared := r.properties[member.Key] != nil
		a.requireChild(r.properties[member.Key], i)
		for _, patterned := range r.patterned {
			if a.matches(patterned.pattern, member.Key) {
				declared = true
				a.requireChild(patterned.rule, i)
			}
		}
		if !declared {
			a.requireChild(r.otherMembers, i)
		}
		if r.memberNames != nil && !a.judge(trial{r.memberNames, member.StringFromKey(), a.scope}).fits {
			a.fail(r.memberNames.schema, member, func() string { return "is not an allowed name" })
		}
		if dependent := r.dependents[member.Key]; dependent != nil {
			a.adopt(a.require(dependent, a.value))
		}
	}
}

func (a *application) items() {
	r, matches := a.rule, 0
	if !a.value.Is(document.Array) || r.prefix == nil && r.otherItems == nil && r.contains == nil {
		return
	}
	for i, item := range a.value.Elements() {
		if a.settled() {
			return
		}
		if i < len(r.prefix) {
			a.requireChild(r.prefix[i], i)
		} else {
			a.requireChild(r.otherItems, i)
		}
		if r.contains != nil && a.judge(trial{r.contains, item, a.scope}).fits {
			matches++
			if r.containsEvaluates {
				a.mark(i)
			}
		}
	}
	switch {
	case r.contains == nil:
	case matches < r.fewest:
		a.failKeyword("contains", `%d items fit "contains", want at least %d`, matches, r.fewest)
	case r.most >= 0 && matches > r.most:
		a.failKeyword("maxContains", `%d items fit "contains", want at most %d`, matches, r.most)
	}
}

// branches applies the rules that judge the value itself.
func (a *application) branches() {
	r := a.rule
	for _, ref := range r.refs {
		target := ref.target
		if outer := a.scope.byName[ref.dynamic]; outer != nil {
			target = outer
		}
		a.adopt(a.require(target, a.value))
	}
	for _, part := range r.allOf {
		a.adopt(a.require(part, a.value))
	}
	if a.settled() {
		return
	}
	if r.anyOf != nil {
		a.union("anyOf", r.anyOf)
	}
	if r.oneOf != nil {
		a.union("oneOf", r.oneOf)
	}
	if r.not != nil && a.judge(trial{r.not, a.value, a.scope}).fits {
		a.failKeyword("not", `fits the schema under "not"`)
	}
	if r.when != nil {
		consequence := r.or
		if a.try(r.when) {
			consequence = r.then
		}
		if consequence != nil {
			a.adopt(a.require(consequence, a.value))
		}
	}
}

func (a *application) union(keyword string, alternatives []*rule) {
	matches := 0
	for _, alternative := range alternatives {
		if a.try(alternative) {
			matches++
		}
		if matches > 0 && keyword == "anyOf" && !a.tracksEvaluated {
			return
		}
	}
	if matches > 1 && keyword == "oneOf" {
		a.failKeyword(keyword, `fits %d of the alternatives of "oneOf", want exactly one`, matches)
	}
	if matches > 0 {
		return
	}
	if !a.explaining || a.blamesUnions {
		a.failKeyword(keyword, "fits none of the alternatives")
		return
	}
	a.fits = false
	// The faults of an alternative that was plainly not meant would bury those of the one that was.
	meant := slices.DeleteFunc(slices.Clone(alternatives), func(r *rule) bool { return r.isForAnother(a.value) })
	if len(meant) == 0 {
		meant = alternatives
	}
	for _, alternative := range meant {
		a.require(alternative, a.value)
	}
}

// isForAnother reports whether a rule wants another type than the value's, or another constant in one of its members.
func (r *rule) isForAnother(value *document.Node) bool {
	if len(r.refs) == 1 && r.properties == nil && r.types == nil {
		r = r.refs[0].target
	}
	return !r.allowsType(value) || slices.ContainsFunc(value.Members(), func(member *document.Node) bool {
		property := r.properties[member.Key]
		isConstant := property != nil && property.choices != nil && len(property.choices.identities) == 1
		return isConstant && !property.choices.has(member)
	})
}

func (a *application) unevaluated() {
	r := a.rule.unevaluatedItems
	if a.value.Is(document.Object) {
		r = a.rule.unevaluatedMembers
	}
	// After a fault, what the failed keyword looked at would be blamed too.
	if r == nil || !a.fits {
		return
	}
	for i := range a.value.Children() {
		if a.evaluated == nil || !a.evaluated[i] {
			a.requireChild(r, i)
		}
	}
}
