package bundle

import (
	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/internal/document"
)

// schemaError says why arguments cannot be checked against a tool's input schema, or returns "".
func schemaError(tool *catalog.Tool) string {
	if tool.InputSchema != nil && !tool.InputSchema.Is(document.Object) {
		return "it is " + tool.InputSchema.Kind().String() + ", not an object"
	}
	return ""
}
