package schema

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// mostAlternatives bounds the work on one parameter, however references multiply its schema.
const mostAlternatives = 200

// A Parameter is a property of an object, read the same whether its schema is written in place or behind a reference.
type Parameter struct {
	*document.Node
	Required bool
	resolver *Resolver
}

// Parameters returns the properties of an input schema, and of each branch of its unions.
func Parameters(root *document.Node) []Parameter {
	return Parameter{Node: root, resolver: NewResolver(root)}.Fields()
}

// Fields returns the parameters inside one that is an object.
func (p Parameter) Fields() []Parameter {
	var fields []Parameter
	for _, object := range p.alternatives(make([]*document.Node, 0, 4)) {
		members, first := p.resolver.Child(object, "properties").Members(), len(fields)
		fields = slices.Grow(fields, len(members))
		for _, node := range members {
			fields = append(fields, Parameter{Node: node, resolver: p.resolver})
		}
		markRequired(fields[first:], p.resolver.Child(object, "required").Elements())
	}
	return fields
}

func markRequired(fields []Parameter, names []*document.Node) {
	required := make(map[string]bool, 8)
	for _, name := range names {
		required[name.Text] = true
	}
	for i := range fields {
		fields[i].Required = required[fields[i].Key]
	}
}

// alternatives appends the parameter's schema and the branches of its unions, references followed.
func (p Parameter) alternatives(all []*document.Node) []*document.Node {
	node := p.resolver.Follow(p.Node)
	all = append(all, node)
	if !slices.ContainsFunc(node.Members(), isUnion) {
		return all
	}
	for _, keyword := range [...]string{"anyOf", "oneOf", "allOf"} {
		branches := p.resolver.Child(node, keyword).Elements()
		for _, branch := range branches[:min(len(branches), mostAlternatives)] {
			branch = p.resolver.Follow(branch)
			if !slices.Contains(all, branch) {
				all = append(all, branch)
			}
		}
	}
	return all
}

func isUnion(member *document.Node) bool {
	return member.Key == "anyOf" || member.Key == "oneOf" || member.Key == "allOf"
}

// Keyword returns a keyword of the parameter itself or, failing that, of what it refers to or of a branch of its union.
func (p Parameter) Keyword(name string) *document.Node {
	if own := p.Get(name); own != nil {
		return own
	}
	for _, branch := range p.alternatives(make([]*document.Node, 0, 4)) {
		if found := p.resolver.Child(branch, name); found != nil {
			return found
		}
	}
	return nil
}

// Description returns the parameter's description, or "".
func (p Parameter) Description() string { return p.Keyword("description").Str() }

// Values returns the first few hundred strings that the parameter admits, or that its items do.
func (p Parameter) Values() []string {
	var values []string
	for _, branch := range p.alternatives(make([]*document.Node, 0, 4)) {
		if items := p.resolver.Child(branch, "items"); items != nil {
			branch = p.resolver.Follow(items)
		}
		options := p.resolver.Child(branch, "enum").Elements()
		if only := p.resolver.Child(branch, "const"); only != nil {
			options = []*document.Node{only}
		}
		for _, option := range options[:min(len(options), mostAlternatives-len(values))] {
			if option.Is(document.String) {
				values = append(values, option.Text)
			}
		}
	}
	return values
}

// DescribedValues returns the words that the parameter's description lists or quotes, which stand in for a missing
// enum.
func (p Parameter) DescribedValues() []string {
	description := p.Description()
	values := BulletsIn(description)
	if values == nil {
		values = listedIn(description)
	}
	pieces := strings.FieldsFunc(" "+description, isQuote)
	for i := 1; i < len(pieces) && len(values) < mostAlternatives; i += 2 {
		if !strings.Contains(pieces[i], " ") && !slices.Contains(values, pieces[i]) {
			values = append(values, pieces[i])
		}
	}
	return values
}

// BulletsIn returns the words that head the lines of a list such as "- create: add a note", if there are several.
func BulletsIn(description string) []string {
	var values []string
	for line := range strings.Lines(description) {
		entry, isBullet := strings.CutPrefix(strings.TrimLeft(line, " \t"), "- ")
		head, _, hasColon := strings.Cut(entry, ":")
		head = strings.TrimFunc(head, isQuote)
		if isBullet && hasColon && head != "" && !strings.Contains(head, " ") && len(values) < mostAlternatives {
			values = append(values, head)
		}
	}
	if len(values) < 2 {
		return nil
	}
	return values
}

func isQuote(r rune) bool { return r == '\'' || r == '"' || r == '`' }

var toCommas = strings.NewReplacer("e.g.", "", " or ", ",", "|", ",", "/", ",")

// listedIn returns the single words of a list that follows the first colon or bracket, as in "Method (GET, PUT or
// POST)", or that opens the text, as in "list | get".
func listedIn(description string) []string {
	list := strings.Replace(description, " (default)", "", 1)
	opensWithList := strings.Contains(list, "|") &&
		!strings.Contains(strings.TrimSpace(list[:strings.Index(list, "|")]), " ")
	if !opensWithList {
		start := strings.IndexAny(list, ":(")
		if start < 0 {
			return nil
		}
		list = list[start+1:]
	}
	list = toCommas.Replace(list)
	if end := strings.IndexAny(list, ".;()\n"); end >= 0 {
		list = list[:end]
	}
	var values []string
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimFunc(strings.TrimSpace(item), isQuote)
		if strings.Contains(item, " ") || len(values) == mostAlternatives {
			break
		}
		if item != "" {
			values = append(values, item)
		}
	}
	if len(values) < 2 {
		return nil
	}
	return values
}

// TypesOf returns the types that a schema or its alternatives name, apart from null, in order. It is empty if any is
// unknown.
func (r *Resolver) TypesOf(node *document.Node) []string {
	node = r.Follow(node)
	types := Types(node)
	if len(types) == 0 {
		for _, alternative := range slices.Concat(node.Get("anyOf").Elements(), node.Get("oneOf").Elements()) {
			named := Types(r.Follow(alternative))
			if len(named) == 0 {
				return nil
			}
			types = append(types, named...)
		}
	}
	slices.Sort(types)
	return slices.DeleteFunc(slices.Compact(types), func(name string) bool { return name == "null" })
}
