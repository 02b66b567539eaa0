package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "undefined-required", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "`required` names a property that the schema does not define.",
		Why: "The model must supply a value that it is told nothing about, usually because a property was " +
			"renamed or removed. Where `additionalProperties` is false, no value can be valid, and the finding is an " +
			"error.",
		Bad:  exampleSchema("properties: {customer_id: {type: string}}\nrequired: [customerId]"),
		Good: exampleSchema("properties: {customer_id: {type: string}}\nrequired: [customer_id]"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, s := range checkedSchemas.Of(p, t).both() {
			resolver := schema.NewResolver(s.root)
			for _, site := range s.sites {
				required := site.Node.Get("required")
				if required.Is(document.Array) && !s.faulted[site.Node.Get("properties")] {
					checkRequiredNames(p, t, s, resolver, site)
				}
			}
		}
	},
})

func checkRequiredNames(p *lint.Pass, t *catalog.Tool, s *checkedSchema, resolver *schema.Resolver, site *schema.Site) {
	required := site.Node.Get("required")
	properties := site.Node.Get("properties")
	var missing []string
	for _, name := range required.Elements() {
		if name.Is(document.String) && resolver.Child(properties, name.Text) == nil &&
			!isStrayProperty(resolver.Child(site.Node, name.Text)) {
			missing = append(missing, name.Text)
		}
	}
	if missing == nil {
		return
	}
	var harm hosts.Harm
	if s.root == t.InputSchema && schema.HasType(site.Node, "object") {
		harm = hosts.HarmOf(p.Hosts, hosts.UndefinedRequired)
	}
	closed := site.Node.Get("additionalProperties").IsFalse() && site.Node.Get("patternProperties") == nil
	if !closed && len(harm) == 0 {
		missing = undefinedNearby(resolver, site, missing)
		if len(missing) == 0 {
			return
		}
	}
	help := `define it under "properties", or take it out of "required"`
	nearest, ok := nearestKey(missing[0], properties)
	if ok && len(missing) == 1 {
		help = fmt.Sprintf("did you mean %s?", schema.Quote(nearest))
	}
	for i, name := range missing {
		missing[i] = schema.Quote(name)
	}
	finding := p.Report(t, required, "%s requires %s, which it does not define",
		hosts.Subject(site), hosts.And(missing)).WithHelp("%s", help)
	if closed {
		finding.As(lint.Error).Message += " or allow"
	}
	finding.Hurting(harm)
}

// undefinedNearby keeps the names that no other schema for the same value defines, such as the parent of an anyOf
// branch.
func undefinedNearby(resolver *schema.Resolver, site *schema.Site, names []string) []string {
	top := site
	for top.IsBranch() {
		top = top.Parent
	}
	branches := resolver.Branches(top.Node)
	isMixin := top.IsDefinition() && top.Node.Get("properties") == nil && top.Node.Get("type") == nil
	if branches == nil || isMixin {
		return nil
	}
	for _, branch := range branches {
		ref := branch.Get("$ref")
		if branch.Get("patternProperties") != nil || len(branch.Get("additionalProperties").Members()) > 0 ||
			ref != nil && resolver.Target(ref) == nil {
			return nil
		}
		properties := branch.Get("properties")
		names = slices.DeleteFunc(names, func(name string) bool { return resolver.Child(properties, name) != nil })
	}
	return names
}

// nearestKey looks for a likely slip among an object's keys, unless there are too many to compare.
func nearestKey(name string, object *document.Node) (string, bool) {
	const mostCompared = 200
	if len(name) > mostCompared || len(object.Members()) > mostCompared {
		return "", false
	}
	return suggest.Nearest(name, slices.Collect(maps.Keys(object.ByKey())))
}
