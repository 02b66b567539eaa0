package backend

import (
	"context"
	"encoding/json"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
)

// RunFunction calls one of the program's functions by its name.
type RunFunction func(ctx context.Context, name string, request upstream.Request) (json.RawMessage, error)

// Functions is the upstream of a program's own functions.
type Functions struct {
	definitions *Definitions
	run         RunFunction
}

// NewFunctions takes the functions' definitions as the text of a manifest, just as building a bundle does.
func NewFunctions(server, manifestText string, run RunFunction) (*Functions, error) {
	file, err := document.ParseText("<"+server+">", manifestText)
	if err != nil {
		return nil, err
	}
	read, err := manifest.FromFile(file)
	if err != nil {
		return nil, err
	}
	const remedy = "The program's function has changed or is missing, and the owner must build the bundle again."
	return &Functions{NewDefinitions(server, read, remedy), run}, nil
}

// Prepare implements [upstream.Upstream].
func (f *Functions) Prepare(_ context.Context, call upstream.Call) (upstream.Send, *guard.Refusal) {
	if _, refusal := f.definitions.Find(call); refusal != nil {
		return nil, refusal
	}
	return func(ctx context.Context, request upstream.Request) (json.RawMessage, error) {
		return f.run(ctx, call.Tool.Name(), request)
	}, nil
}

// Close implements [upstream.Upstream].
func (f *Functions) Close() {}
