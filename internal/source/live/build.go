package live

import (
	"context"
	"os/exec"
	"slices"
)

// Build runs the spec's command to its end, as the step that comes before a server is started. The command's output
// is shown only if it fails.
func Build(ctx context.Context, spec *Spec) error {
	var output tail
	err := runToEnd(ctx, spec, &output)
	if err == nil {
		return nil
	}
	return &Error{Server: spec.Name, Step: "build", Cause: err, spec: spec, output: output.report("output", spec)}
}

func runToEnd(ctx context.Context, spec *Spec, output *tail) error {
	program, err := findProgram(spec)
	if err != nil {
		return err
	}
	cmd := exec.Command(program, spec.command[1:]...)
	cmd.Dir, cmd.Env = spec.dir, spec.env
	cmd.Stdout, cmd.Stderr = output, output
	cmd.WaitDelay = grace
	started, err := startTree(cmd)
	if err != nil {
		return cannotRun(spec.command[0], err)
	}
	defer started.release()
	defer started.kill()
	defer context.AfterFunc(ctx, started.kill)()
	err = cmd.Wait()
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case cmd.ProcessState != nil && cmd.ProcessState.Success():
		// Wait also fails if a process that the build left behind holds its output open.
		return nil
	}
	return err
}

// SameRun reports whether two specs run one command in the same directory and environment.
func (s *Spec) SameRun(other *Spec) bool {
	return slices.Equal(s.command, other.command) && s.dir == other.dir && slices.Equal(s.env, other.env)
}
