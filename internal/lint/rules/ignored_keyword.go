package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "ignored-keyword", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A keyword is misspelt or does not apply to its schema's type, or a property stands outside " +
			"`properties`.",
		Why: "JSON Schema ignores what it does not know, so the schema is valid and the constraint is silently " +
			"not enforced.",
		Bad:  exampleSchema("properties:\n  query: {type: string, max_length: 200}"),
		Good: exampleSchema("properties:\n  query: {type: string, maxLength: 200}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		s := &checkedSchemas.Of(p, t).input
		for _, site := range s.sites {
			var strays []string
			var firstStray *document.Node
			for _, member := range site.Node.Members() {
				if isCurrentKeyword(member.Key) {
					checkApplies(p, t, s, site, member)
				} else if meant := meantKeyword(member, site.Node); meant != "" {
					p.Report(t, member, "%s is not a keyword, so validators ignore it", schema.Quote(member.Key)).
						WithHelp("did you mean %q?",
							meant).AtKey().
						UnsafeFix([]document.Change{rekeying(t, member, meant)}, "rename the key to %q", meant)
				} else if isStrayProperty(member) && !schema.HasType(site.Node, "array") {
					strays = append(strays, schema.Quote(member.Key))
					firstStray = cmp.Or(firstStray, member)
				}
			}
			if firstStray != nil {
				p.Report(t, firstStray, `%s has %s outside "properties", where validators and hosts do not look`,
					hosts.Subject(site), hosts.And(strays)).
					WithHelp(`move each property under "properties"`)
			}
		}
	},
})

// typeConstrainedBy returns the only type of value that a keyword says anything about, if there is one.
func typeConstrainedBy(keyword string) string {
	switch keyword {
	case "minLength", "maxLength", "pattern":
		return "string"
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return "number"
	case "items", "prefixItems", "minItems", "maxItems", "uniqueItems":
		return "array"
	case "properties", "required":
		return "object"
	}
	return ""
}

func checkApplies(p *lint.Pass, t *catalog.Tool, s *checkedSchema, site *schema.Site, keyword *document.Node) {
	needs := typeConstrainedBy(keyword.Key)
	node := site.Node
	applies := schema.HasType(node, needs) || needs == "number" && schema.HasType(node, "integer")
	if needs == "" || site.Parent == nil || applies {
		return
	}
	types := schema.Types(node)
	unknown := func(name string) bool { return !slices.Contains(schema.TypeNames(), name) }
	isMeantAsObject := keyword.Key == "required" && node.Get("properties") != nil
	if len(types) == 0 || slices.ContainsFunc(types, unknown) || s.faulted[keyword] || isMeantAsObject {
		return
	}
	var harm hosts.Harm
	if needs == "object" {
		harm = hosts.HarmOf(p.Hosts, hosts.PropertiesOnNonObject)
	}
	isVacuous := len(keyword.Children()) == 0 && keyword.Text == "" || keyword.IsFalse()
	if isVacuous && len(harm) == 0 {
		return
	}
	help := "delete it, or correct the type"
	bound := boundFor(keyword.Key, node)
	if bound != "" {
		help = fmt.Sprintf("did you mean %q?", bound)
	} else if schema.HasType(node, "array") {
		help = `move it inside "items"`
	}
	p.Report(t, keyword, "%q applies only to the type %s, and %s is of type %s",
		keyword.Key, needs, hosts.Subject(site), types[0]).
		WithHelp("%s", help).AtKey().Hurting(harm)
}

// boundFor returns the keyword for a lower or upper bound on a schema's type, for a key that starts with min or max.
func boundFor(key string, node *document.Node) string {
	if !strings.HasPrefix(key, "min") && !strings.HasPrefix(key, "max") {
		return ""
	}
	side := key[:len("min")]
	switch {
	case schema.HasType(node, "string"):
		return side + "Length"
	case schema.HasType(node, "array"):
		return side + "Items"
	case schema.HasType(node, "integer"), schema.HasType(node, "number"):
		return side + "imum"
	}
	return ""
}

// meantKeyword returns the keyword that an unknown key of a schema is a slip for, if the schema lacks that keyword.
func meantKeyword(member, node *document.Node) string {
	const longestKeyword, mostMembers = 24, 64
	if schema.IsKeyword(member.Key) || isExtension(member.Key) || len(member.Key) > longestKeyword ||
		len(node.Members()) > mostMembers {
		return ""
	}
	var meant string
	key := strings.ToLower(strings.ReplaceAll(member.Key, "_", ""))
	switch key {
	case "min", "max", "minvalue", "maxvalue":
		if member.Is(document.Number) {
			meant = boundFor(key, node)
		}
	case "desc":
		meant = "description"
	case "choices", "options", "enums", "enumvalues", "allowedvalues":
		if member.Is(document.Array) {
			meant = "enum"
		}
	case "defaultvalue":
		meant = "default"
	default:
		meant = nearestKeyword(key, member)
	}
	if meant == "" || node.Get(meant) != nil {
		return ""
	}
	return meant
}

func nearestKeyword(key string, member *document.Node) string {
	// Short keys are too near to ordinary words for anything but their case to count as a slip.
	const shortestSlip = 7
	common := []string{
		"type", "description", "properties", "required", "items", "enum", "default", "pattern", "format", "anyOf",
		"oneOf", "allOf", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength",
		"maxLength", "minItems", "maxItems", "uniqueItems", "prefixItems", "additionalProperties", "patternProperties",
	}
	nearest, ok := suggest.Nearest(key, common)
	if !ok {
		return ""
	}
	isTooShort := len(key) < shortestSlip && !strings.EqualFold(key, nearest)
	startsAlike := strings.EqualFold(key[:1], nearest[:1])
	if isTooShort || !startsAlike || isStrayProperty(member) && schema.Subschemas(nearest) == schema.NoSchemas {
		return ""
	}
	return nearest
}
