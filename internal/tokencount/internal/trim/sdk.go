package trim

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// An SDK is a library that writes schemas from a program's types.
type SDK string

// The SDKs whose output can be told apart.
const (
	Zod      SDK = "zod"
	Pydantic SDK = "pydantic"
	Schemars SDK = "schemars"
	Go       SDK = "go"
)

// Writer returns the SDK whose habits the schema shows, or "".
func (s *Schema) Writer() SDK {
	for _, site := range s.sites {
		if !site.IsProperty() {
			continue
		}
		node := site.Node
		switch {
		case node.Get("maximum") != nil && node.Get("maximum").Text == largestSafeInteger:
			return Zod
		case strings.HasPrefix(node.Get("format").Str(), "uint"):
			return Schemars
		case len(node.Get("type").Elements()) == 2 && node.Get("type").Elements()[0].Text == "null":
			return Go
		case s.Root.Get("$schema") != nil: // pydantic writes none
		case node.Get("anyOf") != nil && node.Get("default").Is(document.Null),
			node.HasAny("title") && sameWords(node.Get("title").Text, node.Key):
			return Pydantic
		}
	}
	switch {
	case s.Root.Get("$schema") == nil:
		return ""
	case s.Root.Get("title") != nil:
		return Schemars
	}
	return Zod
}
