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

	"github.com/toolcrib/toolcrib/internal/config"
	"github.com/toolcrib/toolcrib/internal/suggest"
	"github.com/toolcrib/toolcrib/internal/term"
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
	if info, ok := debug.ReadBuildInfo(); ok && releaseVersion == "" {
		return cmp.Or(strings.Trim(info.Main.Version, "()"), "devel")
	}
	return releaseVersion
}

// app is what every command shares.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	configPath     string
	loadedConfig   *config.Config
}

// config returns the config named with --config, else the nearest one, else an empty one.
func (a *app) config() (*config.Config, error) {
	if a.loadedConfig != nil {
		return a.loadedConfig, nil
	}
	path := cmp.Or(a.configPath, config.Find("."))
	if path == "" {
		return &config.Config{}, nil
	}
	loaded, err := config.Load(path)
	if err == nil {
		a.loadedConfig = loaded
	}
	return loaded, err
}

// notef tells the user something on stderr. The arguments may be untrusted.
func (a *app) notef(format string, args ...any) {
	fmt.Fprintln(a.stderr, term.Lead(term.Line(fmt.Sprintf(format, args...))))
}

// warnf is notef for something that the user should mend.
func (a *app) warnf(format string, args ...any) {
	fmt.Fprintln(a.stderr, term.PaletteFor(a.stderr).Yellow("warning:"), term.Line(fmt.Sprintf(format, args...)))
}

// commands holds the constructors of the commands under each parent: "" or "index".
var commands = map[string][]func(*app) *cobra.Command{}

func register(parent string, newCommand func(*app) *cobra.Command) bool {
	commands[parent] = append(commands[parent], newCommand)
	return true
}

func newRootCommand(a *app) *cobra.Command {
	root := newGroup(a, "", "toolcrib", "Lint, price and index the tools of MCP servers")
	root.Long = root.Short + ".\n\nExit status: 0 passed, 1 a gate failed, 2 could not run."
	root.Version, root.SilenceErrors, root.SilenceUsage = version(), true, true
	root.AddCommand(newGroup(a, "index", "index", "Build, inspect, test and export a bundle"))
	root.PersistentFlags().StringVar(&a.configPath, "config", "", "the config `FILE` (default: the nearest toolcrib.yaml)")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee: %s --help", err, cmd.CommandPath())
	})
	return root
}

// newGroup returns a command that only holds others. Left to cobra, a mistyped subcommand would exit 0.
func newGroup(a *app, parent, use, short string) *cobra.Command {
	group := &cobra.Command{Use: use, Short: short, Args: cobra.ArbitraryArgs, FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}}
	for _, newCommand := range commands[parent] {
		group.AddCommand(newCommand(a))
	}
	group.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name a command\n\n%s", strings.TrimSpace(cmd.UsageString()))
		}
		var names []string
		for _, command := range cmd.Commands() {
			names = append(names, command.Name())
		}
		return suggest.Unknown("command", args[0], names)
	}
	return group
}

// run is the whole program, apart from the process around it.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand(&app{stdin: stdin, stdout: stdout, stderr: stderr})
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
		fmt.Fprintln(stderr, term.PaletteFor(stderr).Red("error:"), term.Lines(err.Error()))
		return exitCouldNotRun
	}
}
