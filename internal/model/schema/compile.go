package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Validator is a compiled schema. It is safe for concurrent use.
type Validator struct {
	root *rule
	// tracksEvaluated says that some rule has an unevaluated* keyword, and so must know what the others looked at.
	tracksEvaluated bool
}

// A rule is one schema, with its references resolved and its keywords in the form of 2020-12.
type rule struct {
	schema *document.Node
	// broken is why the rule cannot be applied, such as a reference that leads nowhere.
	broken error
	// isNullable honours OpenAPI's way to allow null, as hosts and the servers that write it do.
	isNullable bool
	// shared says that a reference leads here, so the rule can meet one value by many ways.
	shared bool
	// anchors are the dynamic anchors of the resource that the rule stands in.
	anchors *anchors
	// assertions are the keywords that need no other rule.
	assertions []assertion
	// types and choices tell cheaply that a branch was not meant for a value.
	types   []string
	choices *valueSet

	refs                      []reference
	allOf, anyOf, oneOf       []*rule
	not, when, then, or       *rule
	dependents                map[string]*rule
	properties                map[string]*rule
	patterned                 []patternedRule
	otherMembers, memberNames *rule
	prefix                    []*rule
	otherItems, contains      *rule
	fewest, most              int
	containsEvaluates         bool

	unevaluatedMembers, unevaluatedItems *rule
}

// A reference leads to target, unless it is dynamic and an outer resource has an anchor of that name.
type reference struct {
	target  *rule
	dynamic string
}

type patternedRule struct {
	pattern *pattern
	*rule
}

// anchors holds one resource's dynamic anchors by name.
type anchors struct{ byName map[string]*rule }

// recursiveAnchor is the name under which 2019-09's $recursiveAnchor is a dynamic anchor. No real anchor can have it.
const recursiveAnchor = "#"

type compiler struct {
	Validator
	rootNode  *document.Node
	dialect   Dialect
	resolver  *Resolver
	rules     map[*document.Node]*rule
	waiting   []*document.Node
	resources map[*document.Node]*anchors
	// isDynamic is false if dynamic anchors are to be passed over.
	isDynamic bool
	// err is the fault of the first broken rule.
	err error
}

// Compile prepares a schema for validating values, in its declared dialect or else 2020-12.
// It takes time in proportion to the schema, and opens no file or URL.
func Compile(root *document.Node) (*Validator, error) {
	if err := Broken(root); err != nil {
		return nil, err
	}
	c := newCompiler(root)
	c.isDynamic = true
	c.root = c.compile(root)
	if c.err != nil {
		return nil, c.err
	}
	return new(c.Validator), nil
}

func newCompiler(root *document.Node) *compiler {
	return &compiler{
		rootNode: root, dialect: DialectOf(root), resolver: NewResolver(root),
		rules: map[*document.Node]*rule{}, resources: map[*document.Node]*anchors{},
	}
}

// compile returns the rule of a subschema, with all the rules that it leads to.
func (c *compiler) compile(node *document.Node) *rule {
	compiled := c.rule(node)
	for i := 0; i < len(c.waiting); i++ {
		c.fill(c.rules[c.waiting[i]], c.waiting[i])
	}
	c.waiting = c.waiting[:0]
	return compiled
}

func (c *compiler) refuse(r *rule, fault error) {
	r.broken = fault
	if c.err == nil {
		c.err = fault
	}
}

// rule returns a schema's rule, which may be filled later, and nil for an absent schema.
func (c *compiler) rule(node *document.Node) *rule {
	if node == nil {
		return nil
	}
	if c.rules[node] == nil {
		c.rules[node] = &rule{schema: node, fewest: 1, most: -1}
		c.waiting = append(c.waiting, node)
	}
	return c.rules[node]
}

func (c *compiler) list(node *document.Node) (rules []*rule) {
	for _, element := range node.Elements() {
		rules = append(rules, c.rule(element))
	}
	return rules
}

func (c *compiler) fill(r *rule, node *document.Node) {
	r.isNullable = node.Get("nullable").IsTrue()
	if ref := node.Get("$ref"); ref != nil && c.dialect&since2019 == 0 {
		// Before 2019-09, a reference silences the keywords beside it.
		c.addReference(r, ref)
		return
	}
	if c.dialect&since2019 != 0 && c.isDynamic {
		r.anchors = c.anchorsAround(node)
	}
	for _, member := range node.Members() {
		if demanded := demands(member.Key); (demanded[0].in|demanded[1].in)&c.dialect != 0 {
			c.addApplicator(r, member)
			c.addAssertion(r, member)
		}
	}
}

func (c *compiler) addApplicator(r *rule, keyword *document.Node) {
	switch keyword.Key {
	case "$ref", "$dynamicRef", "$recursiveRef":
		if keyword.Key != "$ref" && !c.isDynamic {
			c.refuse(r, errors.New("a dynamic reference means nothing outside the whole schema"))
		} else if keyword.Key != "$recursiveRef" || c.dialect == Draft2019 {
			c.addReference(r, keyword)
		}
	case "allOf":
		r.allOf = c.list(keyword)
	case "anyOf":
		r.anyOf = c.list(keyword)
	case "oneOf":
		r.oneOf = c.list(keyword)
	case "not":
		r.not = c.rule(keyword)
	case "if":
		r.when = c.rule(keyword)
		r.then = c.rule(keyword.Parent().Get("then"))
		r.or = c.rule(keyword.Parent().Get("else"))
	case "dependencies", "dependentSchemas":
		c.addDependents(r, keyword)
	case "properties":
		r.properties = make(map[string]*rule, len(keyword.Members()))
		for _, property := range keyword.Members() {
			r.properties[property.Key] = c.rule(property)
		}
	case "patternProperties":
		for _, property := range keyword.Members() {
			r.patterned = append(r.patterned, patternedRule{c.pattern(r, property.Key), c.rule(property)})
		}
	case "additionalProperties":
		r.otherMembers = c.rule(keyword)
	case "propertyNames":
		r.memberNames = c.rule(keyword)
	case "prefixItems":
		r.prefix = c.list(keyword)
	case "items":
		if keyword.Is(document.Array) {
			r.prefix, r.otherItems = c.list(keyword), c.rule(keyword.Parent().Get("additionalItems"))
		} else {
			r.otherItems = c.rule(keyword)
		}
	case "contains":
		r.contains, r.containsEvaluates = c.rule(keyword), c.dialect == Draft2020
	case "minContains":
		r.fewest = countIn(keyword)
	case "maxContains":
		r.most = countIn(keyword)
	case "unevaluatedProperties":
		r.unevaluatedMembers, c.tracksEvaluated = c.rule(keyword), true
	case "unevaluatedItems":
		r.unevaluatedItems, c.tracksEvaluated = c.rule(keyword), true
	}
}

func (c *compiler) addDependents(r *rule, keyword *document.Node) {
	if r.dependents == nil {
		r.dependents = map[string]*rule{}
	}
	for _, dependent := range keyword.Members() {
		switch earlier := r.dependents[dependent.Key]; {
		case dependent.Is(document.Array):
		case earlier != nil:
			r.dependents[dependent.Key] = &rule{allOf: []*rule{earlier, c.rule(dependent)}}
		default:
			r.dependents[dependent.Key] = c.rule(dependent)
		}
	}
}

func (c *compiler) addReference(r *rule, ref *document.Node) {
	address, fragment, _ := strings.Cut(ref.Text, "#")
	target := c.resolver.Target(ref)
	if target == nil {
		if dialectAt(address) == 0 {
			c.refuse(r, fmt.Errorf("%s: the reference leads to nothing in this schema", ref.PointerFrom(c.rootNode)))
			return
		}
		c.borrow(r, ref, `{"$ref":`+ref.String()+`}`, "is not a valid schema")
		return
	}
	resolved := reference{target: c.rule(target)}
	resolved.target.shared = true
	if ref.Key == "$dynamicRef" && target.Get("$dynamicAnchor").Str() == fragment {
		resolved.dynamic = fragment
	} else if ref.Key == "$recursiveRef" && target.Get("$recursiveAnchor").IsTrue() {
		resolved.dynamic = recursiveAnchor
	}
	r.refs = append(r.refs, resolved)
}

// anchorsAround returns the dynamic anchors of the resource that holds a schema, or nil if it has none.
func (c *compiler) anchorsAround(node *document.Node) *anchors {
	if found, known := c.resources[node]; known {
		return found
	}
	if node != c.rootNode && !c.resolver.Child(node, "$id").Is(document.String) {
		c.resources[node] = c.anchorsAround(node.Parent())
		return c.resources[node]
	}
	byName := map[string]*rule{}
	if c.dialect == Draft2019 && node.Get("$recursiveAnchor").IsTrue() {
		byName[recursiveAnchor] = c.rule(node)
	}
	Walk(node, func(site *Site) bool {
		inResource := site.Parent == nil || site.Node.Get("$id") == nil
		if name := site.Node.Get("$dynamicAnchor").Str(); name != "" && inResource && c.dialect == Draft2020 {
			byName[name] = c.rule(site.Node)
		}
		return inResource
	})
	c.resources[node] = nil
	for _, anchored := range byName {
		anchored.shared = true
		c.resources[node] = &anchors{byName}
	}
	return c.resources[node]
}

func (c *compiler) pattern(r *rule, source string) *pattern {
	compiled := patternOf(source)
	if compiled.fault != "" {
		c.refuse(r, fmt.Errorf("the pattern %s: %s", Quote(source), compiled.fault))
	}
	return compiled.pattern
}
