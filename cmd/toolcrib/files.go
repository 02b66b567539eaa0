package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

func (a *app) openBundle(path string, options ...index.Option) (*index.Bundle, error) {
	a.Step("opening " + path)
	return project.OpenBundle(path, options...)
}

// readText reads a file, or stdin for "-", and returns the name that messages give it. kind says what it should be.
func (a *app) readText(path, kind string) (name, text string, err error) {
	switch {
	case path == "-":
		text, err = document.ReadTextFrom("<stdin>", a.stdin)
		return "<stdin>", text, err
	case project.IsBundle(path):
		return path, "", fmt.Errorf("%s is a bundle, not %s", path, kind)
	}
	text, err = document.ReadText(path)
	return path, text, err
}

// spare refuses the output that a flag names if it is the config or one of the inputs.
func (a *app) spare(flag, output string, inputs ...string) error {
	return project.Spare(flag, output, append(inputs, cmp.Or(a.configPath, config.Find("."))))
}

// writeFile replaces a file whole or not at all.
func (a *app) writeFile(path string, data []byte) error {
	// The path may be the terminal's.
	a.endProgress()
	return interruptibly(context.Background(), func(context.Context) error { return atomicfile.Write(path, data) })
}

// interruptibly runs work that has temporary files. An interrupt cancels its context and waits for it to remove them;
// a second one ends the program at once.
func interruptibly(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	err := work(ctx)
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

// untilInterrupted returns a context that the first interrupt cancels. A second one ends the process.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(ctx, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
