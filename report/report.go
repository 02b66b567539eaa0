// Package report writes the findings of package lint in the formats that CI systems read.
package report

import (
	"io"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	engine "github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/document"
	formats "github.com/toolcrib/toolcrib/internal/report"
	"github.com/toolcrib/toolcrib/lint"
)

// Lint writes a result in a format that the flag --format of toolcrib lint takes, such as "sarif" or "junit".
// It writes the findings that the result has now, so a caller may leave some out first.
func Lint(w io.Writer, format string, result *lint.Result) error {
	if !slices.Contains(formats.LintFormatNames(), format) {
		return suggest.Unknown("format", format, formats.LintFormatNames())
	}
	shown := &engine.Result{Servers: 1, Tools: result.Tools, Targets: result.Targets}
	for _, f := range result.Findings {
		finding := &engine.Finding{
			Rule: f.Rule, Severity: engine.Severity(f.Severity), Place: placeOf(f.Place), Message: f.Message,
			Help: f.Help,
		}
		for _, related := range f.Related {
			finding.Related = append(finding.Related, placeOf(related))
		}
		shown.Findings = append(shown.Findings, finding)
	}
	return formats.Lint(w, format, shown, formats.Options{FailOn: engine.Severity(result.FailOn)})
}

func placeOf(p lint.Place) engine.Place {
	position := document.Position{File: p.File, Line: p.Line, Column: p.Column}
	return engine.Place{Server: p.Server, Tool: p.Tool, Pointer: p.Pointer, Position: position}
}
