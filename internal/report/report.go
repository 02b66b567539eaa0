// Package report renders results for terminals, files and CI systems. Text from a catalog stays text in each.
package report

import (
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
)

// jsonVersion is the "version" in every JSON report. It rises only when a field is removed or changes its meaning.
const jsonVersion = 1

// JSON writes a report: "version", and then the fields of body, which is a struct or points to one.
func JSON[T any](w io.Writer, body T) error {
	return writeIndented(w, struct {
		Version int `json:"version"`
		Body    T   `json:",embed"` //nolint:staticcheck // It does not know this option of the json/v2 package.
	}{jsonVersion, body})
}

// writeIndented writes JSON with map keys sorted and nil slices as [].
func writeIndented(w io.Writer, value any) error {
	err := json.MarshalWrite(w, value, json.Deterministic(true), jsontext.WithIndent("  "),
		jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n")
	return err
}

// Options is what a format may need besides the result.
type Options struct {
	Palette term.Palette
	// All shows every finding, where a format would fold repeats.
	All bool
	// FailOn is the severity from which a finding fails the run.
	FailOn lint.Severity
	// Version is toolcrib's own.
	Version string
}

type lintFormat func(io.Writer, *lint.Result, Options) error

var lintFormats = map[string]lintFormat{}

func registerLintFormat(name string, format lintFormat) { lintFormats[name] = format }

// LintFormatNames returns the names that Lint takes, sorted.
func LintFormatNames() []string { return slices.Sorted(maps.Keys(lintFormats)) }

// Lint writes a result in one of LintFormatNames.
func Lint(w io.Writer, format string, result *lint.Result, options Options) error {
	return lintFormats[format](w, result, options)
}
