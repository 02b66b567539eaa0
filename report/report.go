// Package report renders results for terminals, files and CI systems. Text from a catalog stays text in each.
package report

import (
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/term"
	"github.com/toolcrib/toolcrib/lint"
)

// JSONVersion is the "version" in every JSON report. It rises only when a field is removed or changes its meaning.
const JSONVersion = 1

// JSON writes a value as indented JSON, with map keys sorted and nil slices as [].
func JSON(w io.Writer, value any) error {
	err := json.MarshalWrite(w, value, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n")
	return err
}

// LintOptions is what a format may need besides the result.
type LintOptions struct {
	Palette term.Palette
	// All shows every finding, where a format would fold repeats.
	All bool
	// FailOn is the severity from which a finding fails the run.
	FailOn lint.Severity
	// Version is toolcrib's own.
	Version string
}

// LintFormat writes a lint result in one format.
type LintFormat func(io.Writer, *lint.Result, LintOptions) error

var lintFormats = map[string]LintFormat{}

func registerLintFormat(name string, format LintFormat) LintFormat {
	lintFormats[name] = format
	return format
}

// LintFormatNames returns the names that Lint takes, sorted.
func LintFormatNames() []string { return slices.Sorted(maps.Keys(lintFormats)) }

// Lint writes a result in one of LintFormatNames.
func Lint(w io.Writer, format string, result *lint.Result, options LintOptions) error {
	return lintFormats[format](w, result, options)
}
