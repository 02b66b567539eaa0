package runtime

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/backend"
)

// Function is a tool that the program runs itself.
type Function struct {
	index.Tool
	// Run gets the checked arguments. It may return text, a [*Result], or anything that can be written as JSON. A
	// [ToolError] tells the model that the tool failed. After any other error, nobody knows whether it took effect.
	Run func(ctx context.Context, arguments json.RawMessage) (any, error) `json:"-"`
}

// ToolError is a failure of a [Function] whose text is meant for the model.
type ToolError string

func (e ToolError) Error() string { return string(e) }

// NewFunction makes a tool of a typed function. The schema of its arguments comes from the struct In, whose jsonschema
// tags describe the fields. It panics if In has no schema.
func NewFunction[In, Out any](name, description string, run func(context.Context, In) (Out, error)) Function {
	inferred, err := jsonschema.For[In](nil)
	if err != nil {
		panic(fmt.Sprintf("the arguments of %s: %v", name, err))
	}
	inputSchema, _ := json.Marshal(inferred) // The library has just made it.
	return Function{
		Tool: index.Tool{Name: name, Description: description, InputSchema: inputSchema},
		Run: func(ctx context.Context, arguments json.RawMessage) (any, error) {
			var in In
			if err := json.Unmarshal(arguments, &in); err != nil {
				return nil, ToolError("The arguments cannot be used: " + err.Error())
			}
			return run(ctx, in)
		},
	}
}

// Manifest returns the functions' definitions as a file for `toolcrib index build`. Once a function no longer matches
// the bundle that was built from it, its calls are refused as drift.
func Manifest(functions ...Function) ([]byte, error) {
	return json.MarshalIndent(map[string][]Function{"tools": functions}, "", "  ")
}

func functionsUpstream(server string, functions []Function) (upstream.Upstream, error) {
	manifest, err := Manifest(functions...)
	if err != nil {
		return nil, err
	}
	run := func(ctx context.Context, name string, request upstream.Request) (json.RawMessage, error) {
		i := slices.IndexFunc(functions, func(f Function) bool { return f.Name == name })
		value, err := functions[i].Run(ctx, request.Arguments)
		if failed, ok := errors.AsType[ToolError](err); ok {
			return textResult(string(failed), guard.ToolError).Raw, nil
		} else if err != nil {
			return nil, err
		}
		if result, ok := value.(*Result); ok {
			return result.marshal()
		}
		text, err := json.Marshal(value)
		return ValueResult(text), err
	}
	return backend.NewFunctions(server, string(manifest), run)
}
