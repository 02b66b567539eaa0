package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/project/starter"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("", newInitCommand) }

func newInitCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [-- COMMAND ARG...] | --effects [SOURCE...]",
		Short: "Write a toolcrib.yaml from the server, catalogs and hosts' configs in this directory",
		Long: `Write a commented toolcrib.yaml from the server, catalogs and hosts' configs in this directory.
The server's command is the one after --, else what pyproject.toml, package.json or go.mod implies.
It starts nothing, overwrites nothing, and puts variables in place of secret values.

With --effects it writes nothing, and prints the effect that each tool seems to have, as config to review.

` + sourceHelp,
		Example: `  toolcrib init
  toolcrib init --name crm -- uv run server.py
  toolcrib init --client cursor
  toolcrib init --effects catalog/github.json`,
	}
	flags := addSourceFlags(cmd)
	format := addFormatFlag(cmd)
	effects := cmd.Flags().Bool("effects", false, "print inferred effects with their evidence, as config to review")
	addNotesFlag(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		named, command := splitAtDash(cmd, args)
		switch {
		case *effects:
			return a.withCatalog(cmd, args, flags, func(c *catalog.Catalog) error { return a.printEffects(c, *format) })
		case len(named) > 0 || flags.name != "" && command == nil || len(flags.headers) > 0:
			return errors.New("init takes sources only with --effects; by itself it looks in this directory, and " +
				"takes -- COMMAND")
		}
		return a.writeConfig(project.Sources{Client: flags.client, Command: command, Name: flags.name}, *format)
	}
	return cmd
}

func (a *app) printEffects(c *catalog.Catalog, format string) error {
	if err := a.project.AttachNotes(c); err != nil {
		return err
	}
	a.Step("inferring the effects of " + term.Count(len(c.Tools), "tool"))
	if format != "json" {
		_, err := fmt.Fprint(a.stdout, starter.Effects(c))
		return err
	}
	type inference struct {
		ID       string       `json:"id"`
		Effect   index.Effect `json:"inferred_effect"`
		Firm     bool         `json:"firm"`
		Evidence string       `json:"evidence,omitempty"`
	}
	var body struct {
		Tools []inference `json:"tools"`
	}
	for _, tool := range c.Tools {
		inferred := infer.Tool(tool, c.Verbs)
		entry := inference{ID: tool.ID, Effect: inferred.Effect, Firm: inferred.Firm}
		if inferred.Effect != index.EffectUnknown {
			entry.Evidence = inferred.Evidence.String()
		}
		body.Tools = append(body.Tools, entry)
	}
	return report.JSON(a.stdout, body)
}

func (a *app) writeConfig(sources project.Sources, format string) error {
	started, err := project.Init(a.options(), sources)
	if err != nil {
		return err
	}
	return printResult(a.console, format, started, initText(started))
}

func initText(started *project.Started) string {
	path, next := term.Line(started.Path), "toolcrib lint"
	if len(started.Servers) == 0 {
		return fmt.Sprintf("Wrote %s. No catalogs or hosts' configs are here, so add a server to it.\n", path)
	}
	if started.NeedsPull {
		next = "toolcrib pull, which builds and starts the servers that it lists"
	}
	text := fmt.Sprintf("Wrote %s with %s: %s.\n",
		path, term.Count(len(started.Servers), "server"), term.List(started.Servers, 10))
	if len(started.Variables) > 0 {
		text += "Values that may be secret were replaced, so set: " + strings.Join(started.Variables, ", ") + ".\n"
	}
	return text + "Read it, then run " + next + ".\n"
}
