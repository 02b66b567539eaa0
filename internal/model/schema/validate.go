package schema

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

const (
	mostMismatches = 8
	// A verdict that took no more than fewRules is cheaper to work out again than to keep.
	fewRules = 8
	// deepestRules and mostScopes stop a schema that was made to exhaust the stack or the memory.
	deepestRules = 100_000
	mostScopes   = 1000
)

// Mismatch is one way in which a value breaks a schema.
type Mismatch struct {
	// At is the part of the value that is wrong.
	At      *document.Node
	Message string
	// Keyword is the part of the schema that refuses it.
	Keyword *document.Node
}

// Mismatches is the error of Validate for a value that does not fit. It holds the first few.
type Mismatches []Mismatch

func (m Mismatches) Error() string {
	lines := make([]string, len(m))
	for i, mismatch := range m {
		lines[i] = fmt.Sprintf("at %q: %s", mismatch.At.PointerFrom(nil), mismatch.Message)
	}
	return strings.Join(lines, "; ")
}

// Validate checks a value, and returns Mismatches if it does not fit. Any other error says that it could not decide,
// as when a pattern takes too long. That is never taken for a mismatch, which "not" would turn into a match.
//
// A reference's verdict on a part of the value is kept, so the time grows with the value's size however the schema's
// unions and references are nested.
func Validate(compiled *Validator, value *document.Node) error {
	v := validation{Validator: compiled, patternTime: new(patternClock), mostRules: math.MaxInt}
	return v.run(compiled.root, value)
}

// A trial is a rule applied to a value.
type trial struct {
	rule  *rule
	value *document.Node
	scope *scope
}

type verdict struct {
	fits bool
	// evaluated marks the children of the value that some keyword looked at. It is nil if none did, or nobody asks.
	evaluated []bool
}

// A scope holds the outermost dynamic anchor of each name. The same resources entered in the same order give the
// same scope, so that verdicts can be kept under it.
type scope struct {
	byName map[string]*rule
	next   map[*anchors]*scope
}

// A patternClock adds up the time that matching has taken.
type patternClock struct{ spent time.Duration }

// A validation is the check of one value.
type validation struct {
	*Validator
	patternTime *patternClock
	mostRules   int
	// blamesUnions reports a union that nothing fits as one mismatch, in place of those of its alternatives.
	blamesUnions bool

	verdicts               map[trial]verdict
	applied, depth, scopes int
	// undecided is why no verdict can be given. Once it is set, nothing more is worked out.
	undecided error

	explained  map[trial]bool
	mismatches Mismatches
}

func (v *validation) run(start *rule, value *document.Node) error {
	whole := trial{start, value, &scope{}}
	if v.judge(whole).fits || v.undecided != nil {
		return v.undecided
	}
	v.explained = map[trial]bool{}
	v.explain(whole)
	if v.undecided != nil {
		return v.undecided
	}
	return v.mismatches
}

// giveUp ends the validation with no verdict. It returns false, for the convenience of assertions.
func (v *validation) giveUp(format string, args ...any) bool {
	if v.undecided == nil {
		v.undecided = fmt.Errorf(format, args...)
	}
	return false
}

// matches gives up if the pattern takes too long, alone or together with those before it.
func (v *validation) matches(p *pattern, text string) bool {
	if v.undecided == nil && v.patternTime.spent < patternBudget {
		started := time.Now()
		matched, err := p.match(text)
		v.patternTime.spent += time.Since(started)
		if err == nil {
			return matched
		}
	}
	return v.giveUp("it takes too long to check %s against the pattern %s", Quote(text), Quote(p.String()))
}

func (v *validation) judge(t trial) verdict {
	if !t.rule.shared {
		return v.apply(t, false)
	}
	if known, ok := v.verdicts[t]; ok {
		return known
	}
	before := v.applied
	result := v.apply(t, false)
	if v.applied-before > fewRules {
		if v.verdicts == nil {
			v.verdicts = map[trial]verdict{}
		}
		v.verdicts[t] = result
	}
	return result
}

// explain records why a rule refuses a value.
func (v *validation) explain(t trial) {
	if v.explained[t] || len(v.mismatches) >= mostMismatches {
		return
	}
	v.explained[t] = true
	v.apply(t, true)
	if len(v.mismatches) == 0 {
		v.mismatches = Mismatches{{At: t.value, Message: "does not fit the schema"}}
	}
}

func (v *validation) apply(t trial, explaining bool) verdict {
	v.applied++
	v.depth++
	defer func() { v.depth-- }()
	if v.depth > deepestRules || v.applied > v.mostRules {
		v.giveUp("the schema's references are nested too deeply to follow")
	}
	if t.rule.broken != nil {
		v.giveUp("%w", t.rule.broken)
	}
	if v.undecided != nil {
		return verdict{}
	}
	if t.rule.isNullable && t.value.Is(document.Null) {
		return verdict{fits: true}
	}
	t.scope = v.enter(t.scope, t.rule.anchors)
	a := application{validation: v, trial: t, explaining: explaining, verdict: verdict{fits: true}}
	a.assertions()
	a.members()
	a.items()
	a.branches()
	a.unevaluated()
	return a.verdict
}

func (v *validation) enter(outer *scope, resource *anchors) *scope {
	if resource == nil {
		return outer
	}
	if known := outer.next[resource]; known != nil {
		return known
	}
	inner := &scope{byName: maps.Clone(resource.byName)}
	maps.Copy(inner.byName, outer.byName)
	if len(inner.byName) == len(outer.byName) {
		inner = outer
	} else {
		v.scopes++
	}
	if v.scopes > mostScopes {
		v.undecided = errors.New("the schema's dynamic anchors combine in too many ways to follow")
	}
	if outer.next == nil {
		outer.next = map[*anchors]*scope{}
	}
	outer.next[resource] = inner
	return inner
}
