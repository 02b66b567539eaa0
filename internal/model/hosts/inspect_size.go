package hosts

import (
	"fmt"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

func (in *inspector) inspectSize() {
	var size int
	unit := ""
	help := "split the tool, or leave out what the model need not choose"
	switch in.limit.Check {
	case SchemaBytes:
		size = in.keptBytes()
		unit = "bytes in the keywords that count"
		help = `shorten the descriptions, share repeated parts under "$defs", or split the tool`
	case Properties:
		size = in.sum(func(s *schema.Site) int { return len(s.Node.Get("properties").Members()) })
		unit = "properties"
	case EnumValues:
		size = in.sum(func(s *schema.Site) int { return len(s.Node.Get("enum").Elements()) })
		unit = "enum values"
		help = "take the longest enum as a plain string, and offer a tool that looks its values up"
	case SchemaCharacters:
		size = in.sum(nameAndValueCharacters)
		unit = "characters in its names, enum values and constants"
	case Depth:
		for _, site := range in.Sites {
			size = max(size, objectDepth(site))
		}
		unit = "levels of nested objects"
		help = "flatten the deepest objects"
	}
	if size > in.limit.Max {
		in.found(Defect{
			Node: in.root, Fact: fmt.Sprintf("the schema has %d %s", size, unit), Help: help,
			excess: size - in.limit.Max,
		})
	}
}

func (in *inspector) sum(measure func(*schema.Site) int) int {
	total := 0
	for _, site := range in.Sites {
		total += measure(site)
	}
	return total
}

// keptBytes is the size of the schema as compact JSON, with only the limit's Words if it has any.
func (in *inspector) keptBytes() int {
	size := len(in.root.AppendJSON(nil))
	if size <= in.limit.Max || in.limit.Words == nil {
		return size
	}
	kept := in.root.Clone()
	schema.Walk(kept, func(site *schema.Site) bool {
		site.Node.DeleteFunc(func(keyword *document.Node) bool { return !in.listed(keyword.Key) })
		return true
	})
	return len(kept.AppendJSON(nil))
}

func nameAndValueCharacters(site *schema.Site) int {
	total := characters(site.Node.Get("enum").Elements()...) + characters(site.Node.Get("const"))
	if site.IsProperty() || site.IsDefinition() {
		total += utf8.RuneCountInString(site.Node.Key)
	}
	return total
}

func characters(values ...*document.Node) int {
	total := 0
	for _, value := range values {
		total += utf8.RuneCountInString(value.Str())
	}
	return total
}

// objectDepth counts the objects around a property, as written: a definition starts afresh.
func objectDepth(site *schema.Site) int {
	depth := 0
	for ; site != nil && !site.IsDefinition(); site = site.Parent {
		if site.IsProperty() {
			depth++
		}
	}
	return depth
}

func (in *inspector) largeEnum(site *schema.Site) {
	values := site.Node.Get("enum").Elements()
	size := characters(values...)
	if len(values) > LargeEnum && size > in.limit.Max {
		in.found(Defect{
			Node: site.Node.Get("enum"),
			Fact: fmt.Sprintf("the %d enum values of %s have %d characters", len(values), Subject(site), size),
			Help: "take a plain string, and offer a tool that looks the values up",
		})
	}
}
