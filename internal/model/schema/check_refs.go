package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// checkReferences reports the references that lead nowhere. It returns sites, followed by the schemas that only a
// reference leads to, such as those under OpenAPI's "components".
func (c *checker) checkReferences(sites []*Site) []*Site {
	if !slices.ContainsFunc(sites, func(s *Site) bool { return slices.ContainsFunc(s.Node.Members(), IsReference) }) {
		return sites
	}
	resolver, first := NewResolver(c.root), len(c.problems)
	c.targets = map[*document.Node]bool{}
	known := make(map[*document.Node]bool, len(sites))
	for _, site := range sites {
		known[site.Node] = true
	}
	sites = slices.Clip(sites)
	var holders []*document.Node
	for i := 0; i < len(sites); i++ {
		for _, ref := range sites[i].Node.Members() {
			if !IsReference(ref) {
				continue
			}
			holders = append(holders, sites[i].Node)
			Walk(c.follow(resolver, ref), func(site *Site) bool {
				if known[site.Node] {
					return false
				}
				known[site.Node], sites = true, append(sites, site)
				return true
			})
		}
	}
	for _, ref := range resolver.cycles(holders, (*Site).IsBranch) {
		c.failReference(
			ref,
			"point it at a schema that says what the value is",
			"leads back to itself before it describes anything",
		)
	}
	if len(c.problems) > first {
		used := map[*document.Node]bool{}
		resolver.WalkReachable(func(site *Site) bool {
			used[site.Node] = true
			return true
		})
		for i := first; i < len(c.problems); i++ {
			c.problems[i].Unused = !used[c.problems[i].Node.Parent()]
		}
	}
	return sites
}

// follow returns the schema that ref leads to, or reports why there is none.
func (c *checker) follow(resolver *Resolver, ref *document.Node) *document.Node {
	target := resolver.Target(ref)
	address, _, _ := strings.Cut(ref.Text, "#")
	switch {
	case target.Is(document.Object) || target.Is(document.Bool):
		c.targets[target] = true
	case target != nil:
		c.failReference(ref, "point it at a schema", "leads to "+target.Kind().String()+", not a schema")
	case dialectAt(address) != 0:
		// Validators have the meta-schemas built in.
	case address != "":
		c.failReference(
			ref,
			`copy that schema under "$defs" and refer to it there`,
			"leads outside the schema, and clients do not fetch it",
		)
	default:
		c.failReference(ref, c.helpForDangling(ref.Text), "leads to nothing in this schema")
	}
	return target
}

func (c *checker) helpForDangling(ref string) string {
	const mostCompared, mostSuggestions = 200, 20
	const general = `define it under "$defs" at the root of this schema, where "#" starts, or write it out in place`
	name := document.UnescapePointer(ref[strings.LastIndexByte(ref, '/')+1:])
	if len(name) > mostCompared || len(c.problems) > mostSuggestions {
		return general
	}
	for _, keyword := range []string{"$defs", "definitions"} {
		definitions := c.root.Get(keyword).Members()
		var defined []string
		for _, definition := range definitions[:min(len(definitions), mostCompared)] {
			defined = append(defined, definition.Key)
		}
		if nearest, ok := suggest.Nearest(name, defined); ok {
			return fmt.Sprintf("did you mean %q?", "#/"+keyword+"/"+document.EscapePointer(nearest))
		}
	}
	return general
}

func (c *checker) failReference(ref *document.Node, help, fault string) {
	c.problems = append(c.problems, Problem{
		Node:      ref,
		Breaks:    true,
		Reference: true,
		Message:   fmt.Sprintf("the reference %s %s", Brief(ref), fault),
		Help:      help,
	})
}
