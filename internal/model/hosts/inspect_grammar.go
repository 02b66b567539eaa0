package hosts

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// These checks follow llama.cpp, which turns a schema into a grammar. It reads only some keywords of each subschema,
// so a fault in the others does no harm.

func (in *inspector) inspectGrammar() {
	if in.limit.Check == GrammarSchema {
		in.grammarReferences()
	}
	sites := make(map[*document.Node]*schema.Site, len(in.Sites))
	for _, site := range in.Sites {
		sites[site.Node] = site
	}
	for pending := []*document.Node{in.root}; len(pending) > 0; pending = pending[1:] {
		site := sites[pending[0]]
		if site == nil {
			continue
		}
		delete(sites, site.Node)
		parts, isLeaf := in.grammarParts(site.Node)
		pending = append(pending, parts...)
		if isLeaf {
			in.inspectGrammarRule(site)
		}
	}
}

// grammarReferences checks every reference, as all are resolved first, whether or not they are used.
func (in *inspector) grammarReferences() {
	for _, site := range in.Sites {
		reference := site.Node.Get("$ref")
		if reference != nil && in.plainTarget(reference.Str(), document.Object, document.Array) == nil {
			in.unfollowedReference(site)
		}
		if site.IsProperty() && site.Node.Key == "$ref" {
			in.found(Defect{
				Node: site.Node, AtKey: true, Fact: `a property is named "$ref", like the keyword`, Help: "rename it",
			})
		}
	}
}

// grammarParts returns the subschemas that a schema's rule is built from, and whether its own constraints are read.
func (in *inspector) grammarParts(node *document.Node) (parts []*document.Node, readsConstraints bool) {
	switch {
	case node.Get("$ref") != nil:
		return []*document.Node{in.resolver.Target(node.Get("$ref"))}, false
	case node.HasAny("oneOf", "anyOf"):
		return cmp.Or(node.Get("oneOf"), node.Get("anyOf")).Elements(), false
	case node.HasAny("const", "enum"):
		return nil, false
	}
	if mayHaveType(node, "object") {
		parts = slices.Clone(node.Get("properties").Members())
		others := node.Get("additionalProperties")
		if others.Is(document.Object) {
			parts = append(parts, others)
		}
		for _, member := range node.Get("allOf").Elements() {
			parts = append(parts, in.resolver.Follow(member).Get("properties").Members()...)
		}
	}
	items := cmp.Or(node.Get("items"), node.Get("prefixItems"))
	if items != nil && mayHaveType(node, "array") {
		parts = append(append(parts, items), items.Elements()...)
	}
	return parts, true
}

func mayHaveType(node *document.Node, name string) bool {
	return node.Get("type") == nil || schema.HasType(node, name)
}

func (in *inspector) inspectGrammarRule(site *schema.Site) {
	node := site.Node
	pattern := node.Get("pattern")
	hasPattern := pattern.Is(document.String) && mayHaveType(node, "string")
	hasOwnRule := slices.Contains([]string{"date", "time", "date-time", "uuid"}, node.Get("format").Str())
	countsLength := schema.HasType(node, "string") && !hasPattern && !hasOwnRule
	countsItems := node.Get("items").Is(document.Object) && mayHaveType(node, "array")
	switch in.limit.Check {
	case GrammarPattern:
		if hasPattern {
			in.grammarPattern(site, pattern)
		}
	case Repetitions:
		if hasPattern && scanPattern(pattern.Text).highestCount > in.limit.Max {
			in.found(Defect{
				Node: pattern, Fact: "the pattern of " + Subject(site) + " has a high count", Help: lowerTheBound,
			})
		}
		if countsLength {
			in.repetitions(site, in.limit.Max, "maxLength", "minLength")
		}
		if countsItems {
			in.itemRepetitions(site)
		}
	case GrammarSchema:
		in.booleanSchema(site)
		if countsLength {
			in.crossedBounds(site, "minLength", "maxLength")
		}
		if countsItems {
			in.crossedBounds(site, "minItems", "maxItems")
		}
		in.integerBounds(site)
	}
}

const lowerTheBound = "lower it, or state it in the description and check it in the server"

func (in *inspector) repetitions(site *schema.Site, most int, keywords ...string) {
	for _, keyword := range keywords {
		bound := site.Node.Get(keyword)
		// Bounds are read as 32-bit integers, so a larger one wraps round and is not predictable.
		count, _ := bound.Float()
		if count > float64(most) && count < math.MaxInt32 {
			fact := fmt.Sprintf("%s has a %q of %s", Subject(site), keyword, bound.Text)
			in.found(Defect{Node: bound, Fact: fact, Help: lowerTheBound})
			return
		}
	}
}

// itemRepetitions allows for the first item, which is not repeated, and for the rules that make a list optional.
func (in *inspector) itemRepetitions(site *schema.Site) {
	const rulesOfOptionalList = 2
	most := in.limit.Max + 1
	least, _ := site.Node.Get("minItems").Float()
	if least == 0 {
		most = in.limit.Max - rulesOfOptionalList
	}
	in.repetitions(site, most, "maxItems", "minItems")
}

func (in *inspector) crossedBounds(site *schema.Site, lower, upper string) {
	least, _ := site.Node.Get(lower).Float()
	most, bounded := site.Node.Get(upper).Float()
	if bounded && most > 0 && least > most {
		fact := fmt.Sprintf("the %q of %s is above its %q", lower, Subject(site), upper)
		in.found(Defect{Node: site.Node.Get(lower), Fact: fact, Help: "swap or correct the bounds"})
	}
}

// integerBounds finds an integer whose only bounds are the ends of 64 bits, which llama.cpp takes for no bounds at all.
func (in *inspector) integerBounds(site *schema.Site) {
	if !schema.HasType(site.Node, "integer") {
		return
	}
	var extreme *document.Node
	for _, keyword := range [...]string{"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"} {
		bound := site.Node.Get(keyword)
		value, isNumber := bound.Float()
		// The largest unsigned integer wraps round to -1, which is a bound.
		if isNumber && (math.Abs(value) < math.MaxInt64 || value == math.MaxUint64) {
			return
		}
		if isNumber {
			extreme = bound
		}
	}
	if extreme != nil {
		in.found(Defect{
			Node: extreme, Fact: Subject(site) + " is bounded only by the ends of 64 bits", Help: "delete the bounds",
		})
	}
}

func (in *inspector) grammarPattern(site *schema.Site, pattern *document.Node) {
	subject := "the pattern of " + Subject(site)
	inner, starts := strings.CutPrefix(pattern.Text, "^")
	inner, ends := strings.CutSuffix(inner, "$")
	if !starts || !ends {
		in.found(Defect{
			Node: pattern, Fact: subject + " does not start with ^ and end with $", Help: "anchor it at both ends",
		})
	} else if fault := scanPattern(inner).fault; fault != "" {
		in.found(Defect{Node: pattern, Fact: subject + " has " + fault,
			Help: `write classes out, as in [0-9] for \d, and put a hyphen last in its class in place of escaping it`})
	}
}

// A patternScan is what llama.cpp's grammar makes of a pattern.
type patternScan struct {
	// fault is the first thing that it cannot take.
	fault        string
	highestCount int
}

var (
	patternTokens = regexp.MustCompile(`\\x[[:xdigit:]]{2}|\\u[[:xdigit:]]{4}|\\.?|\{\d*,?\d*\}|[][{}]`)
	// Lookaround and named groups are skipped whole. Nested groups in them are rare, and are read like any other.
	skippedGroups = regexp.MustCompile(`(^|[^\\])\(\?[^:](?:\\.|[^()\\])*\)`)
)

func scanPattern(pattern string) patternScan {
	// The escapes that are understood inside a class, and outside one.
	const inClassEscapes, plainEscapes = `nrt"[]\`, `nrt"[]\^$.(){}|*+?`
	var scan patternScan
	inClass := false
	for _, token := range patternTokens.FindAllString(skippedGroups.ReplaceAllString(pattern, "$1"), -1) {
		switch {
		case token[0] == '\\':
			isHex := len(token) > len(`\x0`) && (token[1] == 'x' || token[1] == 'u')
			isKnown := len(token) == 2 && strings.Contains(plainEscapes, token[1:]) &&
				(!inClass || strings.Contains(inClassEscapes, token[1:]))
			if !isHex && !isKnown {
				scan.fault = cmp.Or(scan.fault, "the escape "+token)
			}
		case inClass:
			inClass = token != "]"
		case token == "[":
			inClass = true
		case len(token) == 1:
			scan.fault = cmp.Or(scan.fault, "a lone "+token)
		default:
			for number := range strings.SplitSeq(strings.Trim(token, "{}"), ",") {
				count, _ := strconv.Atoi(number)
				scan.highestCount = max(scan.highestCount, count)
			}
		}
	}
	return scan
}
