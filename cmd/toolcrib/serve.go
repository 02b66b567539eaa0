package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/serve"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

func init() { register("", newServeCommand) }

type serveCommand struct {
	*app
	caller        *index.Caller
	auditPath     string
	keepArguments bool
	historyPath   string
	timeout       timeout
}

func newServeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve BUNDLE --config FILE",
		Short:   "Offer a bundle's tools to an MCP host lazily, checking every call",
		Example: "  toolcrib serve tools.crib --config toolcrib.yaml --route support --role clerk --audit audit.jsonl",
		Args:    wantArgs(1, 1),
	}
	s := &serveCommand{app: a, caller: addCallerFlags(cmd), timeout: timeout(pull.DefaultTimeout)}
	pin, model := addDigestFlag(cmd), addEmbedFlag(a, cmd)
	cmd.Flags().StringVar(&s.auditPath, "audit", "", "append a line to `FILE` for each search, load and call")
	cmd.Flags().BoolVar(&s.keepArguments, "audit-arguments", false, "put the arguments of calls in the audit log too")
	cmd.Flags().StringVar(
		&s.historyPath,
		"history",
		"",
		"rank with this `FILE` of calls and failures, which stats --write-history writes",
	)
	cmd.Flags().Var(&s.timeout, "timeout", "the time for reaching a server, and again for a call, such as 90s or 2m")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case a.configPath == "":
			return errors.New("serve needs --config FILE: a host chooses the working directory, " +
				"so no config found there is trusted to start programs")
		case s.auditPath == "" && (s.keepArguments || cmd.Flags().Changed("audit")):
			return errors.New("--audit needs a file")
		case isHostsStream(s.auditPath):
			return fmt.Errorf(
				"--audit cannot be %s, which carries MCP to the host; use /dev/stderr or a file",
				s.auditPath,
			)
		}
		if err := a.spare("--audit", s.auditPath, args[0]); err != nil {
			return err
		}
		withModel, err := model.option(args[0])
		if err != nil {
			return err
		}
		return s.run(cmd.Context(), args[0], append(pin(), withModel))
	}
	return cmd
}

// isHostsStream reports whether a path names the stream that carries MCP, in which any other line breaks the session.
func isHostsStream(path string) bool {
	named, err := os.Stat(path)
	if err != nil || path == os.DevNull {
		return false
	}
	return slices.ContainsFunc([]*os.File{os.Stdin, os.Stdout}, func(stream *os.File) bool {
		info, err := stream.Stat()
		return err == nil && os.SameFile(named, info) && info.Mode()&os.ModeCharDevice == 0
	})
}

func (s *serveCommand) run(ctx context.Context, path string, bundleOptions []index.Option) error {
	history, err := project.ReadHistory(s.historyPath)
	if err != nil {
		return err
	}
	running, err := runtime.Open(path, runtime.Options{
		Config: s.configPath, Timeout: time.Duration(s.timeout), History: history,
		Opener: project.OpenBundle, Bundle: bundleOptions,
		Audit: s.auditPath, AuditArguments: s.keepArguments, Warn: s.warnInFull, Version: version(),
	})
	if err != nil {
		return err
	}
	defer running.Close()
	ctx, stop := untilStopped(ctx, os.Interrupt)
	defer stop()
	s.endProgress()
	gateway := &serve.Gateway{Runtime: running, Warn: s.warnInFull, Version: version()}
	return gateway.ServeStdio(ctx, *s.caller, s.stdin, s.stdout)
}

// untilStopped returns a context that ends when the process is told to stop, so that it can stop its servers first.
func untilStopped(ctx context.Context, others ...os.Signal) (context.Context, context.CancelFunc) {
	// Writing to a dead parent must fail, and not kill the process. Writing to a dead server raises the same signal, so
	// it is no reason to stop; and if it were ignored, the servers would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signal.NotifyContext(ctx, append(others, syscall.SIGTERM, syscall.SIGHUP)...)
}

// warnInFull keeps the lines of a warning, which may end with a server's stderr.
func (s *serveCommand) warnInFull(format string, args ...any) {
	fmt.Fprintln(s.stderr, s.stderrColours.Yellow("warning:"), term.Lines(fmt.Sprintf(format, args...)))
}
