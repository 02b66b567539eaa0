package index

import (
	"encoding/json"
	"fmt"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/engine/crib"
)

// Definition is a loaded tool.
type Definition struct {
	Card
	// Description is the full description.
	Description string `json:"description,omitempty"`
	// InputSchema is the JSON Schema of the arguments, or nil if the tool has none.
	InputSchema json.RawMessage `json:"inputSchema,omitempty"`
	// JSON is the whole MCP tool object, compact, with its key order and numbers as the server sent them.
	// Like InputSchema, it lacks the parameters that the card keeps from the model.
	JSON json.RawMessage `json:"-"`
	// Whole is JSON with those parameters too. It is not for a model.
	Whole json.RawMessage `json:"-"`
}

// Load reads and verifies one tool's definition. It does not ask for approval: an [ActiveSet] does.
func (s *Surface) Load(id string) (Definition, error) {
	position, err := s.find(id)
	if err != nil {
		return Definition{}, err
	}
	loader := loader{bundle: s.bundle}
	return loader.load(position)
}

// LoadAll returns every definition, sorted by ID. It is for exporting and comparing, not for a prompt.
func (s *Surface) LoadAll() ([]Definition, error) {
	definitions := make([]Definition, 0, s.Len())
	if err := s.each(func(d Definition) { definitions = append(definitions, d) }); err != nil {
		return nil, err
	}
	return definitions, nil
}

func (s *Surface) each(visit func(Definition)) error {
	loader := loader{bundle: s.bundle}
	for _, position := range s.positions {
		definition, err := loader.load(int(position))
		if err != nil {
			return err
		}
		visit(definition)
	}
	return nil
}

// loader keeps the last block, so that a run of neighbours is unpacked once.
type loader struct {
	bundle *Bundle
	block  *crib.Block
	number int
}

func (l *loader) load(position int) (Definition, error) {
	card := &l.bundle.cards[position]
	text, err := l.text(position)
	if err != nil {
		return Definition{}, fmt.Errorf("loading %q: %w", card.ID, err)
	}
	whole := text
	if card.RestrictsArguments() {
		var pair [2]jsontext.Value
		if err := jsonv2.Unmarshal(text, &pair, jsontext.AllowDuplicateNames(true),
			jsontext.AllowInvalidUTF8(true)); err != nil {
			return Definition{}, crib.Corrupt("the definition of %q: %w", card.ID, err)
		}
		text, whole = pair[0], pair[1]
	}
	// The description is taken as a value first: a tool whose description is no string still loads.
	var parts struct {
		Description jsontext.Value `json:"description"`
		InputSchema jsontext.Value `json:"inputSchema"`
	}
	if err := jsonv2.Unmarshal(text, &parts, jsontext.AllowDuplicateNames(true),
		jsontext.AllowInvalidUTF8(true)); err != nil {
		return Definition{}, crib.Corrupt("the definition of %q: %w", card.ID, err)
	}
	definition := Definition{Card: card.clone(), JSON: text, Whole: whole}
	if parts.Description.Kind() == '"' {
		description, _ := jsontext.AppendUnquote(nil, parts.Description) // replaces bad UTF-8, and only complains of it
		definition.Description = string(description)
	}
	if parts.InputSchema.Kind() != 'n' {
		definition.InputSchema = json.RawMessage(parts.InputSchema)
	}
	return definition, nil
}

func (l *loader) text(position int) ([]byte, error) {
	number := position / crib.BlockLength
	if l.block == nil || l.number != number {
		block, err := l.bundle.archive.Block(number)
		if err != nil {
			return nil, err
		}
		l.block, l.number = block, number
	}
	return l.block.Definition(position % crib.BlockLength)
}

// Tool returns the definition under its alias. Its schema always has "type": "object" and "properties":
// they change no call's validity, and without them a model API may refuse the whole request.
func (d Definition) Tool() Tool {
	tool := Tool{Name: d.Alias(), Description: d.Description, InputSchema: d.InputSchema}
	if tool.InputSchema == nil {
		tool.InputSchema = json.RawMessage("{}")
	}
	var root struct {
		Type       jsontext.Value `json:"type"`
		Properties jsontext.Value `json:"properties"`
		Others     jsontext.Value `json:",embed"` //nolint:staticcheck // It does not know this option of the json/v2 package.
	}
	if jsonv2.Unmarshal(tool.InputSchema, &root) != nil || root.Type.Kind() == '"' && root.Properties != nil {
		return tool
	}
	root.Type = jsontext.Value(`"object"`)
	if root.Properties == nil {
		root.Properties = jsontext.Value("{}")
	}
	tool.InputSchema, _ = jsonv2.Marshal(root) // every part has just been parsed
	return tool
}
