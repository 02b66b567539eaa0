package main

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/bundle/export"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("index", newExportCommand) }

func newExportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export BUNDLE --to anthropic|openai|prompt",
		Short: "Write one caller's tools for a model API's own lazy loading",
		Example: `  toolcrib index export tools.crib --to anthropic --route support --role clerk --tenant acme
  toolcrib index export tools.crib --to prompt`,
		Args: wantArgs(1, 1),
	}
	var form string
	addChoiceFlag(cmd, &form, "to", "what to write", export.Anthropic, export.OpenAI, export.Prompt)
	format := addFormatFlag(cmd)
	caller := addCallerFlags(cmd)
	pin := addDigestFlag(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write to `FILE` instead of stdout")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if form == "" {
			return errors.New("say what to write: --to anthropic, openai or prompt")
		}
		if err := a.spare("-o", *output, args[0]); err != nil {
			return err
		}
		if err := project.SpareOthers("-o", *output, "an export", isExport); err != nil {
			return err
		}
		b, err := a.openBundle(args[0], pin()...)
		if err != nil {
			return err
		}
		defer b.Close()
		a.Step("exporting")
		exported, err := a.exportSurface(b, *caller, form)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		var text bytes.Buffer
		if form == export.Prompt && *format == "text" {
			text.WriteString(exported.Prompt)
		} else if err := report.JSON(&text, exportFile{b.Digest(), exported}); err != nil {
			return err
		}
		if *output != "" && *output != "-" {
			return a.writeFile(*output, text.Bytes())
		}
		_, err = text.WriteTo(a.stdout)
		return err
	}
	return cmd
}

type exportFile struct {
	Digest string `json:"digest"`
	*export.Export
}

func (a *app) exportSurface(b *index.Bundle, caller index.Caller, form string) (*export.Export, error) {
	surface, err := b.Surface(caller)
	if err != nil {
		return nil, err
	}
	exported, err := export.Surface(surface, form)
	if err != nil {
		return nil, err
	}
	warnings := b.Unheard(caller)
	if len(exported.NeedGuard) > 0 {
		warnings = append(warnings,
			"only toolcrib's guard can check or complete a call of "+term.List(exported.NeedGuard, 3)+
				"; pass each through a package's check or index/guard")
	}
	for _, omission := range exported.LeftOut {
		warnings = append(warnings, fmt.Sprintf("%s is left out: %s", omission.ID, omission.Reason))
	}
	a.warnFirst(warnings)
	if len(exported.IDs) == 0 {
		return nil, errors.New(
			"this caller has no tools to export; check its --route, --role, --scope, --tenant and --user")
	}
	return exported, nil
}

// isExport recognises the start of the JSON, or the first ID of a prompt.
func isExport(start []byte) bool {
	return regexp.MustCompile(`^(\{\s*"version":\s*\d+,\s*"digest":|"?[\pL\pN._-]+/)`).Match(start)
}
