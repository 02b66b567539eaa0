package schema

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

const (
	mostListed = 20
	// longestNumber bounds the digits and the exponent of a number that is worked out exactly, as 1e999999 takes
	// seconds.
	longestNumber = 2000
)

// An assertion is a keyword that judges a value by itself.
type assertion struct {
	keyword *document.Node
	// on is the kind of value that it judges, or Absent for every kind.
	on document.Kind
	// holds tells the validation to give up if it cannot decide.
	holds     func(*validation, *document.Node) bool
	complaint func(*document.Node) string
}

func (r *rule) assert(a assertion) { r.assertions = append(r.assertions, a) }

func (v *validation) giveUpOnNumber(value *document.Node) bool {
	return v.giveUp("the number %s is too long to check", Brief(value))
}

// addAssertion passes over a keyword whose value is of the wrong kind, which only lint meets.
func (c *compiler) addAssertion(r *rule, keyword *document.Node) {
	switch keyword.Key {
	case "type":
		r.addTypes(keyword)
	case "const":
		r.addChoices(keyword, []*document.Node{keyword})
	case "enum":
		if keyword.Is(document.Array) {
			r.addChoices(keyword, keyword.Elements())
		}
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		r.addBound(keyword)
	case "multipleOf":
		r.addMultiple(keyword)
	case "minLength", "maxLength":
		r.addSize(keyword, document.String, "character")
	case "minItems", "maxItems":
		r.addSize(keyword, document.Array, "item")
	case "minProperties", "maxProperties":
		r.addSize(keyword, document.Object, "member")
	case "pattern":
		c.addPattern(r, keyword)
	case "format":
		// From 2019-09 on, a format is only a hint.
		if c.dialect&since2019 == 0 && keyword.Is(document.String) {
			c.addFormat(r, keyword)
		}
	case "uniqueItems":
		r.addUniqueness(keyword)
	case "required":
		r.addRequired(keyword, nil)
	case "dependencies", "dependentRequired":
		for _, dependent := range keyword.Members() {
			r.addRequired(dependent, dependent)
		}
	}
}

func (r *rule) addTypes(keyword *document.Node) {
	types := Types(keyword.Parent())
	isUnknown := func(name string) bool { return !slices.Contains(TypeNames(), name) }
	if len(types) == 0 || slices.ContainsFunc(types, isUnknown) {
		return
	}
	r.types = types
	holds := func(v *validation, value *document.Node) bool {
		if r.allowsType(value) {
			return true
		}
		if value.Is(document.Number) && slices.Contains(types, "integer") && exact(value) == nil {
			return v.giveUpOnNumber(value)
		}
		return false
	}
	r.assert(assertion{keyword, document.Absent, holds, func(value *document.Node) string {
		return "got " + TypeOf(value) + ", want " + strings.Join(types, " or ")
	}})
}

func (r *rule) addMultiple(keyword *document.Node) {
	if !keyword.Is(document.Number) {
		return
	}
	step := exact(keyword)
	holds := func(v *validation, value *document.Node) bool {
		number := exact(value)
		if number == nil || step == nil || step.Sign() == 0 {
			return v.giveUpOnNumber(value)
		}
		return number.Quo(number, step).IsInt()
	}
	r.assert(assertion{keyword, document.Number, holds, func(value *document.Node) string {
		return "got " + Brief(value) + ", want a multiple of " + Brief(keyword)
	}})
}

func (c *compiler) addPattern(r *rule, keyword *document.Node) {
	pattern := c.pattern(r, keyword.Str())
	holds := func(v *validation, value *document.Node) bool { return v.matches(pattern, value.Text) }
	r.assert(assertion{keyword, document.String, holds, func(value *document.Node) string {
		return Brief(value) + " does not match the pattern " + Brief(keyword)
	}})
}

func (c *compiler) addFormat(r *rule, keyword *document.Node) {
	complaint := "is not a valid " + keyword.Text
	test := formatTest(keyword.Text)
	if test == nil {
		schema := `{"$schema":"http://json-schema.org/draft-07/schema#","format":` + keyword.String() + `}`
		c.borrow(r, keyword, schema, complaint)
		return
	}
	holds := func(_ *validation, value *document.Node) bool { return test(value.Text) }
	r.assert(assertion{keyword, document.String, holds, func(value *document.Node) string {
		if strings.HasPrefix(keyword.Text, "uri") && (!isASCII(value.Text) || strings.Contains(value.Text, " ")) {
			return Brief(value) + " " + complaint + "; percent-encode spaces and characters outside ASCII"
		}
		return Brief(value) + " " + complaint
	}})
}

func (r *rule) addUniqueness(keyword *document.Node) {
	if !keyword.IsTrue() {
		return
	}
	holds := func(_ *validation, value *document.Node) bool {
		return len(newValueSet(value.Elements()).identities) == len(value.Elements())
	}
	r.assert(
		assertion{keyword, document.Array, holds, func(*document.Node) string { return "has the same item twice" }},
	)
}

func (r *rule) allowsType(value *document.Node) bool {
	return r.types == nil || slices.Contains(r.types, TypeOf(value)) ||
		value.Is(document.Number) && slices.Contains(r.types, "integer") && isInteger(value)
}

// TypeOf returns the name of a value's type, which for any number is "number".
func TypeOf(value *document.Node) string {
	return [...]string{
		document.Null: "null", document.Bool: "boolean", document.Number: "number",
		document.String: "string", document.Array: "array", document.Object: "object",
	}[value.Kind()]
}

func isInteger(value *document.Node) bool {
	if !strings.ContainsAny(value.Text, ".eE") {
		return true
	}
	number := exact(value)
	return number != nil && number.IsInt()
}

// exact returns a number's value, or nil if it is past longestNumber.
func exact(value *document.Node) *big.Rat {
	if len(value.Text) > longestNumber {
		return nil
	}
	if at := strings.IndexAny(value.Text, "eE"); at >= 0 {
		exponent, err := strconv.Atoi(value.Text[at+1:])
		if err != nil || exponent > longestNumber || exponent < -longestNumber {
			return nil
		}
	}
	number, _ := new(big.Rat).SetString(value.Text)
	return number
}

// compareNumbers reports false for numbers that floats cannot tell apart and that are too long to work out.
func compareNumbers(a, b *document.Node) (order int, known bool) {
	// A number out of range comes back as an infinity, which orders it.
	x, _ := strconv.ParseFloat(a.Text, 64)
	y, _ := strconv.ParseFloat(b.Text, 64)
	if x != y || a.Text == b.Text {
		return cmp.Compare(x, y), true
	}
	if x, y := exact(a), exact(b); x != nil && y != nil {
		return x.Cmp(y), true
	}
	return 0, false
}

func (r *rule) addBound(bound *document.Node) {
	if !bound.Is(document.Number) {
		return
	}
	side, wanted, flag := 1, [2]string{"at least ", "more than "}, "exclusiveMinimum"
	if strings.HasSuffix(bound.Key, "aximum") {
		side, wanted, flag = -1, [2]string{"at most ", "less than "}, "exclusiveMaximum"
	}
	// In draft-04 the exclusive keyword is a flag beside the bound.
	margin := 0
	if bound.Key == flag || bound.Parent().Get(flag).IsTrue() {
		margin = 1
	}
	holds := func(v *validation, value *document.Node) bool {
		order, known := compareNumbers(value, bound)
		if !known {
			return v.giveUpOnNumber(value)
		}
		return order*side >= margin
	}
	r.assert(assertion{bound, document.Number, holds, func(value *document.Node) string {
		return "got " + Brief(value) + ", want " + wanted[margin] + Brief(bound)
	}})
}

func countIn(keyword *document.Node) int {
	count, _ := strconv.ParseFloat(keyword.Text, 64) // a number out of range comes back as an infinity
	return int(min(count, math.MaxInt32))
}

func (r *rule) addSize(keyword *document.Node, on document.Kind, unit string) {
	if !keyword.Is(document.Number) {
		return
	}
	limit, side, wanted := countIn(keyword), 1, "at least"
	if strings.HasPrefix(keyword.Key, "max") {
		side, wanted = -1, "at most"
	}
	size := func(value *document.Node) int {
		if on == document.String {
			return utf8.RuneCountInString(value.Text)
		}
		return len(value.Children())
	}
	holds := func(_ *validation, value *document.Node) bool { return (size(value)-limit)*side >= 0 }
	r.assert(assertion{keyword, on, holds, func(value *document.Node) string {
		return fmt.Sprintf("got %s, want %s %d", term.Count(size(value), unit), wanted, limit)
	}})
}

// addRequired asks for a list of names in every object or, if trigger is not nil, in those with a member of its name.
func (r *rule) addRequired(list, trigger *document.Node) {
	const fewNames = 8
	names := list.Strings()
	if len(names) == 0 {
		return
	}
	missing := func(value *document.Node) (absent []string) {
		if trigger != nil && value.Get(trigger.Key) == nil {
			return nil
		}
		var given map[string]*document.Node
		if len(names) > fewNames {
			given = value.ByKey()
		}
		for _, name := range names {
			if given[name] == nil && (len(names) > fewNames || value.Get(name) == nil) {
				absent = append(absent, name)
			}
		}
		return absent
	}
	holds := func(_ *validation, value *document.Node) bool { return missing(value) == nil }
	r.assert(assertion{list, document.Object, holds, func(value *document.Node) string {
		absent := missing(value)
		noun := "missing property '"
		if len(absent) > 1 {
			noun = "missing properties '"
		}
		return noun + strings.Join(absent[:min(len(absent), mostListed)], "', '") + "'"
	}})
}

type valueSet struct {
	identities map[string]bool
	// hasContainers spares spelling out a large value that could not be among scalars.
	hasContainers bool
}

func newValueSet(values []*document.Node) *valueSet {
	set := &valueSet{identities: make(map[string]bool, len(values))}
	for _, value := range values {
		set.identities[identity(value)] = true
		set.hasContainers = set.hasContainers || len(value.Children()) > 0
	}
	return set
}

func (s *valueSet) has(value *document.Node) bool {
	return (s.hasContainers || len(value.Children()) == 0) && s.identities[identity(value)]
}

func (r *rule) addChoices(keyword *document.Node, choices []*document.Node) {
	set := newValueSet(choices)
	r.choices = set
	holds := func(_ *validation, value *document.Node) bool { return value.Parent() == keyword || set.has(value) }
	r.assert(assertion{keyword, document.Absent, holds, func(value *document.Node) string {
		spelled := make([]string, len(choices))
		for i, choice := range choices {
			spelled[i] = Brief(choice)
		}
		if len(choices) == 1 {
			return "got " + Describe(value) + ", want " + spelled[0]
		}
		return "got " + Describe(value) + ", want one of " + term.List(spelled, mostListed)
	}})
}
