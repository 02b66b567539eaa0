package tokencount

import (
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

// Definition is the part of a tool that a model is sent. Any of its fields may be nil.
type Definition struct {
	Name, Description, InputSchema *document.Node
}

// DefinitionIn picks the definition out of a tool object in MCP's shape.
func DefinitionIn(tool *document.Node) Definition {
	return Definition{tool.Get("name"), tool.Get("description"), tool.Get("inputSchema")}
}

// Of returns a tool's definition.
func Of(t *catalog.Tool) Definition { return DefinitionIn(t.Definition) }

// Offered returns the definition of a tool that a runtime offers. Its schema must be JSON.
func Offered(tool index.Tool) Definition {
	root, _ := document.ParseValue(tool.Name+".json", tool.InputSchema)
	d := Definition{Name: document.NewString(tool.Name), InputSchema: root}
	if tool.Description != "" {
		d.Description = document.NewString(tool.Description)
	}
	return d
}

func (d Definition) withSchema(inputSchema *document.Node) Definition {
	d.InputSchema = inputSchema
	return d
}

func isAbsent(value *document.Node) bool { return value == nil || value.Is(document.Null) }

// appendJSON appends the compact JSON that O200k and CL100k count.
func (d Definition) appendJSON(dst []byte, edits trim.Edits) []byte {
	text := append(dst, '{')
	keys := [...]string{`"name":`, `"description":`, `"inputSchema":`}
	for i, value := range [...]*document.Node{d.Name, d.Description, d.InputSchema} {
		if isAbsent(value) {
			continue
		}
		if len(text) > len(dst)+1 {
			text = append(text, ',')
		}
		text = jsonWriter{edits: edits}.append(append(text, keys[i]...), value)
	}
	return append(text, '}')
}
