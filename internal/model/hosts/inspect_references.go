package hosts

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/schema"
)

const writeInPlace = "write the definition in its place; generators have an option to inline references"

// firstReference reports a schema once, however many references it has.
func (in *inspector) firstReference(sites []*schema.Site) {
	i := slices.IndexFunc(sites, func(site *schema.Site) bool { return site.Node.Get("$ref") != nil })
	if i >= 0 {
		in.found(Defect{Node: sites[i].Node.Get("$ref"), Fact: Subject(sites[i]) + ` has a "$ref"`, Help: writeInPlace})
	}
}

func (in *inspector) referenceSiblings(site *schema.Site) {
	reference := site.Node.Get("$ref")
	if reference == nil || site.Parent == nil {
		return
	}
	isRefusedBySDK := in.host.Limit(StrictConversion) != nil && constraintsBesideReference(site.Node) != nil
	others := keywordsBesides(site.Node, "$ref")
	if others != nil && !isRefusedBySDK {
		in.found(Defect{Node: reference, Fact: Subject(site) + ` has "$ref" beside ` + And(others),
			Help: "move them into the definition, or " + writeInPlace})
	}
}

// referenceParameter finds a top-level parameter that only a reference shows to be an object or a list.
func (in *inspector) referenceParameter(site *schema.Site) {
	reference := site.Node.Get("$ref")
	if reference == nil || !site.IsProperty() || site.Parent.Parent != nil || site.Node.Get("type") != nil {
		return
	}
	target := in.resolver.Follow(site.Node)
	if schema.HasType(target, "object") || schema.HasType(target, "array") {
		in.found(Defect{
			Node: reference, Fact: "the type of " + Subject(site) + ` is given only by a "$ref"`, Help: writeInPlace,
		})
	}
}

func (in *inspector) draftDefinitions(site *schema.Site) {
	reference := site.Node.Get("$ref")
	if strings.HasPrefix(reference.Str(), "#/definitions/") {
		in.found(Defect{
			Node: reference, Fact: Subject(site) + ` refers to "definitions"`, Help: `rename "definitions" to "$defs"`,
		})
	}
}
