// Package pull lists live servers, and keeps their snapshots.
package pull

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

const (
	// DefaultTimeout is the time that one server gets to start and to list its tools.
	DefaultTimeout = time.Minute
	// Starting more at once would use up their time in waiting for the processor.
	mostAtOnce      = 8
	longestSelfName = 64
)

// Target is a server to list and, after Fetch, what came of that.
type Target struct {
	// Name is empty for a server that is to be asked its name, until it has answered.
	Name string
	// Configured says that Name is a key of the config.
	Configured bool
	// Spec is nil if Err was known from the start.
	Spec *live.Spec
	// Build, if not nil, is run before the server is listed.
	Build *live.Spec
	// Shows reports whether the host that lists the server offers one of its tools. It is nil if there is no such host.
	Shows func(tool string) bool
	// AlwaysLoad says that the host loads all the server's tools at the start.
	AlwaysLoad bool
	// WithResources also lists the server's plain resources.
	WithResources bool
	// Command is the one that the user typed, if Spec runs that.
	Command []string
	// Sources is the state of the server's source code, to keep in its snapshot. It is nil if that is not at hand.
	Sources *Sources

	// One of these is set by Fetch.
	Server *catalog.Server
	Err    error
	// OfferFailures says why lists other than that of tools could not be had.
	OfferFailures []error
	// QuotedCredential says that the tools held a credential of Spec, which has been masked.
	QuotedCredential bool
	// Provisional is a name made from the host or program, for a server that had none before Fetch.
	Provisional string
}

// Label returns the server's name or, failing that, the provisional one.
func (t *Target) Label() string { return cmp.Or(t.Name, t.Provisional) }

// Options adjusts Fetch.
type Options struct {
	Timeout time.Duration
	// Version is toolcrib's.
	Version string
	// Progress counts the servers that are done. It may be nil.
	Progress *term.Progress
}

// Fetch builds the targets, lists them in parallel, and names those that have no name yet, apart from the names in
// taken. Its own error is for a context that was cancelled.
func Fetch(ctx context.Context, targets []*Target, taken map[string]bool, options Options) error {
	buildAll(ctx, targets, options)
	options.Progress.Step("listing servers:", len(targets))
	selfNames := make([]string, len(targets))
	var group errgroup.Group
	group.SetLimit(mostAtOnce)
	for i, target := range targets {
		if target.Spec != nil {
			target.Spec.Name = cmp.Or(target.Name, target.Spec.Name)
		}
		group.Go(func() error {
			if target.Err == nil && ctx.Err() == nil {
				selfNames[i], target.Err = target.list(ctx, options)
			}
			options.Progress.Add(1)
			return nil
		})
	}
	_ = group.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	labels := map[string]bool{}
	for i, target := range targets {
		if target.Name == "" {
			target.Provisional = manifest.Unique(cmp.Or(catalog.CleanName(target.Spec.Name), "server"), labels)
		}
		if target.Err != nil {
			continue
		}
		if target.Name == "" {
			target.Name = manifest.Unique(
				cmp.Or(catalog.CleanName(term.Cut(selfNames[i], longestSelfName)), target.Provisional),
				taken,
			)
		}
		target.Server.Name, target.Server.File.Name = target.Name, "<"+target.Name+">"
		target.Server.Command = target.Command
	}
	return nil
}

func (t *Target) list(ctx context.Context, options Options) (selfName string, err error) {
	ctx, cancel := withTimeout(ctx, options.Timeout)
	defer cancel()
	session, err := live.Open(ctx, t.Spec, live.Options{Version: options.Version})
	if err != nil {
		return "", err
	}
	defer session.Close()
	file, err := session.List(ctx)
	if err != nil {
		return "", err
	}
	file, t.OfferFailures, err = session.AddOffers(ctx, file, t.offerKinds())
	if err != nil {
		return "", err
	}
	t.QuotedCredential = session.QuotedCredential()
	t.Server, err = manifest.FromListing(file)
	return session.ServerName(), err
}

func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	cause := fmt.Errorf("timed out after %gs; --timeout allows more", timeout.Seconds())
	return context.WithTimeoutCause(ctx, timeout, cause)
}
