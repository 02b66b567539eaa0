package hosts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

func (in *inspector) inspectSchema() {
	if in.root == nil {
		return
	}
	switch in.limit.Check {
	case RootKeywords:
		in.rootKeywords()
	case RootWithoutProperties:
		in.rootWithoutProperties()
	case Recursion:
		for _, ref := range in.resolver.Recursions() {
			in.found(Defect{Node: ref, Fact: "the reference " + schema.Quote(ref.Text) + " is recursive",
				Help: "write out a fixed number of levels, or use a flat list whose items name their parent"})
		}
	case Reference:
		in.firstReference(in.Sites)
		if in.limit.Outcome == DropsTool { // An API is never sent the output schema; a host that drops tools reads it.
			in.firstReference(in.OutputSites)
		}
	case Repetitions, GrammarPattern, GrammarSchema:
		in.inspectGrammar()
	case GenAIConversion, BooleanAdditionalProperties:
		in.genAIConversion()
	case SchemaBytes, Properties, Depth, EnumValues, SchemaCharacters:
		in.inspectSize()
	default:
		inspect := siteInspection(in.limit.Check)
		if inspect != nil {
			for _, site := range in.Sites {
				inspect(in, site)
			}
		}
	}
}

func siteInspection(check Check) func(*inspector, *schema.Site) {
	switch check {
	case ArrayWithoutItems:
		return (*inspector).arrayWithoutItems
	case EmptyProperties:
		return (*inspector).emptyProperties
	case Lookaround, Backreference, WordBoundary, UnicodeProperty, NulEscape:
		return (*inspector).pattern
	case Keywords:
		return (*inspector).keywords
	case Formats:
		return (*inspector).format
	case TypeList:
		return (*inspector).typeList
	case NonStringEnum, EmptyEnumString, StructuredEnum:
		return (*inspector).enum
	case LargeEnumCharacters:
		return (*inspector).largeEnum
	case OpenObject:
		return (*inspector).openObject
	case OptionalProperty:
		return (*inspector).optionalProperties
	case MinItemsAboveOne:
		return (*inspector).minItems
	case AnyOfBesideType:
		return (*inspector).anyOfBesideType
	case CompoundAllOf:
		return (*inspector).compoundAllOf
	case PropertiesOnNonObject:
		return (*inspector).typelessObject
	case AnyOfSiblings:
		return (*inspector).anyOfSiblings
	case TypeBesideUnion:
		return (*inspector).typeBesideUnion
	case ReferenceSiblings:
		return (*inspector).referenceSiblings
	case ReferenceParameter:
		return (*inspector).referenceParameter
	case DraftDefinitions:
		return (*inspector).draftDefinitions
	case ConstrainedTypeList:
		return (*inspector).constrainedTypeList
	case UntypedEnum:
		return (*inspector).untypedEnum
	case BooleanOrTuple:
		return (*inspector).booleanOrTuple
	case StrictConversion:
		return (*inspector).strictConversion
	case PropertyNames:
		return (*inspector).propertyName
	}
	return nil
}

func (in *inspector) rootKeywords() {
	for _, keyword := range in.root.Members() {
		if !in.listed(keyword.Key) || (keyword.Key == "then" || keyword.Key == "else") && in.root.Get("if") != nil {
			continue
		}
		help := "list every parameter under the root's \"properties\" and say in the description which go together, " +
			"or split the tool"
		if keyword.Key == "allOf" {
			help = "merge its members into the root"
		}
		in.found(Defect{
			Node: keyword, AtKey: true, Fact: fmt.Sprintf("the schema has %q at its root", keyword.Key), Help: help,
		})
	}
}

func (in *inspector) rootWithoutProperties() {
	// Where the root is no object or is built from branches, mending that brings the properties.
	if in.root.Get("type").Str() == "object" && !in.root.HasAny("properties", "anyOf", "oneOf", "allOf") {
		in.found(Defect{Node: in.root, Fact: `the schema has no "properties"`, Help: `add "properties": {}`})
	}
}

func (in *inspector) emptyProperties(site *schema.Site) {
	properties := site.Node.Get("properties")
	if !properties.Is(document.Object) || len(properties.Members()) > 0 || !schema.HasType(site.Node, "object") {
		return
	}
	help := "list its properties, or take it as JSON in a string"
	if site.Parent == nil {
		// No schema could suit both hosts.
		if len(HarmOf(in.targets, RootWithoutProperties)) > 0 {
			return
		}
		help = `for a tool without parameters, delete "properties"`
	}
	in.found(Defect{Node: properties, Fact: Subject(site) + ` has empty "properties"`, Help: help})
}

func (in *inspector) arrayWithoutItems(site *schema.Site) {
	if schema.HasType(site.Node, "array") && !site.Node.HasAny("items", "$ref") {
		in.found(Defect{
			Node: site.Node, Fact: Subject(site) + ` is an array without "items"`,
			Help: `say what it holds, as in "items": {"type": "string"}`,
		})
	}
}

func (in *inspector) pattern(site *schema.Site) {
	pattern := site.Node.Get("pattern")
	if !pattern.Is(document.String) {
		return
	}
	features := schema.FeaturesOf(pattern.Text)
	used, name := features.Lookaround, "lookaround"
	switch in.limit.Check {
	case Backreference:
		used, name = features.Backreference, "a backreference"
	case WordBoundary:
		used, name = features.WordBoundary, "a word boundary"
	case UnicodeProperty:
		used = features.UnicodeProperty
		name = "a Unicode property"
	case NulEscape:
		used = features.Nul
		name = "an escape that only some engines have"
	}
	if used != "" {
		in.found(Defect{
			Node: pattern, Fact: fmt.Sprintf("the pattern of %s has %s, which is %s", Subject(site), used, name),
			Help: "publish a simpler pattern or none, and keep the full check in the server",
		})
	}
}

func (in *inspector) keywords(site *schema.Site) {
	atRoot := in.host.Limit(RootKeywords)
	var refused []string
	for _, keyword := range site.Node.Members() {
		if in.listed(keyword.Key) &&
			(site.Parent != nil || atRoot == nil || !slices.Contains(atRoot.Words, keyword.Key)) {
			refused = append(refused, schema.Quote(keyword.Key))
		}
	}
	if refused == nil {
		return
	}
	// Hosts refuse different keywords, and the one finding for this schema names them all.
	earlier := in.byPlace[place{site.Node, Keywords}]
	if earlier != nil {
		refused = slices.Compact(slices.Sorted(slices.Values(append(refused, earlier.keywords...))))
	}
	help := "state the constraint in the description, and check it in the server"
	switch {
	case len(refused) > 1:
	case refused[0] == `"oneOf"`:
		help = `use "anyOf"`
	case refused[0] == `"const"`:
		help = `use an "enum" of one value`
	case refused[0] == `"allOf"`:
		help = "merge its members into one schema"
	case refused[0] == `"examples"`:
		help = "give the examples in the description"
	case refused[0] == `"exclusiveMinimum"`:
		help = `use "minimum"`
	}
	in.found(Defect{
		Node: site.Node, Fact: Subject(site) + " uses " + And(refused), Help: help, excess: len(refused),
		keywords: refused,
	})
}

func (in *inspector) format(site *schema.Site) {
	if format := site.Node.Get("format"); format.Is(document.String) && !in.listed(format.Text) {
		in.found(Defect{
			Node: format, Fact: Subject(site) + " has the format " + schema.Quote(format.Text),
			excess: -len(in.limit.Words),
			Help: "name the format in the description instead; those supported are " +
				strings.Join(in.limit.Words, ", "),
		})
	}
}

func (in *inspector) typeList(site *schema.Site) {
	types := site.Node.Get("type")
	if types.Is(document.Array) && site.Parent != nil {
		in.found(Defect{Node: types, Fact: Subject(site) + " has a list of types",
			Help: `give one type, or use "anyOf"; in place of null, leave the property out of "required"`})
	}
}

func (in *inspector) enum(site *schema.Site) {
	for _, value := range site.Node.Get("enum").Elements() {
		var help string
		check := in.limit.Check
		switch {
		case check == NonStringEnum && value.Is(document.Null):
			help = "delete it, and leave the property out of \"required\" instead"
		case check == NonStringEnum && !value.Is(document.String):
			help = "make the values strings, or delete the enum and list them in the description"
		case check == EmptyEnumString && value.Is(document.String) && value.Text == "":
			help = `give that choice a name, such as "none"`
		case check == StructuredEnum && (value.Is(document.Array) || value.Is(document.Object)):
			help = "give each choice a name, and list the names"
		default:
			continue
		}
		in.found(Defect{
			Node: value.Parent(), Fact: "the enum of " + Subject(site) + " holds " + schema.Describe(value), Help: help,
		})
		return
	}
}

func (in *inspector) openObject(site *schema.Site) {
	extra := site.Node.Get("additionalProperties")
	isObject := schema.HasType(site.Node, "object") || site.Node.Get("type") == nil && extra != nil
	if !isObject || extra.IsFalse() {
		return
	}
	help := `add "additionalProperties": false`
	if extra != nil || site.Parent != nil && site.Node.Get("properties") == nil {
		help = `list its properties and set "additionalProperties": false; write a map as an array of keys and values`
	}
	in.found(Defect{Node: site.Node, Fact: Subject(site) + " allows properties that it does not list", Help: help})
}

func (in *inspector) optionalProperties(site *schema.Site) {
	var optional []string
	for _, property := range Optional(site.Node) {
		optional = append(optional, schema.Quote(property.Key))
	}
	if optional != nil {
		in.found(Defect{
			Node: site.Node, Fact: Subject(site) + " does not require " + And(optional),
			Help: `list every property in "required", and let an optional one be null, as in "type": ["string", ` +
				`"null"]`,
		})
	}
}

// Optional returns the properties of a schema that it does not require.
func Optional(node *document.Node) []*document.Node {
	required := map[string]bool{}
	for _, name := range node.Get("required").Strings() {
		required[name] = true
	}
	return slices.DeleteFunc(slices.Clone(node.Get("properties").Members()), func(p *document.Node) bool {
		return required[p.Key]
	})
}

func (in *inspector) minItems(site *schema.Site) {
	keyword := site.Node.Get("minItems")
	least, _ := keyword.Float()
	if least > 1 {
		in.found(Defect{
			Node: keyword, Fact: Subject(site) + ` has "minItems" above 1`,
			Help: "use 1, and state the real minimum in the description",
		})
	}
}

// typelessObject covers the schemas that no rule about types looks at: neither the root nor a property.
func (in *inspector) typelessObject(site *schema.Site) {
	if site.Parent != nil && !site.IsProperty() && site.Node.Get("type") == nil &&
		site.Node.HasAny("properties", "required") {
		in.found(Defect{Node: site.Node,
			Fact: "a part of " + Subject(site) + ` has "properties" or "required" but no type`,
			Help: `add "type": "object"`})
	}
}
