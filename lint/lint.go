// Package lint checks a Go program's tools as the command toolcrib lint does, most often in a server's own test.
package lint

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/given"
	engine "github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	// Error means that a client refuses the tool, or that it is unsafe.
	Error Severity = "error"
	// Warning means that a maintainer would act.
	Warning Severity = "warning"
	// Note is worth knowing.
	Note Severity = "note"
)

// Options says how to check. The zero value is a good default.
type Options struct {
	// Name is the server's name, as the config and the findings have it. By default it is "tools".
	Name string
	// Config is the path of a toolcrib.yaml. By default the nearest one applies, if there is one.
	Config string
	// Targets names the APIs and hosts whose limits apply, in place of the config's.
	Targets []string
	// FailOn is the severity from which a finding fails the check. By default it is Error.
	FailOn Severity
}

// Result is the outcome of a check.
type Result struct {
	Findings []Finding
	// Tools counts the tools that were checked, and Targets names what they were checked for.
	Tools   int
	Targets []string
	FailOn  Severity

	text string
}

// Finding is one thing that is wrong.
type Finding struct {
	// Rule is an ID that the command toolcrib rules explains.
	Rule     string
	Severity Severity
	Place
	Message, Help string
	// Related holds the other places that the finding is about.
	Related []Place
}

// Place is where a finding points.
type Place struct {
	// Tool is empty in a finding about a whole server.
	Server, Tool string
	// Pointer is a JSON Pointer into the tool's definition.
	Pointer string
	// File, Line and Column are set if the tool's source code was found.
	File         string
	Line, Column int
}

// Check lints some tools. They may be an *mcp.Server of the official SDK, the text of a manifest as []byte, or any
// value that marshals to a manifest, such as a slice of another SDK's tools. The error is for a check that could not
// run.
func Check(ctx context.Context, tools any, options Options) (*Result, error) {
	failOn := cmp.Or(options.FailOn, Error)
	if failOn != Error && failOn != Warning && failOn != Note {
		return nil, suggest.Unknown("severity", string(failOn), []string{"error", "warning", "note"})
	}
	loaded, err := given.Source{Tools: tools, Name: options.Name, Config: options.Config, ForLint: true}.Load(ctx)
	if err != nil {
		return nil, err
	}
	found, err := loaded.Project.Lint(loaded.Catalog, project.LintOptions{Targets: options.Targets})
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := report.Lint(&text, "text", found, report.Options{}); err != nil {
		return nil, err
	}
	result := &Result{Tools: found.Tools, Targets: found.Targets, FailOn: failOn, text: text.String()}
	for _, f := range found.Findings {
		finding := Finding{
			Rule: f.Rule, Severity: Severity(f.Severity), Place: placeOf(f.Place), Message: f.Message, Help: f.Help,
		}
		for _, related := range f.Related {
			finding.Related = append(finding.Related, placeOf(related))
		}
		result.Findings = append(result.Findings, finding)
	}
	return result, nil
}

func placeOf(p engine.Place) Place {
	return Place{Server: p.Server, Tool: p.Tool, Pointer: p.Pointer, File: p.File, Line: p.Line, Column: p.Column}
}

// Passed reports whether no finding is as severe as FailOn.
func (r *Result) Passed() bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool {
		return engine.Severity(f.Severity).AtLeast(engine.Severity(r.FailOn))
	})
}

// String returns what the command would print.
func (r *Result) String() string { return r.text }
