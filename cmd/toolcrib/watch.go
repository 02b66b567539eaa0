package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project/watch"
)

// mostRunsInARow ends the cycle of a build that writes something new into a source file each time.
const mostRunsInARow = 3

// watch runs check now and after each change to the project, until it is interrupted. A check that fails is
// reported, since the next save may put it right.
func (a *app) watch(cmd *cobra.Command, args []string, flags *sourceFlags, check func() error) error {
	sources, err := a.open(cmd, args, flags)
	if err != nil {
		return err
	}
	paths, err := a.project.Watched(sources)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	cmd.SetContext(ctx)
	watcher := &watch.Watcher{Paths: paths}
	watcher.Changed()
	a.Notef("Checking.")
	for inARow := 1; ; inARow++ {
		a.checkAfresh(ctx, check)
		if a.project != nil {
			// The config may now name other files.
			watcher.Paths, _ = a.project.Watched(sources)
		}
		changed := watcher.Changed()
		if len(changed) > 0 && inARow == mostRunsInARow {
			a.Warnf("%s changed during each of %d checks; save again to check again", baseNames(changed), inARow)
			changed = nil
		}
		if len(changed) == 0 && ctx.Err() == nil {
			a.endProgress()
			a.Notef("Watching for changes. Ctrl-C stops.")
			changed, inARow = watcher.Wait(ctx), 0
		}
		if ctx.Err() != nil {
			return nil
		}
		fmt.Fprintln(a.stderr)
		a.Notef("Checking again, as %s changed.", baseNames(changed))
	}
}

// checkAfresh has the config read again, and prints the error of a check that could not run.
func (a *app) checkAfresh(ctx context.Context, check func() error) {
	a.project = nil
	err := check()
	if err != nil && !errors.Is(err, errGateFailed) && ctx.Err() == nil {
		a.printError(err)
	}
}

func baseNames(paths []string) string {
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return term.List(names, 3)
}
