package notes

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// hashBytes is enough to tell one text from another, and short enough to read in a diff.
const hashBytes = 8

// A schemaText is one thing that an input schema says of a parameter.
type schemaText struct {
	parameter, keyword, value string
}

// TextHash identifies what a model reads of a tool: its name, title and description, and each parameter's name, type,
// description, choices and default, and whether it is required. Annotations, limits and the order of keys are left
// out, so that fixing a hint or upgrading an SDK keeps the notes. It is part of the format and must not change.
func TextHash(tool *catalog.Tool) string {
	texts := appendSchemaTexts(make([]schemaText, 0, 32), "", tool.InputSchema)
	slices.SortFunc(texts, func(a, b schemaText) int {
		if order := strings.Compare(a.parameter, b.parameter); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.keyword, b.keyword), strings.Compare(a.value, b.value))
	})
	write := func(dst []byte) []byte {
		dst = appendFields(dst, tool.Name, tool.Definition.Get("title").Str(), tool.Description)
		for _, text := range texts {
			dst = appendFields(dst, text.parameter, text.keyword, text.value)
		}
		return dst
	}
	sum := document.WithBuffer(write, sha256.Sum256)
	return hex.EncodeToString(sum[:hashBytes])
}

func appendFields(dst []byte, fields ...string) []byte {
	for _, field := range fields {
		dst = append(dst, field...)
		dst = append(dst, 0)
	}
	return dst
}

// appendSchemaTexts gathers the texts of a schema that stands in the named parameter.
func appendSchemaTexts(texts []schemaText, parameter string, schema *document.Node) []schemaText {
	for _, child := range schema.Children() {
		switch child.Key {
		case "properties":
			for _, property := range child.Members() {
				texts = append(texts, schemaText{parameter, "properties", property.Key})
				texts = appendSchemaTexts(texts, property.Key, property)
			}
		case "description", "type", "enum", "const", "default", "required":
			if !child.Is(document.Array) {
				texts = append(texts, schemaText{parameter, child.Key, child.Text})
			}
			for _, element := range child.Elements() {
				texts = append(texts, schemaText{parameter, child.Key, element.Text})
			}
		default:
			texts = appendSchemaTexts(texts, parameter, child)
		}
	}
	return texts
}
