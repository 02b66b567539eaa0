package trim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Sharing returns the schema with each repeat defined once, and a reference in the place of each copy.
// A title or description that differs between the copies stays beside the reference, as does a parameter's type.
func (s *Schema) Sharing(repeats []Repeat) *document.Node {
	if len(repeats) == 0 {
		return s.Root
	}
	keyword := s.definitionsKeyword()
	names := newNamer(s.Root.Get(keyword))
	changes := Edits{}
	named := make([]string, len(repeats))
	for i, repeat := range repeats {
		named[i] = names.next(repeat.Copies[0], s.Root)
		differing := differingLabels(repeat.Copies)
		for _, node := range repeat.Copies {
			changes[node] = document.NewObject(document.NewString("#/" + keyword + "/" + named[i]).Named("$ref"))
			declared := node.Get("type")
			if declared != nil && s.isParameter(node) {
				changes[node].Append(declared.Clone())
			}
			for _, label := range differing {
				own := node.Get(label)
				if own != nil {
					changes[node].Append(own.Clone())
					changes[own] = nil
				}
			}
		}
	}
	shared := changes.copy(s.Root)
	if shared.Get(keyword) == nil {
		shared.Set(keyword, document.NewObject())
	}
	definitions := shared.Get(keyword)
	for i, repeat := range repeats {
		definitions.Append(changes.copy(repeat.Copies[0]).Named(named[i]))
	}
	return shared
}

// definitionsKeyword returns the root's keyword for shared subschemas, which is $defs from draft 2019-09 on.
func (s *Schema) definitionsKeyword() string {
	if s.Root.Get("$defs") == nil &&
		(s.Root.Get("definitions") != nil || strings.Contains(s.Root.Get("$schema").Str(), "/draft-0")) {
		return "definitions"
	}
	return "$defs"
}

func (s *Schema) canHoldDefinitions() bool {
	holder := s.Root.Get(s.definitionsKeyword())
	return holder == nil || holder.Is(document.Object)
}

func differingLabels(copies []*document.Node) []string {
	return slices.DeleteFunc([]string{"title", "description"}, func(label string) bool {
		return !slices.ContainsFunc(copies[1:], func(node *document.Node) bool {
			return !document.Equal(node.Get(label), copies[0].Get(label))
		})
	})
}

// A namer gives out definition names that are new, and need no escaping in a reference.
type namer struct {
	taken map[string]*document.Node
	uses  map[string]int
}

func newNamer(definitions *document.Node) namer { return namer{definitions.ByKey(), map[string]int{}} }

// next names a subschema after the nearest property or definition, less any trailing number: hour_00 gives hour.
func (n namer) next(node, root *document.Node) string {
	const longest = 24
	for node.Parent() != root && schema.Subschemas(node.Parent().Key) != schema.ByName {
		node = node.Parent()
	}
	stem := strings.Map(func(r rune) rune {
		if r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, node.Key)
	stem = cmp.Or(strings.TrimRight(stem[:min(len(stem), longest)], "_0123456789"), "shared")
	for {
		name := stem
		n.uses[stem]++
		if n.uses[stem] > 1 {
			name += strconv.Itoa(n.uses[stem])
		}
		if n.taken[name] == nil {
			return name
		}
	}
}
