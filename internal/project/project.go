// Package project is what the commands do to a directory and its config: load, lint, price, compare, pull and build.
// It prints nothing, so that every front end can call it.
package project

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// A Reporter hears how the work goes. The arguments of its messages may be untrusted.
type Reporter interface {
	// Step says what is being done from now on. The result, which may be nil, counts that work.
	Step(label string) *term.Progress
	Notef(format string, args ...any)
	// Warnf is Notef for something that the user should fix.
	Warnf(format string, args ...any)
}

// Options is everything that a project takes from the program around it. Only Dir is required.
type Options struct {
	// Dir is where the config is looked for, and where relative paths start.
	Dir string
	// ConfigPath names the config, in place of the nearest one.
	ConfigPath string
	// NotesPath names the folder of notes, in place of the config's.
	NotesPath string
	LookupEnv live.Lookup
	// Stdin is read for the source "-".
	Stdin io.Reader
	// Version is what toolcrib tells servers of itself.
	Version string
	// Fresh says that the snapshots have just been checked against their servers, so their source code need not be.
	Fresh bool
	// DropTreesOver, unless zero, lets Load return outlines for files of more bytes than this, to save memory.
	// Only Lint, WriteBaseline, Tokens, Build, Stale and Inputs accept such a catalog.
	DropTreesOver int64
	Reporter
	// Interruptibly runs work that starts servers or has temporary files. A program that catches interrupts cancels
	// the work there.
	Interruptibly func(ctx context.Context, work func(context.Context) error) error
}

// A Project is a directory and its config. It is not safe for concurrent use.
type Project struct {
	Options
	// Config is the named config, else the nearest one, else an empty one.
	Config *config.Config
	// named holds the files and directories that the user has named as sources, which may be fixed wherever they are.
	named []string
}

// Open reads the project's config.
func Open(options Options) (*Project, error) {
	p := newProject(options)
	path := cmp.Or(p.ConfigPath, config.Find(p.Dir))
	if path == "" {
		return p, nil
	}
	var err error
	p.Config, err = config.Load(path)
	return p, err
}

func newProject(options Options) *Project {
	p := &Project{Options: options, Config: &config.Config{}}
	p.ConfigPath = p.Path(p.ConfigPath)
	if p.LookupEnv == nil {
		p.LookupEnv = os.LookupEnv
	}
	if p.Stdin == nil {
		p.Stdin = strings.NewReader("")
	}
	if p.Reporter == nil {
		p.Reporter = silence{}
	}
	if p.Interruptibly == nil {
		p.Interruptibly = func(ctx context.Context, work func(context.Context) error) error { return work(ctx) }
	}
	return p
}

// under returns a copy of the project that another config governs.
func (p *Project) under(settings *config.Config) *Project {
	governed := *p
	governed.Config = settings
	return &governed
}

// Path turns a path that the user gave into one that the process can open.
func (p *Project) Path(given string) string {
	if p.Dir == "." || given == "" || given == "-" || filepath.IsAbs(given) {
		return given
	}
	return filepath.Join(p.Dir, given)
}

type silence struct{}

func (silence) Step(string) *term.Progress { return nil }
func (silence) Notef(string, ...any)       {}
func (silence) Warnf(string, ...any)       {}
