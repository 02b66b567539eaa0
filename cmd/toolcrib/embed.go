package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/embed"
	"github.com/toolcrib/toolcrib/internal/project"
)

// noModel is the value of --embed that searches by words, whatever the bundle was built with.
const noModel = "none"

// embedFlag is --embed, which names an embedding model.
type embedFlag struct {
	app   *app
	cmd   *cobra.Command
	model string
	// loaded is nil until the model has been loaded.
	loaded index.Embedder
}

func addEmbedFlag(a *app, cmd *cobra.Command) *embedFlag {
	f := &embedFlag{app: a, cmd: cmd}
	usage := "load this `MODEL`, downloading it if need be, or none (default: the bundle's, if it is on disk)"
	if cmd.Name() == "build" {
		usage = "add vectors for search by meaning, from this `MODEL`: a folder or a name such as " + embed.English
	}
	cmd.Flags().StringVar(&f.model, "embed", "", usage)
	return f
}

// load returns the model, downloading it if need be, or nil if none was asked for.
func (f *embedFlag) load() (index.Embedder, error) {
	if !f.cmd.Flags().Changed("embed") || f.model == noModel || f.loaded != nil {
		return f.loaded, nil
	}
	progress := f.app.Step("loading " + f.model)
	err := interruptibly(f.cmd.Context(), func(ctx context.Context) error {
		model, err := embed.Open(ctx, f.model, func(file string, done, total int64) {
			progress.Step("downloading "+file+", kB:", int(max(total, done)/1000))
			progress.Add(int(done / 1000))
		})
		if err == nil {
			f.loaded = model
		}
		return err
	})
	return f.loaded, err
}

// option gives the bundle at path the model that was asked for, or else its own if that is on disk.
func (f *embedFlag) option(path string) (index.Option, error) {
	if f.cmd.Flags().Changed("embed") {
		model, err := f.load()
		return index.WithEmbedder(model), err
	}
	return project.OwnModel(path, f.app), nil
}

// open opens a bundle for searching.
func (f *embedFlag) open(path string, options ...index.Option) (*index.Bundle, error) {
	model, err := f.option(path)
	if err != nil {
		return nil, err
	}
	return f.app.openBundle(path, append(options, model)...)
}
