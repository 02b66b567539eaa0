package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project"
)

// projectsIn returns the directories of the projects in the folder that the arguments name, if it has several. With
// no arguments, the folder is the working directory of a repository in which no config lists servers.
func (a *app) projectsIn(cmd *cobra.Command, args []string) ([]string, error) {
	choosesOtherwise := slices.ContainsFunc([]string{"config", "client", "name"}, cmd.Flags().Changed)
	if choosesOtherwise || len(args) > 1 || cmd.ArgsLenAtDash() >= 0 {
		return nil, nil
	}
	settings, err := a.config()
	if err != nil {
		return nil, err
	}
	folder := projectsFolder(args)
	if len(args) == 0 && (len(settings.Servers) > 0 || realpath.Repository(folder) == "") {
		return nil, nil
	}
	_, isServer := settings.Servers[folder]
	info, statErr := os.Stat(folder)
	isFolder := statErr == nil && info.IsDir()
	if isServer || !isFolder {
		return nil, nil
	}
	dirs, err := project.ProjectsIn(folder)
	if len(dirs) < 2 {
		return nil, nil
	}
	return dirs, err
}

// projectsFolder returns the folder in which projects are looked for.
func projectsFolder(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// inEach runs work as if each directory in turn were the working one. A project that cannot be checked does not stop
// the others, and its error outranks a failed gate.
func (a *app) inEach(dirs []string, work func(dir string) error) error {
	a.Notef("Checking %s, each under its own config: %s.", term.Count(len(dirs), "project"), term.List(dirs, 10))
	var failures []error
	var gate error
	for _, dir := range dirs {
		options := a.options()
		options.Dir = dir
		opened, err := project.Open(options)
		if err == nil {
			a.project = opened
			err = work(dir)
		}
		if errors.Is(err, errGateFailed) {
			gate = errGateFailed
		} else if err != nil {
			failures = append(failures, fmt.Errorf("in %s: %w", dir, err))
		}
	}
	return worstOf(errors.Join(failures...), gate)
}

// worstOf puts a failure to run before a failed gate.
func worstOf(first, second error) error {
	if first == nil || errors.Is(first, errGateFailed) && second != nil {
		return second
	}
	return first
}
