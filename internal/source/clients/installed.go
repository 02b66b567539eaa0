package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
)

// An installation is one host's files, as the host finds them when it is opened in a project.
type installation struct {
	host
	workspace     string
	paths         []string
	user, project []*layer
	// vouched says that the user has told toolcrib to trust the project, and trusted that they or the host's settings
	// have.
	vouched, trusted bool
}

// Installed returns the servers that a host has when it is opened in dir, with those that it would not start marked
// Disabled or Unapproved. If the user vouches for the project, its servers count as approved.
func Installed(name, dir string, vouched bool) ([]*Server, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return nil, suggest.Unknown("client", name, Names())
	}
	in := &installation{host: hosts()[i], vouched: vouched}
	in.workspace = projectRoot(dir, in.host.project)
	if err := in.read(); err != nil {
		return nil, err
	}
	in.trusted = vouched || in.trusts != nil && in.trusts(in)
	servers, err := in.servers()
	if err == nil && len(servers) == 0 {
		err = fmt.Errorf("%s has no MCP servers; looked in:\n  %s", name, strings.Join(in.paths, "\n  "))
	}
	if err != nil {
		return nil, err
	}
	if !in.trusted {
		in.keepOutOfProject(servers)
	}
	return servers, in.defineVariables(servers, dir)
}

func (in *installation) read() error {
	add := func(layers *[]*layer, path string) error {
		// With no home directory the user's paths would be relative, and so the project's.
		if !filepath.IsAbs(path) || slices.Contains(in.paths, path) {
			return nil
		}
		in.paths = append(in.paths, path)
		l, err := readLayer(path, in.workspace)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err == nil {
			l.onlySettings = in.name == claudeCode && strings.HasPrefix(filepath.Base(path), "settings.")
			*layers = append(*layers, l)
		}
		return err
	}
	var failures []error
	for _, path := range in.host.user {
		failures = append(failures, add(&in.user, path))
	}
	for _, path := range in.host.project {
		failures = append(failures, add(&in.project, filepath.Join(in.workspace, path)))
	}
	return errors.Join(failures...)
}

// local returns the parts of the user's files that are about this project.
func (in *installation) local() (layers []*layer) {
	for _, l := range in.user {
		layers = append(layers, l.project())
	}
	return layers
}

// believed returns the layers that may approve a server or define a variable, the strongest last.
func (in *installation) believed() []*layer {
	if in.trusted {
		return slices.Concat(in.user, in.project, in.local())
	}
	return slices.Concat(in.user, in.local())
}

func (in *installation) servers() ([]*Server, error) {
	var unapproved []*Server
	layers := slices.Concat(in.user, in.project, in.local())
	for _, l := range in.project {
		if err := l.checkRepeats(); err != nil {
			return nil, err
		}
		for _, entry := range l.entries() {
			server := l.readEntry(entry)
			// Where only the host knows what is approved, the project's word is taken for what is switched off.
			if !in.approves(entry.Key) && (in.trusts != nil || !server.Disabled) {
				l.withheld = append(l.withheld, entry)
				server.Unapproved = true
				if !errors.Is(server.Problem, errNothingToRun) {
					unapproved = append(unapproved, server)
				}
			}
		}
	}
	servers, err := merge(layers...)
	for _, server := range unapproved {
		for _, l := range layers {
			l.applySwitches(server)
		}
	}
	return append(servers, unapproved...), err
}
