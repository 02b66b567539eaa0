// Package serve is an MCP server in front of a runtime: it gives a host one caller's tools lazily.
package serve

import (
	"context"
	"io"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/internal/serve/stdio"
)

// Gateway stands between hosts and a runtime.
type Gateway struct {
	*runtime.Runtime
	// Warn tells the operator what the model must not or need not hear.
	Warn    func(format string, args ...any)
	Version string
}

// ServeStdio serves one caller until its host hangs up or ctx ends.
func (g *Gateway) ServeStdio(ctx context.Context, caller index.Caller, in io.Reader, out io.Writer) error {
	session, err := g.NewSession(caller)
	if err != nil {
		return err
	}
	defer session.StopAsking()
	// A call may take the time-out once to reach its server, and more often while that reports progress.
	longestCall := (1 + runtime.MostTimeouts) * g.Timeout()
	return stdio.Run(
		ctx,
		session.Server,
		in,
		out,
		stdio.Options{LongestCall: longestCall, InputEnded: session.StopAsking},
	)
}
