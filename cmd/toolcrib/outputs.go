package main

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
)

// outputFlags choose the format to print and the files to write. The value itself is the flag --report.
type outputFlags struct {
	formats []string
	format  *string
	files   []reportFile
	all     bool
}

type reportFile struct{ format, path string }

func addOutputFlags(cmd *cobra.Command, formats []string) *outputFlags {
	flags := &outputFlags{formats: formats, format: addFormatFlag(cmd, formats...)}
	cmd.Flags().Var(flags, "report", "also write a report to a file; may be repeated")
	cmd.Flags().BoolVar(&flags.all, "all", false, "show everything, however long the report gets")
	return flags
}

func (o *outputFlags) String() string { return "" }
func (o *outputFlags) Type() string   { return "FORMAT=FILE" }

func (o *outputFlags) Set(value string) error {
	format, path, _ := strings.Cut(value, "=")
	format = strings.ToLower(format)
	switch {
	case path == "":
		return fmt.Errorf("%q is not FORMAT=FILE", value)
	case !slices.Contains(o.formats, format):
		return suggest.Unknown("format", format, o.formats)
	case path == "-":
		return fmt.Errorf("to print a report, use --format %s", format)
	case slices.ContainsFunc(o.files, func(f reportFile) bool {
		return filepath.Clean(f.path) == filepath.Clean(path)
	}):
		return fmt.Errorf("two reports cannot share %s", path)
	}
	o.files = append(o.files, reportFile{format, path})
	return nil
}

// spareReports refuses to write a report over an input.
func (a *app) spareReports(o *outputFlags, inputs []string, others ...string) error {
	for _, file := range o.files {
		err := a.spare("--report", file.path, slices.Concat(inputs, others)...)
		if err == nil && project.HoldsSettingsOrTools(file.path) {
			err = fmt.Errorf("%s holds tools or settings: give --report another file", file.path)
		}
		if err != nil {
			// In a folder of several projects the run goes on, and must not write what one of them has refused.
			o.files = nil
			return err
		}
	}
	return nil
}

// writeReports writes the files, and then standard output.
func (a *app) writeReports(
	o *outputFlags, render func(w io.Writer, format string, options report.Options) error,
) error {
	options := report.Options{All: o.all, Version: version()}
	for _, file := range o.files {
		a.Step("writing " + file.path)
		var content bytes.Buffer
		if err := render(&content, file.format, options); err != nil {
			return err
		}
		if err := a.writeFile(file.path, content.Bytes()); err != nil {
			return err
		}
	}
	a.Step("writing the report")
	options.Palette = a.colours
	return render(a.stdout, *o.format, options)
}
