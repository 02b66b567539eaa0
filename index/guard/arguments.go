package guard

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

const longestMismatch = 300

// checkArguments keeps the arguments as a tree, with the bound ones filled in. What is sent is written from that, so
// the server cannot read the bytes differently from the check or from whoever approves.
func (c *checking) checkArguments(context.Context) *Refusal {
	var err error
	if c.tool, err = c.view.tool(c.Card); err != nil {
		return Refuse(BrokenSchema, "%s cannot be called, because its arguments cannot be checked: %v", c.Card.ID, err)
	}
	if c.arguments, err = parseArguments(c.call.Arguments); err != nil {
		return c.invalid(err.Error())
	}
	if refused, problem := c.tool.rules.Top().Refused(c.arguments); refused != nil {
		return c.invalid(describe(refused, c.arguments, problem))
	}
	c.filled = nil
	for _, parameter := range c.tool.rules.Filled {
		if parameter.Binding != "" {
			c.filled = append(c.filled, parameter.Set(c.arguments, c.session.caller.Bound(parameter.Binding))...)
		}
	}
	return c.explain(c.validate())
}

// validate tries a sample in the place of the idempotency key, which is issued only to a call that is sent.
func (c *checking) validate() error {
	parameter := c.tool.idempotencyKey()
	if parameter == nil {
		return schema.Validate(c.tool.validator, c.arguments)
	}
	var err error
	var samples []*document.Node
	for _, compact := range []bool{false, true} {
		c.compactKey = compact
		samples = parameter.Set(c.arguments, spellKey(newKey(), compact))
		err = schema.Validate(c.tool.validator, c.arguments)
		mismatches, _ := errors.AsType[schema.Mismatches](err)
		if !slices.ContainsFunc(mismatches, func(m schema.Mismatch) bool { return slices.Contains(samples, m.At) }) {
			break
		}
	}
	for _, sample := range samples {
		sample.Parent().Delete(sample.Key)
	}
	c.filled = append(c.filled, samples...)
	return err
}

func (c *checking) explain(err error) *Refusal {
	if err == nil {
		return nil
	}
	mismatches, isDecided := errors.AsType[schema.Mismatches](err)
	if !isDecided {
		return Refuse(
			InvalidArguments,
			"%s was not called, because its arguments could not be checked: %v.",
			c.Card.ID,
			err,
		)
	}
	var problems []string
	for _, mismatch := range mismatches {
		// The model can neither see nor fix what was filled in.
		if slices.Contains(c.filled, mismatch.At) {
			warn := c.session.guard.options.Warn
			warn("%s cannot be called for this caller: %s: %s", c.Card.ID, mismatch.At.Key, mismatch.Message)
			return Refuse(
				BrokenSchema,
				"%s cannot be called, because what toolcrib fills in does not fit its schema. Tell the user.",
				c.Card.ID,
			)
		}
		problems = append(problems, describe(mismatch.At, c.arguments, mismatch.Message))
	}
	return c.invalid(problems...)
}

// describe names the field that is wrong, as in "arguments.lines.0.quantity: got string, want integer".
func describe(at, root *document.Node, problem string) string {
	return term.Cut("arguments"+strings.ReplaceAll(at.PointerFrom(root), "/", ".")+": "+problem, longestMismatch)
}

func (c *checking) invalid(problems ...string) *Refusal {
	return Refuse(InvalidArguments, "%s was not called, because the arguments do not fit its inputSchema:\n- %s",
		c.Card.ID, strings.Join(problems, "\n- "))
}

func parseArguments(raw []byte) (*document.Node, error) {
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 || string(raw) == "null" {
		return document.NewObject(), nil
	}
	file, err := document.Parse("arguments.json", raw)
	if err != nil {
		return nil, err
	}
	root, err := file.Root()
	if err == nil && !root.Is(document.Object) {
		return nil, errors.New("arguments: must be an object, not " + root.Kind().String())
	}
	return root, err
}
