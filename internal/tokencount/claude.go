package tokencount

import (
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

// appendFunction appends the line that Anthropic puts in the prompt for a tool. No count is known for a tool without
// a schema, which the API refuses; it is priced with the least one that the API takes.
func (d Definition) appendFunction(dst []byte, edits trim.Edits) []byte {
	dst = append(dst, "<function>{"...)
	description := d.Description.Str()
	if description != "" {
		dst = append(document.AppendQuoted(append(dst, `"description": `...), description), ", "...)
	}
	dst = append(document.AppendQuoted(append(dst, `"name": `...), d.Name.Str()), `, "parameters": `...)
	if isAbsent(d.InputSchema) {
		dst = append(dst, `{"type": "object"}`...)
	} else {
		dst = jsonWriter{edits: edits, likePython: true}.append(dst, d.InputSchema)
	}
	return append(dst, "}</function>\n"...)
}
