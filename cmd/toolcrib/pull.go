package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

func init() { register("", newPullCommand) }

type pullCommand struct {
	*app
	output       string
	format       *string
	check, force bool
}

func newPullCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pull [SOURCE...]",
		Short: "Save the tools of live servers as snapshots to commit",
		Long: `Save the tools of live servers as snapshots to commit.

A SOURCE is the name of a configured server, an http(s) URL, a host's config such as .mcp.json,
or -- COMMAND ARG... for a stdio server. With none, all the servers of toolcrib.yaml.`,
		Example: `  toolcrib pull
  toolcrib pull --check
  toolcrib pull .cursor/mcp.json -o catalog
  toolcrib pull --name files -- npx -y @modelcontextprotocol/server-filesystem .`,
	}
	flags := addSourceFlags(cmd)
	p := &pullCommand{app: a, format: addFormatFlag(cmd)}
	cmd.Flags().StringVarP(&p.output, "output", "o", "",
		"the `DIR` for the snapshots, or a .json file for one (default: each server's manifest, else catalog)")
	cmd.Flags().BoolVar(&p.check, "check", false, "write nothing, and exit 1 if a server has drifted from its snapshot")
	cmd.Flags().BoolVar(&p.force, "force", false,
		"save even an empty or much shorter list, or overwrite a file that is not a snapshot")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := project.PullOptions{Output: p.output}
		switch {
		case p.check && p.force:
			return errors.New("--check writes nothing, so it does not go with --force")
		case p.check:
			options.Mode = pull.Check
		case p.force:
			options.Mode = pull.Force
		}
		sources, err := a.open(cmd, args, flags)
		if err != nil {
			return err
		}
		outcomes, err := a.project.Pull(cmd.Context(), sources, options)
		if err != nil {
			return err
		}
		return p.report(outcomes)
	}
	return cmd
}

func (p *pullCommand) report(outcomes []*pull.Outcome) error {
	var failures []error
	drifted := 0
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			failures = append(failures, outcome.Err)
		} else if outcome.Status != pull.Unchanged {
			drifted++
		}
	}
	text := ""
	if len(outcomes) > 1 || outcomes[0].Err == nil {
		text = report.PullText(outcomes, p.colours)
	}
	err := printResult(p.console, *p.format, struct {
		Passed  bool            `json:"passed"`
		Servers []*pull.Outcome `json:"servers"`
	}{len(failures) == 0 && (!p.check || drifted == 0), outcomes}, text)
	switch {
	case len(failures) > 0 && len(outcomes) > 1:
		return fmt.Errorf("%d of %d servers failed:\n%w",
			len(failures), len(outcomes), errors.Join(append(failures, err)...))
	case len(failures) > 0 || err != nil:
		return errors.Join(append(failures, err)...)
	case p.check && drifted > 0:
		p.Notef("%s drifted. Run the same command without --check to update.", term.Count(drifted, "server"))
		return errGateFailed
	}
	p.noteNextSteps(outcomes)
	return nil
}

// noteNextSteps follows the first pull of a config's servers with the way to a pull-request check.
func (p *pullCommand) noteNextSteps(outcomes []*pull.Outcome) {
	settings := p.project.Config
	for _, outcome := range outcomes {
		_, configured := settings.Servers[outcome.Server]
		if !configured || outcome.Status != pull.New || p.output != "" || p.force {
			return
		}
	}
	p.Notef("Commit %s and the snapshots. To check the tools, run toolcrib lint, with --pull after an edit.",
		settings.File.Name)
	p.Notef("To check pull requests, have CI run toolcrib review --base origin/main, or on GitHub add this step:")
	p.Notef("- uses: toolcrib/toolcrib@main")
}
