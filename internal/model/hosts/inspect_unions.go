package hosts

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

func (in *inspector) anyOfBesideType(site *schema.Site) {
	union := site.Node.Get("anyOf")
	if union != nil && site.Parent != nil && site.Node.HasAny("type", "properties") {
		in.found(Defect{
			Node: union, Fact: Subject(site) + ` has "anyOf" beside "type" or "properties"`,
			Help: "move them into each branch",
		})
	}
}

func (in *inspector) compoundAllOf(site *schema.Site) {
	members := site.Node.Get("allOf").Elements()
	compound := func(member *document.Node) bool { return member.HasAny("$ref", "anyOf", "allOf") }
	if len(members) > 1 && site.Parent != nil && slices.ContainsFunc(members, compound) {
		in.found(Defect{Node: site.Node.Get("allOf"),
			Fact: Subject(site) + ` has an "allOf" that combines references or other branches`,
			Help: "merge its members into one schema"})
	}
}

func (in *inspector) anyOfSiblings(site *schema.Site) {
	union := site.Node.Get("anyOf")
	others := keywordsBesides(site.Node, "anyOf")
	if union != nil && site.Parent != nil && others != nil {
		in.found(Defect{Node: union, Fact: Subject(site) + ` has "anyOf" beside ` + And(others),
			Help: `give it one type, and in place of null leave it out of "required"; or move the other keywords ` +
				`into each branch`})
	}
}

func (in *inspector) typeBesideUnion(site *schema.Site) {
	for _, keyword := range [...]string{"anyOf", "$ref"} {
		other := site.Node.Get(keyword)
		if other != nil && site.Node.Get("type") != nil {
			help := `delete "type", which the definition gives`
			if keyword == "anyOf" {
				help = `move "type" and what goes with it into each branch, or delete "anyOf" and state the rule in ` +
					`the description`
			}
			in.found(Defect{
				Node: other, AtKey: true, Fact: Subject(site) + ` has "type" beside ` + schema.Quote(keyword),
				Help: help,
			})
		}
	}
}

func (in *inspector) constrainedTypeList(site *schema.Site) {
	types := site.Node.Get("type")
	count := len(types.Elements())
	if count < 2 || count == 2 && site.Node.Get("enum") != nil {
		return
	}
	others := keywordsBesides(site.Node, "type", "description", "title", "examples")
	if others != nil {
		in.found(Defect{Node: types, Fact: Subject(site) + " has a list of types beside " + And(others),
			Help: `give one type, and in place of null leave it out of "required"; or use "anyOf", with the ` +
				`keywords in their branch`})
	}
}

func (in *inspector) untypedEnum(site *schema.Site) {
	// For a property, UntypedProperty says so.
	isSaid := site.IsProperty() && in.host.Limit(UntypedProperty) != nil
	enum := site.Node.Get("enum")
	if enum != nil && site.Node.Get("type") == nil && !isSaid {
		in.found(Defect{
			Node: enum, Fact: "an enum of " + Subject(site) + " has no type", Help: `add a "type" beside it`,
		})
	}
}

func (in *inspector) booleanOrTuple(site *schema.Site) {
	in.tuple(site)
	if site.IsProperty() || site.Keyword == "items" || site.Keyword == "anyOf" {
		in.booleanSchema(site)
	}
}

func (in *inspector) propertyName(site *schema.Site) {
	if site.IsProperty() && in.listed(site.Node.Key) {
		in.found(Defect{
			Node: site.Node, AtKey: true, Fact: "a property is named " + Subject(site) + ", like the keyword",
			Help: "rename it",
		})
	}
}

// keywordsBesides quotes the keywords of a schema other than the given ones.
func keywordsBesides(node *document.Node, given ...string) []string {
	var others []string
	for _, member := range node.Members() {
		if !slices.Contains(given, member.Key) {
			others = append(others, schema.Quote(member.Key))
		}
	}
	return others
}
