package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

const (
	exitPassed      = 0
	exitGateFailed  = 1
	exitCouldNotRun = 2
)

// errGateFailed ends a command that has run and reported, with exit status 1 and no further message.
var errGateFailed = errors.New("a gate failed")

// releaseVersion is set by the linker in a release.
var releaseVersion string

func version() string {
	info, ok := debug.ReadBuildInfo()
	if ok && releaseVersion == "" {
		return cmp.Or(strings.Trim(info.Main.Version, "()"), "devel")
	}
	return releaseVersion
}

// app is what every command shares.
type app struct {
	*console
	stdin      io.Reader
	configPath string
	notesDir   string
	fresh      bool
	// project is nil until a command asks for the config.
	project *project.Project
}

func (a *app) options() project.Options {
	return project.Options{
		Dir: ".", ConfigPath: a.configPath, Stdin: a.stdin, Version: version(), Fresh: a.fresh,
		NotesPath: a.notesDir, Reporter: a.console, Interruptibly: interruptibly,
	}
}

// config opens the project, and returns its config.
func (a *app) config() (*config.Config, error) {
	if a.project == nil {
		opened, err := project.Open(a.options())
		if err != nil {
			return nil, err
		}
		a.project = opened
	}
	return a.project.Config, nil
}

// commands holds the constructors of the commands under each parent: "" or "index".
var commands = map[string][]func(*app) *cobra.Command{}

func register(parent string, newCommand func(*app) *cobra.Command) {
	commands[parent] = append(commands[parent], newCommand)
}

func newRootCommand(a *app) *cobra.Command {
	root := newGroup(a, "", "toolcrib", "Lint, price and index the tools of MCP servers")
	root.Long = root.Short + ".\n\nExit status: 0 passed, 1 a check failed, 2 could not run."
	root.Version = version()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.AddCommand(newGroup(a, "index", "index", "Build, inspect, test and export a bundle"))
	root.PersistentFlags().
		StringVar(&a.configPath, "config", "", "the config `FILE` (default: the nearest toolcrib.yaml)")
	root.SetFlagErrorFunc(explainFlagError)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "{{if .Runnable}}",
		"{{if not .HasAvailableSubCommands}}", 1))
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "help" {
			cmd.Args = wantCommand
		}
	}
	return root
}

// newGroup returns a command that only holds others. Left to cobra, a mistyped subcommand would exit 0.
func newGroup(a *app, parent, use, short string) *cobra.Command {
	group := &cobra.Command{
		Use: use, Short: short, Args: cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	for _, newCommand := range commands[parent] {
		group.AddCommand(newCommand(a))
	}
	group.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name a command\n\n%s", strings.TrimSpace(cmd.UsageString()))
		}
		return unknownCommand(cmd, args[0])
	}
	return group
}

// wantCommand keeps help for a command that does not exist from exiting 0.
func wantCommand(help *cobra.Command, args []string) error {
	found, rest, err := help.Root().Find(args)
	if err == nil && len(rest) > 0 && found.HasSubCommands() {
		return unknownCommand(found, rest[0])
	}
	return err
}

// unknownCommand also recognises a command that is typed with too few or too many words, such as "build".
func unknownCommand(group *cobra.Command, name string) error {
	for _, words := range [][]string{{name}, {"index", name}} {
		if meant, rest, err := group.Root().Find(words); err == nil && len(rest) == 0 {
			return fmt.Errorf("unknown command %q; did you mean %q?", name, meant.CommandPath())
		}
	}
	var names []string
	for _, command := range group.Commands() {
		names = append(names, command.Name())
	}
	return suggest.Unknown("command", name, names)
}

// run is the whole program, apart from the process around it.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{console: newConsole(stdout, stderr), stdin: stdin}
	defer a.endProgress()
	root := newRootCommand(a)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.ExecuteContext(context.Background()); {
	case err == nil:
		return exitPassed
	case errors.Is(err, errGateFailed):
		return exitGateFailed
	default:
		a.printError(err)
		return exitCouldNotRun
	}
}
