// Package verdicts stores what real clients say of tool definitions. An end-to-end test asks the clients and checks
// the stored verdicts, and a unit test holds lint to them.
package verdicts

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Path is the file of stored verdicts, from the repository's root.
const Path = "internal/testkit/verdicts/verdicts.tsv"

//go:embed verdicts.tsv
var stored string

// Targets gives the lint target that stands for each client.
var Targets = map[string]string{
	"typescript-1":  "mcp",
	"typescript-2":  "mcp",
	"python":        "mcp",
	"go":            "mcp",
	"google-genai":  "google-genai",
	"openai-node":   "openai-strict",
	"openai-python": "openai-strict",
	"openai-agents": "openai-strict",
	"llama.cpp":     "llama-cpp",
}

// soundTool is a definition that every client takes. It lacks "additionalProperties": false,
// which OpenAI's SDKs add and Google's refuses.
const soundTool = `{
  "name": "get_order",
  "title": "Get an order",
  "description": "Get one order with its lines and total.",
  "inputSchema": {"type": "object", "properties": {"value": {"type": "string"}}, "required": ["value"]},
  "outputSchema": {"type": "object", "properties": {"value": {"type": "string"}}},
  "annotations": {"readOnlyHint": true},
  "icons": [{"src": "data:image/png;base64,AA=="}],
  "execution": {"taskSupport": "forbidden"}
}`

// Absent is the Value of a case that deletes a field.
const Absent = "absent"

// A Case is the sound tool with one field changed.
type Case struct {
	// Pointer is the field, and Value its new JSON.
	Pointer, Value string
	// RefusedBy names the clients that refuse the tool.
	RefusedBy []string
}

// Tool returns the changed definition as one line of JSON.
func (c Case) Tool() (string, error) {
	tool, err := document.ParseValue("tool.json", []byte(soundTool))
	if err != nil {
		return "", err
	}
	path := strings.Split(c.Pointer, "/")[1:]
	parent := tool
	for _, key := range path[:len(path)-1] {
		parent = parent.Child(key)
	}
	key := path[len(path)-1]
	if c.Value == Absent {
		parent.Delete(key)
		return tool.String(), nil
	}
	value, err := document.ParseValue("value.json", []byte(c.Value))
	if err != nil {
		return "", fmt.Errorf("%s: %w", c.Value, err)
	}
	parent.Set(key, value)
	return tool.String(), nil
}

// String returns the case as a line of the file. A hyphen stands for no clients.
func (c Case) String() string {
	clients := "-"
	if len(c.RefusedBy) > 0 {
		clients = strings.Join(c.RefusedBy, " ")
	}
	return c.Pointer + "\t" + c.Value + "\t" + clients
}

// Stored returns the cases in the file.
func Stored() []Case {
	var cases []Case
	for line := range strings.Lines(stored) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		c := Case{Pointer: fields[0], Value: fields[1]}
		if fields[2] != "-" {
			c.RefusedBy = strings.Fields(fields[2])
		}
		cases = append(cases, c)
	}
	return cases
}
