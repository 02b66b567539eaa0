package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/catalog"
)

// sourceFlags are the flags of every command that takes SOURCE arguments.
type sourceFlags struct {
	name   string
	client string
}

func addSourceFlags(cmd *cobra.Command) *sourceFlags {
	var flags sourceFlags
	cmd.Flags().StringVar(&flags.name, "name", "", "the server's `NAME`, for a single source")
	return &flags
}

// withCatalog loads the sources in args, governed by the config, and hands the catalog to use.
func (a *app) withCatalog(_ *cobra.Command, args []string, flags *sourceFlags, use func(*catalog.Catalog) error) error {
	settings, err := a.config()
	if err != nil {
		return err
	}
	if len(args) == 0 {
		for _, name := range settings.ServerNames() {
			args = append(args, settings.Manifest(name))
		}
	}
	reader := settings.Reader()
	reader.Stdin = a.stdin
	servers, err := reader.Read(args...)
	if err != nil {
		return err
	}
	if flags.name != "" && len(servers) == 1 {
		servers[0].Name = catalog.CleanName(flags.name)
	}
	loaded := settings.Catalog(servers)
	if len(loaded.Tools) == 0 {
		return errors.New("no tools found")
	}
	return use(loaded)
}
