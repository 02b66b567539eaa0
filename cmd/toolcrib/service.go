package main

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/service"
)

const serviceCommand = "package-service"

func init() { register("", newServiceCommand) }

// newServiceCommand is hidden, since its protocol is private to the Python and npm packages.
func newServiceCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: serviceCommand, Hidden: true, Args: wantArgs(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			in, out, err := setStreamsAside(a.stdin, a.stdout, args)
			if err != nil {
				return err
			}
			// Ctrl-C reaches the whole process group, and a parent that survives it still needs its sessions.
			signal.Notify(make(chan os.Signal, 1), os.Interrupt)
			ctx, stop := untilStopped(cmd.Context())
			defer stop()
			a.endProgress()
			return service.Run(ctx, in, out, version())
		},
	}
}
