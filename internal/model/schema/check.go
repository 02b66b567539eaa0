package schema

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Problem is a place where a schema is invalid in at least one dialect, or cannot be resolved.
type Problem struct {
	Node *document.Node
	// AtKey says that the fault is in the node's key.
	AtKey         bool
	Message, Help string
	// Invalid holds the dialects whose meta-schema refuses this.
	Invalid Dialect
	// Breaks says that the schema is wrong in its own dialect.
	Breaks bool
	// Pattern says that a regular expression does not compile, which checks against a meta-schema need not notice.
	Pattern bool
	// Reference says that Node is a $ref which leads nowhere, and Unused that validation never gets to it.
	Reference, Unused bool
}

// Broken returns the first reason why a schema cannot validate anything, or nil. It is far
// faster than Compile.
func Broken(root *document.Node) error {
	if !root.Is(document.Object) && !root.Is(document.Bool) {
		return fmt.Errorf("it is %s, not a schema", root.Kind())
	}
	for _, problem := range Check(Sites(root)) {
		if problem.Breaks && !problem.Unused {
			return fmt.Errorf("%s: %s", problem.Node.PointerFrom(root), problem.Message)
		}
	}
	return nil
}

// Check tests a schema, given as its Sites, against every dialect's meta-schema at once, and resolves its references.
func Check(sites []*Site) []Problem {
	if len(sites) == 0 {
		return nil
	}
	c := checker{root: sites[0].Node, dialect: DialectOf(sites[0].Node)}
	if declared := c.root.Get("$schema"); isURI(declared.Str()) && dialectAt(declared.Text) == 0 {
		c.problems = append(c.problems, Problem{
			Node: declared, Breaks: true,
			Message: fmt.Sprintf("%s is not a dialect that clients know", Brief(declared)),
			Help:    `delete "$schema" to mean 2020-12, or write "http://json-schema.org/draft-07/schema#"`,
		})
	}
	for _, site := range c.checkReferences(sites) {
		c.checkSite(site)
	}
	return c.problems
}

type checker struct {
	root     *document.Node
	dialect  Dialect
	problems []Problem
	// targets holds what references lead to.
	targets map[*document.Node]bool
	// site and in are the schema being checked, and the dialects that make the present demand of it.
	site *Site
	in   Dialect
}

func (c *checker) checkSite(site *Site) {
	c.site = site
	for _, member := range site.Node.Members() {
		for _, demand := range demands(member.Key) {
			c.in = demand.in
			if demand.in != 0 {
				c.checkForm(member, demand.form)
			}
		}
	}
}

// fail records that the present demand is not met. The caller may add help to the result.
func (c *checker) fail(at *document.Node, format string, args ...any) *Problem {
	return c.failIn(c.in, at, format, args...)
}

func (c *checker) failIn(in Dialect, at *document.Node, format string, args ...any) *Problem {
	seen, used := c.reach()
	problem := Problem{Node: at, Invalid: c.in & in & seen, Breaks: c.in&in&used&c.dialect != 0}
	if problem.Invalid == 0 && !problem.Breaks {
		return &problem
	}
	// Dialects can fault one value for different reasons. The schema's own dialect has the word.
	if last := len(c.problems) - 1; last >= 0 && c.problems[last].Node == at && !c.problems[last].Reference {
		c.problems[last].Invalid |= problem.Invalid
		if c.problems[last].Breaks || !problem.Breaks {
			return &problem
		}
		problem.Invalid, c.problems = c.problems[last].Invalid, c.problems[:last]
	}
	problem.Message = fmt.Sprintf(format, args...)
	c.problems = append(c.problems, problem)
	return &c.problems[len(c.problems)-1]
}

// reach returns the dialects whose meta-schema looks at the present site, and those that take it for a schema,
// which a reference can also bring about.
func (c *checker) reach() (seen, used Dialect) {
	seen = allDialects
	for site := c.site; ; site = site.Parent {
		if c.targets[site.Node] {
			used |= seen
		}
		if site.Parent == nil {
			if site.Node != c.root {
				seen = 0
			}
			return seen, used | seen
		}
		var holders Dialect
		for _, demand := range demands(site.Keyword) {
			if demand.form.holds(site.Node.Parent().Is(document.Array)) {
				holders |= demand.in
			}
		}
		seen &= holders
	}
}
