package guard

import (
	"errors"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/restrict"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// A tool is a definition, made ready for checking calls.
type tool struct {
	index.Definition
	// validator knows the server's whole schema, with the parameters that the model does not see.
	validator *schema.Validator
	rules     *restrict.Rules
	// declared holds the names of the top-level parameters.
	declared      []string
	demandsPerson bool
}

func (v view) tool(card index.Card) (*tool, error) {
	if known, ok := v.tools.Load(card.ID); ok {
		return known.(*tool), nil
	}
	if card.SchemaError != "" {
		return nil, errors.New(card.SchemaError)
	}
	definition, err := v.surface.Load(card.ID)
	if err != nil {
		return nil, err
	}
	whole, err := document.ParseValue("tool.json", definition.Whole)
	if err != nil {
		return nil, err
	}
	root := document.NewObject()
	if given := whole.Get("inputSchema"); given.Is(document.Object) {
		root = given.Clone()
	}
	t := &tool{
		Definition:    definition,
		declared:      schema.NewResolver(root).PropertyNames(root),
		demandsPerson: policy.DemandsIn(definition.Whole).Person,
	}
	if t.validator, err = schema.Compile(root); err != nil {
		return nil, err
	}
	if t.rules, err = restrict.New(root, card.Limits()); err != nil {
		return nil, err
	}
	v.tools.Store(card.ID, t)
	return t, nil
}

// idempotencyKey returns the parameter that takes the key, or nil.
func (t *tool) idempotencyKey() *restrict.Filled {
	if t.IdempotencyKey == "" {
		return nil
	}
	return t.rules.Filled[len(t.rules.Filled)-1]
}
