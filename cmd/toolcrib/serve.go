package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/config"
	"github.com/toolcrib/toolcrib/internal/live"
	"github.com/toolcrib/toolcrib/internal/pull"
	"github.com/toolcrib/toolcrib/internal/serve"
	"github.com/toolcrib/toolcrib/internal/serve/audit"
)

var _ = register("", newServeCommand)

type serveCommand struct {
	*app
	caller        *index.Caller
	auditPath     string
	keepArguments bool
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
	cmd.Flags().Var(&s.timeout, "timeout", "the time for reaching a server, and again for a call, such as 90s or 2m")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case a.configPath == "":
			return errors.New("serve needs --config FILE: a host chooses the working directory, so no config found there is trusted to start programs")
		case s.auditPath == "" && (s.keepArguments || cmd.Flags().Changed("audit")):
			return errors.New("--audit needs a file")
		}
		bundle, err := model.open(args[0], pin()...)
		if err != nil {
			return err
		}
		defer bundle.Close()
		return s.run(cmd.Context(), bundle)
	}
	return cmd
}

func (s *serveCommand) run(ctx context.Context, bundle *index.Bundle) error {
	settings, err := s.config()
	if err != nil {
		return err
	}
	options := serve.Options{
		Bundle: bundle, Caller: *s.caller, Timeout: time.Duration(s.timeout), Warn: s.warnf, Version: version(),
		Connect: func(ctx context.Context, server string) (serve.Upstream, error) {
			return connect(ctx, settings, server)
		},
	}
	if s.auditPath != "" {
		options.Log = audit.New(s.auditPath, *s.caller, s.keepArguments)
	}
	// A host that dies closes the pipe; unless that signal is caught, the upstream servers would be left running.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	return serve.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(s.stdin), Writer: nopWriteCloser{s.stdout}}, options)
}

func connect(ctx context.Context, settings *config.Config, server string) (serve.Upstream, error) {
	if _, configured := settings.Servers[server]; !configured {
		return nil, fmt.Errorf("%s has no server %q, which the bundle names", settings.File.Name, server)
	}
	spec, err := live.FromConfig(settings, server)
	if err != nil {
		return nil, err
	}
	return live.Open(ctx, spec, live.Options{Version: version()})
}

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }
