// Package tokencount prices a Go program's tools as the command toolcrib tokens does, most often in a server's own
// test.
package tokencount

import (
	"context"
	"strings"

	"github.com/toolcrib/toolcrib/internal/given"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
	engine "github.com/toolcrib/toolcrib/internal/tokencount"
)

// Options says how to count, and what may be spent. The zero value is a good default.
type Options struct {
	// Name is the server's name, as the config has it. By default it is "tools".
	Name string
	// Config is the path of a toolcrib.yaml. By default the nearest one applies, if there is one.
	Config string
	// Model is a name that the flag --model takes, such as "claude". By default it is the config's, or else "o200k".
	Model string
	// MaxTool and MaxTotal are budgets for any one tool and for all of them. Zero leaves the config's in force.
	MaxTool, MaxTotal int
}

// Result is what some tools cost.
type Result struct {
	Model string
	// Exact is false for an estimate.
	Exact bool
	// Total is the sum of the tools, and of what the model's API adds once to a request that has any.
	Total int
	// Tools has the costliest first.
	Tools []Tool
	// OverBudget has a sentence for each budget that is exceeded.
	OverBudget []string

	text string
}

// Tool is the cost of one tool.
type Tool struct {
	Name   string
	Tokens int
}

// Count prices some tools. They may be an *mcp.Server of the official SDK, the text of a manifest as []byte, or any
// value that marshals to a manifest, such as a slice of another SDK's tools. The error is for a count that could not be
// made.
func Count(ctx context.Context, tools any, options Options) (*Result, error) {
	settings := project.TokenOptions{Limits: engine.Budgets{Tool: options.MaxTool, Total: options.MaxTotal}}
	if options.Model != "" {
		model, err := engine.ParseModel(options.Model)
		if err != nil {
			return nil, err
		}
		settings.Model = model
	}
	const toolsShown, toolsBrokenDown = 8, 3
	settings.Breakdowns = toolsBrokenDown
	loaded, err := given.Source{Tools: tools, Name: options.Name, Config: options.Config}.Load(ctx)
	if err != nil {
		return nil, err
	}
	audit, err := loaded.Project.Tokens(loaded.Catalog, settings)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := report.Tokens(&text, "text", audit, report.TokenOptions{Top: toolsShown}); err != nil {
		return nil, err
	}
	result := &Result{Model: string(audit.Model), Exact: audit.Exact, Total: audit.Total, text: text.String()}
	for _, tool := range audit.Tools {
		result.Tools = append(result.Tools, Tool{tool.Name, tool.Tokens})
	}
	for _, overrun := range audit.Overruns {
		result.OverBudget = append(result.OverBudget, overrun.Message)
	}
	return result, nil
}

// Passed reports whether every budget is kept.
func (r *Result) Passed() bool { return len(r.OverBudget) == 0 }

// String returns what the command would print.
func (r *Result) String() string { return r.text }
