package hosts

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// These checks follow what the providers' SDKs do to a schema before they send it.

const giveItAType = "give it a type"

// genAIConversion finds what makes google-genai raise an exception when it converts an MCP tool.
func (in *inspector) genAIConversion() {
	// It drops the other keywords, with all that is under them.
	converted := []string{"", "properties", "items", "additionalProperties", "anyOf", "oneOf", "$defs"}
	schema.Walk(in.root, func(site *schema.Site) bool {
		if !slices.Contains(converted, site.Keyword) {
			return false
		}
		if in.limit.Check == BooleanAdditionalProperties {
			in.booleanAdditionalProperties(site)
			return true
		}
		if site.Keyword != "additionalProperties" {
			in.booleanSchema(site)
		}
		in.tuple(site)
		reference := site.Node.Get("$ref")
		isFollowed := strings.HasPrefix(reference.Str(), "#/$defs/") ||
			strings.HasPrefix(reference.Str(), "#/properties/")
		isFollowed = isFollowed && in.plainTarget(reference.Text, document.Object) != nil
		// A reference that leads nowhere at all is reported whatever the target.
		if !isFollowed && reference.Str() != "" && in.resolver.Target(reference) != nil {
			in.unfollowedReference(site)
		}
		return true
	})
}

func (in *inspector) booleanAdditionalProperties(site *schema.Site) {
	if site.Keyword == "additionalProperties" && site.Node.Is(document.Bool) {
		fact := Subject(site.Parent) + ` has "additionalProperties": ` + site.Node.Text
		in.found(Defect{Node: site.Node, Fact: fact, Help: "delete the keyword before the SDK is given the tool"})
	}
}

// strictConversion finds what OpenAI's SDKs cannot make strict, where no other check of the target does.
func (in *inspector) strictConversion(site *schema.Site) {
	node := site.Node
	if site.Keyword != "additionalProperties" && !slices.Contains(in.host.Limit(Keywords).wordsOrNone(), site.Keyword) {
		in.booleanSchema(site)
	}
	in.tuple(site)
	if site.Parent == nil {
		return
	}
	id := node.Get("$id")
	if id != nil {
		in.found(Defect{Node: id, AtKey: true, Fact: Subject(site) + ` has an "$id" of its own`, Help: "delete it"})
	}
	union := node.Get("anyOf")
	if union != nil && node.Get("properties") != nil {
		in.found(Defect{Node: union, AtKey: true, Fact: Subject(site) + ` has "anyOf" beside "properties"`,
			Help: "move the properties into each branch"})
	}
	required := node.Get("required")
	if site.IsProperty() && required != nil && !node.HasAny("properties", "type") {
		in.found(Defect{Node: required, Fact: Subject(site) + " requires properties that it does not list",
			Help: `give it "type": "object" and its "properties"`})
	}
	reference := node.Get("$ref")
	if reference == nil {
		return
	}
	constraints := constraintsBesideReference(node)
	if constraints != nil {
		in.found(Defect{Node: reference, Fact: Subject(site) + ` has "$ref" beside ` + And(constraints),
			Help: "move them into the definition, or " + writeInPlace})
	} else if !strings.HasPrefix(reference.Str(), "#") || in.resolver.Target(reference) == nil {
		in.unfollowedReference(site)
	}
}

func (l *Limit) wordsOrNone() []string {
	if l == nil {
		return nil
	}
	return l.Words
}

func constraintsBesideReference(node *document.Node) []string {
	return keywordsBesides(node, "$ref", "title", "description", "default", "examples", "deprecated", "readOnly",
		"writeOnly", "$comment", "$defs", "definitions")
}

func (in *inspector) booleanSchema(site *schema.Site) {
	if site.Node.Is(document.Bool) {
		in.found(Defect{
			Node: site.Node, Fact: "the schema of " + Subject(site) + " is just " + site.Node.Text, Help: giveItAType,
		})
	}
}

func (in *inspector) tuple(site *schema.Site) {
	items := site.Node.Get("items")
	if items.Is(document.Array) {
		in.found(Defect{Node: items, Fact: Subject(site) + ` has a list as its "items"`,
			Help: "give one schema for all items, or use an object"})
	}
}

func (in *inspector) unfollowedReference(site *schema.Site) {
	reference := site.Node.Get("$ref")
	in.found(Defect{
		Node: reference,
		Fact: Subject(site) + " has the reference " + schema.Brief(reference) + ", which cannot be followed",
		Help: `refer only to entries of "$defs" that have plain names, or ` + writeInPlace,
	})
}

// plainTarget follows a reference as a simple converter does: from the root, with no escapes and no anchors.
// Each step must be out of one of the given kinds of value.
func (in *inspector) plainTarget(reference string, through ...document.Kind) *document.Node {
	path, fromRoot := strings.CutPrefix(reference, "#/")
	if !fromRoot {
		return nil
	}
	node := in.root
	for step := range strings.SplitSeq(path, "/") {
		if !slices.Contains(through, node.Kind()) {
			return nil
		}
		node = in.resolver.Child(node, step)
	}
	return node
}
