package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/origins"
	"github.com/toolcrib/toolcrib/internal/project/stale"
	"github.com/toolcrib/toolcrib/internal/source/clients"
	"github.com/toolcrib/toolcrib/internal/source/live"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

// PullOptions says where snapshots go, and what may be written.
type PullOptions struct {
	// Output is a directory, or a .json file for one server. By default each server goes to its manifest.
	Output string
	Mode   pull.Mode
}

type puller struct {
	*chooser
	output string
	mode   pull.Mode
	finder *origins.Finder
}

// Pull lists live servers and brings their snapshots up to date. The failure of one server is in its outcome.
func (p *Project) Pull(ctx context.Context, sources Sources, options PullOptions) ([]*pull.Outcome, error) {
	pulling := &puller{p.newChooser(sources), p.Path(options.Output), options.Mode, origins.New(p.originOptions())}
	if err := pulling.choose(); err != nil {
		return nil, err
	}
	return pulling.run(ctx)
}

func (p *puller) choose() error {
	if p.isDefault() {
		if len(p.Config.Servers) == 0 {
			return errNoSource
		}
		p.addConfigured(func(string) bool { return true })
	}
	for _, source := range p.Named {
		if err := p.addSource(source); err != nil {
			return err
		}
	}
	if err := p.addFlagged(); err != nil {
		return err
	}
	p.targets = slices.DeleteFunc(p.targets, func(target *pull.Target) bool {
		extension := errors.Is(target.Err, clients.ErrExtension)
		if extension {
			p.Warnf("left out %v", target.Err)
		}
		return extension
	})
	switch {
	case len(p.targets) == 0:
		return errors.New("nothing to pull: no server has a command or url")
	case p.output == "-":
		return errors.New("-o takes a directory or a .json file")
	case p.writesOneFile() && len(p.targets) > 1:
		return fmt.Errorf("-o names one file, and there are %d servers; give a directory", len(p.targets))
	}
	return p.assignNames(nil)
}

// addConfigured adds the chosen servers of the config that can be pulled, and returns how many were chosen.
func (p *puller) addConfigured(chosen func(name string) bool) int {
	names := slices.DeleteFunc(p.Config.ServerNames(), func(name string) bool { return !chosen(name) })
	for _, name := range names {
		if p.isLive(name) {
			p.addLive(name)
		} else {
			p.Notef("Left out %s, which has no command or url.", name)
		}
	}
	return len(names)
}

func (p *puller) addSource(source string) error {
	if IsURL(source) {
		return p.addURL(source)
	}
	if p.addConfigured(func(name string) bool { return name == source }) > 0 {
		return nil
	}
	source = p.Path(source)
	owner := p.owners.Of(source)
	within := p.owners.ManifestsIn([]string{source})
	isThere := func(name string) bool { return name == owner || slices.Contains(within, p.Config.Manifest(name)) }
	if p.addConfigured(isThere) > 0 {
		return nil
	}
	const wanted = "pull takes a configured server, a URL, a host's config such as .mcp.json, or -- COMMAND"
	if info, err := os.Stat(source); source == "-" || err == nil && info.IsDir() {
		return fmt.Errorf("%s: %s", source, wanted)
	}
	listed, err := clients.Read(source)
	if errors.Is(err, clients.ErrNoServers) {
		return cmp.Or(p.explain(source), fmt.Errorf("%w; %s", err, wanted))
	} else if err != nil {
		return cmp.Or(p.explain(source), err)
	}
	return p.addListed(listed)
}

func (p *puller) writesOneFile() bool { return strings.EqualFold(filepath.Ext(p.output), ".json") }

// manifest returns where the snapshot of a server of that name belongs.
func (p *puller) manifest(name string) string {
	switch {
	case p.writesOneFile():
		return p.output
	case p.output != "":
		return filepath.Join(p.output, name+".json")
	}
	return p.Config.Manifest(name)
}

func (p *puller) run(ctx context.Context) ([]*pull.Outcome, error) {
	// A server chooses its own name, and so must not get to choose another's file.
	selfNamed := map[*pull.Target]bool{}
	for _, target := range p.targets {
		selfNamed[target] = target.Name == "" && !p.writesOneFile()
	}
	if err := p.fetch(ctx); err != nil {
		return nil, err
	}
	only := p.targets[0]
	foundNothing := len(p.targets) == 1 && only.Err == nil && len(only.Server.Tools) == 0
	if p.mode == pull.Write && foundNothing && !realpath.Exists(p.manifest(only.Name)) {
		return nil, fmt.Errorf("no tools found in %s; --force saves the empty list", only.Name)
	}
	var outcomes []*pull.Outcome
	p.Step("comparing with the snapshots")
	err := p.Interruptibly(ctx, func(context.Context) error {
		for _, target := range p.targets {
			outcomes = append(outcomes, p.update(target, selfNamed[target]))
		}
		return nil
	})
	return outcomes, err
}

func (p *puller) update(target *pull.Target, selfNamed bool) *pull.Outcome {
	path := p.manifest(target.Label())
	owner := p.owners.Of(path)
	switch {
	case target.Err != nil && selfNamed && (len(p.targets) == 1 || owner != ""):
		// No name is known to keep a place for, and no other snapshot is written that could pass for the whole.
		path = ""
	case target.Err == nil && owner != "" && !p.writesOneFile() && (selfNamed || owner != target.Name):
		target.Err = &live.Error{Server: target.Name, Cause: fmt.Errorf(
			"%s belongs to the configured server %s, whose command or url is another; choose a name with "+
				"--name or a directory with -o",
			path,
			owner,
		)}
		path = ""
	}
	if target.Err == nil && p.mode != pull.Check {
		target.Sources = stale.Record(p.finder, target, path)
	}
	outcome := pull.Update(
		target,
		path,
		p.mode,
		func(server *catalog.Server) { p.Config.Catalog([]*catalog.Server{server}) },
	)
	if outcome.Err == nil && selfNamed && p.mode != pull.Check {
		outcome.Err = pull.ClearStandIn(p.manifest(target.Provisional))
	}
	return outcome
}
