package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// rulesPerValue bounds the work on one value, as a schema can hold thousands that each lead through all of it.
const rulesPerValue = 256

// Fitter tests the values that are written in a schema, such as defaults, with the validator that checks calls.
// The schema may be broken in places. It is not safe for concurrent use.
type Fitter struct {
	root *document.Node
	// compiler is made for the first value, and compiles only the subschemas that are asked about.
	compiler *compiler
	// patternTime is spent on all the values together.
	patternTime patternClock
}

// NewFitter returns a Fitter for the subschemas of root.
func NewFitter(root *document.Node) *Fitter { return &Fitter{root: root} }

// Misfit is a keyword that a value, or a part of it, surely breaks.
type Misfit struct{ Keyword, Value *document.Node }

// Misfit returns why a value is invalid under a subschema. It returns nil if it is valid, or if that cannot be decided.
func (f *Fitter) Misfit(value, subschema *document.Node) *Misfit {
	if subschema == nil {
		return nil
	}
	if f.compiler == nil {
		f.compiler = newCompiler(f.root)
	}
	start := f.compiler.compile(subschema)
	v := validation{
		Validator: &f.compiler.Validator, patternTime: &f.patternTime, mostRules: rulesPerValue, blamesUnions: true,
	}
	mismatches, ok := errors.AsType[Mismatches](v.run(start, value))
	if !ok || mismatches[0].Keyword == nil {
		return nil
	}
	return &Misfit{mismatches[0].Keyword, mismatches[0].At}
}

// Reason words the misfit to follow the value.
func (m *Misfit) Reason() string {
	switch key := m.Keyword.Key; {
	case m.Keyword.IsFalse():
		return "is not allowed there"
	case key == "type":
		return "is not of type " + strings.Join(Types(m.Keyword.Parent()), " or ")
	case key == "enum":
		return "is not in the enum"
	case key == "anyOf":
		return `fits no branch of "anyOf"`
	case key == "oneOf":
		return `does not fit exactly one branch of "oneOf"`
	}
	return fmt.Sprintf("breaks %q: %s", m.Keyword.Key, Brief(m.Keyword))
}
