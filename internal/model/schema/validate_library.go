package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// The library checks some formats, and values that must themselves be schemas. It gets no other work: it takes
// quadratic time to compile a wide schema, and exponential time on a recursive union.

const resourceURL = "mem://tool/schema.json"

// borrowed holds what the library has compiled, by the schema's text.
var borrowed sync.Map

// borrow adds an assertion that the library decides, by the text of a schema that stands for the keyword.
func (c *compiler) borrow(r *rule, keyword *document.Node, text, complaint string) {
	known, ok := borrowed.Load(text)
	if !ok {
		value, _ := jsonschema.UnmarshalJSON(strings.NewReader(text)) // The caller wrote JSON.
		compiled, err := compileWithLibrary(value)
		if err != nil {
			c.refuse(r, err)
			return
		}
		known, _ = borrowed.LoadOrStore(text, compiled)
	}
	holds := func(v *validation, value *document.Node) bool {
		err := validateWithLibrary(known.(*jsonschema.Schema), value)
		if _, isMismatch := errors.AsType[*jsonschema.ValidationError](err); err != nil && !isMismatch {
			return v.giveUp("%s %w", Describe(value), err)
		}
		return err == nil
	}
	r.assert(assertion{keyword, document.Absent, holds, func(value *document.Node) string {
		return Describe(value) + " " + complaint
	}})
}

func compileWithLibrary(schema any) (compiled *jsonschema.Schema, err error) {
	defer recoverAsError(&err)
	library := newLibraryCompiler()
	if err := library.AddResource(resourceURL, schema); err != nil {
		return nil, err
	}
	return library.Compile(resourceURL)
}

func validateWithLibrary(compiled *jsonschema.Schema, value *document.Node) (err error) {
	defer recoverAsError(&err)
	return compiled.Validate(plainValue(value))
}

// newLibraryCompiler returns a compiler that opens no file or URL and reads patterns as ECMAScript does.
func newLibraryCompiler() *jsonschema.Compiler {
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) { return compilePattern(source) })
	return compiler
}

// recoverAsError is needed because the validator panics on numbers such as 1e1000001.
func recoverAsError(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("cannot be evaluated: %v", cause)
	}
}

// plainValue converts a node to the form that the validator takes.
func plainValue(node *document.Node) any {
	switch node.Kind() {
	case document.Object:
		object := make(map[string]any, len(node.Members()))
		for _, member := range node.Members() {
			object[member.Key] = plainValue(member)
		}
		return object
	case document.Array:
		array := make([]any, len(node.Elements()))
		for i, element := range node.Elements() {
			array[i] = plainValue(element)
		}
		return array
	case document.String:
		return node.Text
	case document.Number:
		return json.Number(node.Text)
	case document.Bool:
		return node.IsTrue()
	}
	return nil
}
