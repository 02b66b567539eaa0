package pull

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/internal/source/live"
)

// buildTimeout is the time that one build gets, unless servers are given more.
const buildTimeout = 10 * time.Minute

// buildAll runs the targets' builds one after another, since they may write to the same files. Servers that share a
// build have it run once.
func buildAll(ctx context.Context, targets []*Target, options Options) {
	var built []*Target
	for _, target := range targets {
		if target.Build == nil || target.Err != nil || ctx.Err() != nil {
			continue
		}
		same := slices.IndexFunc(built, func(other *Target) bool { return other.Build.SameRun(target.Build) })
		switch {
		case same < 0:
			options.Progress.Step("building "+target.Name, 0)
			target.Err = build(ctx, target.Build, max(buildTimeout, options.Timeout))
			built = append(built, target)
		case built[same].Err != nil:
			cause := fmt.Errorf("its build, which is also that of %s, failed", built[same].Name)
			target.Err = &live.Error{Server: target.Name, Cause: cause}
		}
	}
}

func build(ctx context.Context, spec *live.Spec, timeout time.Duration) error {
	ctx, cancel := withTimeout(ctx, timeout)
	defer cancel()
	return live.Build(ctx, spec)
}
