package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

func init() { register("", newDiffCommand) }

// diffFlags are the flags of every command that compares.
type diffFlags struct {
	base, failOn, model string
	growth              diff.Growth
	outputs             *outputFlags
}

// addDiffFlags gives the flag for the failing level the name failOn.
func addDiffFlags(cmd *cobra.Command, failOn string, formats []string) *diffFlags {
	flags := diffFlags{outputs: addOutputFlags(cmd, formats)}
	cmd.Flags().StringVar(&flags.base, "base", "",
		"compare with the catalog and config at `GIT_REF`; main... is where this branch left main")
	addChoiceFlag(cmd, &flags.failOn, failOn,
		"exit 1 on a change of this level or worse (default: the config's, else breaking)",
		string(diff.Breaking), string(diff.Risky), string(diff.Safe), string(diff.Never))
	addModelFlag(cmd, &flags.model, "as the budgets do")
	cmd.Flags().Var(&flags.growth, "max-token-growth",
		"exit 1 if the cost grows by more tokens, or a greater share, than this")
	return &flags
}

func (f *diffFlags) options() project.DiffOptions {
	return project.DiffOptions{FailOn: diff.Level(f.failOn), MaxTokenGrowth: f.growth, Model: tokencount.Model(f.model)}
}

type diffCommand struct {
	*app
	*diffFlags
	sources *sourceFlags
}

func newDiffCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | OLD -- COMMAND ARG... | --base GIT_REF [SOURCE...]}",
		Short: "Say what changed between two catalogs, and what that breaks",
		Long: "Say what changed between two catalogs, and what that breaks.\n\n" +
			"OLD and NEW are each a file, a directory, a bundle, - for stdin or an http(s) URL.\n\n" + sourceHelp,
		Example: `  toolcrib diff old.json new.json
  toolcrib diff release.crib catalog
  toolcrib diff catalog/shop.json -- node dist/server.js
  toolcrib diff --base origin/main --max-token-growth 10%`,
	}
	d := &diffCommand{
		app: a, diffFlags: addDiffFlags(cmd, "fail-on", report.DiffFormats()), sources: addSourceFlags(cmd).whole(),
	}
	a.addFreshFlag(cmd)
	d.sources.addPullFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("base") {
			return a.withBase(cmd, args, d.base, d.sources, d.againstBase)
		}
		dash := cmd.ArgsLenAtDash()
		switch {
		case d.sources.pull || d.sources.client != "":
			return errors.New("--pull and --client go with --base; to compare a file with a server, use OLD -- COMMAND")
		case dash > 1:
			return errors.New("a command takes the place of NEW, so give only OLD before --")
		case dash == 1:
			return d.between(cmd, args[0], "", args[1:])
		}
		if err := wantArgs(2, 2)(cmd, args); err != nil {
			return err
		}
		return d.between(cmd, args[0], args[1], nil)
	}
	return cmd
}

func (d *diffCommand) againstBase(old *project.Base, now *catalog.Catalog) error {
	result, err := d.project.DiffWithBase(old, now, d.diffFlags.options())
	if err != nil {
		return err
	}
	return d.finish(result)
}

func (d *diffCommand) between(cmd *cobra.Command, oldPath, newPath string, command []string) error {
	sources, err := d.open(cmd, nil, d.sources)
	if err != nil {
		return err
	}
	sources.Command = command
	result, err := d.project.Diff(cmd.Context(), oldPath, newPath, sources, d.diffFlags.options())
	if err != nil {
		return err
	}
	return d.finish(result)
}

func (d *diffCommand) finish(result *project.Comparison) error {
	if err := d.spareReports(d.outputs, result.Inputs); err != nil {
		return err
	}
	err := d.writeReports(d.outputs, func(w io.Writer, format string, options report.Options) error {
		return report.Diff(w, format, result, options)
	})
	if err == nil && result.Fails() {
		return errGateFailed
	}
	return err
}
