package main

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/internal/atomicfile"
	"github.com/toolcrib/toolcrib/internal/config"
	"github.com/toolcrib/toolcrib/internal/suggest"
	"github.com/toolcrib/toolcrib/internal/term"
	"github.com/toolcrib/toolcrib/report"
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
	flags := &outputFlags{formats: formats, format: addFormatFlag(cmd, slices.Clone(formats)...)}
	cmd.Flags().Var(flags, "report", "also write a report to a file; may be repeated")
	cmd.Flags().BoolVar(&flags.all, "all", false, "leave nothing out to keep a report short")
	return flags
}

func (o *outputFlags) String() string { return "" }
func (o *outputFlags) Type() string   { return "FORMAT=FILE" }

func (o *outputFlags) Set(value string) error {
	format, path, _ := strings.Cut(value, "=")
	switch format = strings.ToLower(format); {
	case path == "":
		return fmt.Errorf("%q is not FORMAT=FILE", value)
	case !slices.Contains(o.formats, format):
		return suggest.Unknown("format", format, o.formats)
	case path == "-":
		return fmt.Errorf("to print a report, use --format %s", format)
	case slices.ContainsFunc(o.files, func(f reportFile) bool { return filepath.Clean(f.path) == filepath.Clean(path) }):
		return fmt.Errorf("two reports cannot share %s", path)
	}
	o.files = append(o.files, reportFile{format, path})
	return nil
}

// spare refuses to write a report over the config, a file that it names, a manifest or one of the other inputs.
func (o *outputFlags) spare(settings *config.Config, c *catalog.Catalog, others ...string) error {
	for _, named := range []string{settings.Baseline, settings.Queries} {
		if named != "" {
			others = append(others, settings.Resolve(named))
		}
	}
	for _, file := range o.files {
		if isBuildInput(file.path, c, settings) || slices.ContainsFunc(others, func(input string) bool { return isSameFile(file.path, input) }) {
			return fmt.Errorf("%s is an input: give --report another file", file.path)
		}
	}
	return nil
}

// write writes the files, and then standard output.
func (o *outputFlags) write(stdout io.Writer, render func(w io.Writer, format string, options report.LintOptions) error) error {
	options := report.LintOptions{All: o.all, Version: version()}
	for _, file := range o.files {
		var content bytes.Buffer
		if err := render(&content, file.format, options); err != nil {
			return err
		}
		if err := atomicfile.Write(file.path, content.Bytes()); err != nil {
			return err
		}
	}
	options.Palette = term.PaletteFor(stdout)
	return render(stdout, *o.format, options)
}
