package main

import (
	"fmt"
	"io"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/report"
)

// A console is a command's output, and the one line of progress that makes way for it. As that line lasts from step
// to step, it appears after a second of silence, however short each step is.
type console struct {
	stdout, stderr         io.Writer
	colours, stderrColours term.Palette

	rawStderr io.Writer
	mutex     sync.Mutex
	progress  *term.Progress
	label     string
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func newConsole(stdout, stderr io.Writer) *console {
	c := &console{colours: term.PaletteFor(stdout), stderrColours: term.PaletteFor(stderr), rawStderr: stderr}
	c.stdout = writerFunc(func(data []byte) (int, error) {
		c.endProgress()
		return stdout.Write(data)
	})
	c.stderr = writerFunc(func(data []byte) (int, error) {
		if label := c.endProgress(); label != "" {
			defer c.Step(label)
		}
		return stderr.Write(data)
	})
	return c
}

// Step says what the command is doing from now on. The result can count that work.
func (c *console) Step(label string) *term.Progress {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.label = label; c.progress == nil {
		c.progress = term.StartProgress(c.rawStderr, label)
	}
	c.progress.Step(label, 0)
	return c.progress
}

// endProgress erases the line, and returns the label of the step that was under way, if any.
func (c *console) endProgress() (label string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.progress.Stop()
	label, c.label, c.progress = c.label, "", nil
	return label
}

// Notef tells the user something on stderr. The arguments may be untrusted.
func (c *console) Notef(format string, args ...any) {
	fmt.Fprintln(c.stderr, term.Lead(term.Line(fmt.Sprintf(format, args...))))
}

// Warnf is Notef for something that the user should fix.
func (c *console) Warnf(format string, args ...any) {
	fmt.Fprintln(c.stderr, c.stderrColours.Yellow("warning:"), term.Line(fmt.Sprintf(format, args...)))
}

func (c *console) printError(err error) {
	fmt.Fprintln(c.stderr, c.stderrColours.Red("error:"), term.Lines(err.Error()))
}

const mostWarningsShown = 10

// warnFirst prints the first few warnings of a command whose JSON holds them all.
func (c *console) warnFirst(warnings []string) {
	for i, warning := range warnings {
		if i == mostWarningsShown {
			c.Notef("And %s more, which the JSON output lists.", term.Number(len(warnings)-i))
			return
		}
		c.Warnf("%s", warning)
	}
}

// printResult prints a command's result: body if the format is json, and otherwise text, which must be safe.
func printResult[T any](c *console, format string, body T, text string) error {
	if format == "json" {
		return report.JSON(c.stdout, body)
	}
	_, err := io.WriteString(c.stdout, text)
	return err
}
