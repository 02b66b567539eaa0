// Package backend has the kinds of upstream that a runtime can call: MCP servers, REST APIs and the program's own
// functions.
package backend

import (
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Definitions is an upstream's tools as they are now, to compare with the bundle's. It is safe for concurrent use.
type Definitions struct {
	tools []*catalog.Tool
	// remedy tells the owner what to do about drift.
	remedy string
	// matches holds the *match for each comparison that has been made.
	matches sync.Map
}

// NewDefinitions takes over the tools of a server, and gives it a name. remedy is a sentence on what to do about drift.
func NewDefinitions(name string, server *catalog.Server, remedy string) *Definitions {
	server.Name = name
	return &Definitions{tools: catalog.New(server).Tools, remedy: remedy}
}

type comparison struct {
	hash, name               string
	allowsCompatible, isSlim bool
}

// A match is a tool that the bundle vouches for.
type match struct {
	tool *catalog.Tool
	// If the tool has changed, reviewed holds the parameters that the bundle knows, and unreviewed those gained since.
	reviewed, unreviewed []string
}

// Find returns the tool to call, or refuses a call whose tool has drifted from the bundle.
func (d *Definitions) Find(call upstream.Call) (*catalog.Tool, *guard.Refusal) {
	key := comparison{call.Tool.Hash, call.Tool.Name(), call.AllowsCompatible, call.IsSlim}
	known, ok := d.matches.Load(key)
	if !ok {
		known, _ = d.matches.LoadOrStore(key, d.compare(call))
	}
	found := known.(*match)
	if found == nil {
		return nil, guard.Refuse(
			guard.Drift,
			"%s was not called, because its server no longer defines it as the bundle does (drift). %s",
			call.Tool.ID,
			d.remedy,
		)
	}
	if name := found.unreviewedArgument(call.Arguments); name != "" {
		return nil, guard.Refuse(guard.InvalidArguments,
			"%s was not called, because it has no parameter %q.", call.Tool.ID, name)
	}
	return found.tool, nil
}

// compare returns nil if the server lacks the tool, or has under its name anything that the bundle does not vouch for.
func (d *Definitions) compare(call upstream.Call) *match {
	var found *match
	for _, tool := range d.tools {
		if tool.Name != call.Tool.Name() {
			continue
		}
		if found == nil {
			found = &match{}
		}
		found.tool = tool
		if tool.Hash() == call.Tool.Hash {
			continue
		}
		bundled := bundledTool(call)
		if !call.AllowsCompatible || bundled == nil || !diff.Compatible(bundled, tool, call.IsSlim) {
			return nil
		}
		found.reviewed = parameterNames(bundled)
		isReviewed := func(name string) bool { return slices.Contains(found.reviewed, name) }
		found.unreviewed = slices.DeleteFunc(parameterNames(tool), isReviewed)
	}
	return found
}

// unreviewedArgument returns an argument that the server would take for a parameter that nobody has reviewed, or "".
func (m *match) unreviewedArgument(arguments []byte) string {
	if len(m.unreviewed) == 0 {
		return ""
	}
	given, _ := document.ParseValue("arguments.json", arguments) // The guard has just written them.
	for _, argument := range given.Members() {
		isSpelling := func(name string) bool { return policy.Respells(argument.Key, name) }
		if !slices.Contains(m.reviewed, argument.Key) && slices.ContainsFunc(m.unreviewed, isSpelling) {
			return argument.Key
		}
	}
	return ""
}

func bundledTool(call upstream.Call) *catalog.Tool {
	file, err := document.Parse(call.Tool.ID+".json", call.Tool.Whole)
	if err != nil {
		return nil
	}
	server := &catalog.Server{Name: call.Tool.Server(), Tools: []*catalog.Tool{catalog.NewTool(file, file.Roots[0])}}
	return catalog.New(server).Tools[0]
}

func parameterNames(tool *catalog.Tool) []string {
	return schema.NewResolver(tool.InputSchema).PropertyNames(tool.InputSchema)
}
