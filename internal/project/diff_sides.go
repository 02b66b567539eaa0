package project

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

// An operand is OLD or NEW: a bundle, which carries its governance, or servers that a config is yet to govern.
type operand struct {
	path     string
	bundle   *diff.Side
	servers  []*catalog.Server
	settings *config.Config
	// single says that it is one server whose name is an accident of its path.
	single bool
}

// readOperands reads both sides, and makes their servers' names agree where only the paths differ.
func (p *Project) readOperands(
	ctx context.Context,
	oldPath, newPath string,
	sources Sources,
) (old, now *operand, err error) {
	if oldPath == "-" && newPath == "-" {
		return nil, nil, errors.New("only one side can be standard input")
	}
	command := sources.Command
	sources.Command = nil
	old, err = p.readOperand(ctx, oldPath, newPath, sources)
	if err != nil {
		return nil, nil, err
	}
	if command != nil {
		sources.Command = command
		now, err = p.listOperand(ctx, "", sources)
	} else {
		now, err = p.readOperand(ctx, newPath, oldPath, sources)
	}
	if err != nil {
		return nil, nil, err
	}
	name := catalog.CleanName(sources.Name)
	for _, sides := range [][2]*operand{{old, now}, {now, old}} {
		one, other := sides[0], sides[1]
		switch {
		case len(one.servers) != 1 || one.bundle != nil:
		case name != "":
			one.servers[0].Name = name
		case len(other.servers) == 1 && (one.single || one.isOneFile() && other.isOneFile() && !other.single):
			one.servers[0].Name = other.servers[0].Name
		case len(other.servers) > 1 && one.isOneFile() && other.server(one.servers[0].Name) == nil:
			p.Warnf(
				"%s has no server named %s, so all its servers are compared with that one file; to choose "+
					"one, pass --name",
				other.path,
				one.servers[0].Name,
			)
		}
	}
	return old, now, nil
}

func (p *Project) readOperand(ctx context.Context, path, otherPath string, sources Sources) (o *operand, err error) {
	o = &operand{path: path, settings: p.Config}
	p.Step("reading " + path)
	if IsURL(path) {
		sources.Named = []string{path}
		return p.listOperand(ctx, path, sources)
	}
	path, otherPath = p.Path(path), p.Path(otherPath)
	o.path = path
	if IsBundle(path) {
		return o, o.readBundle()
	}
	paths := []string{path}
	// A directory with a config in it is a checkout of its own.
	own := config.Find(path)
	if p.ConfigPath == "" && own != "" && isDirectory(path) && filepath.Dir(own) == filepath.Clean(path) {
		o.settings, err = config.Load(own)
		if err != nil {
			return nil, err
		}
		if len(o.settings.Servers) > 0 {
			paths = nil
		}
		for _, name := range o.settings.ServerNames() {
			paths = append(paths, o.settings.Manifest(name))
		}
	}
	if o.settings.File == nil {
		o.settings, err = p.governedBy(o.settings, paths)
		if err != nil {
			return nil, err
		}
	}
	known := o.settings.Reader()
	reader := manifest.Reader{
		Stdin:      p.Stdin,
		Operations: known.Operations,
		Root:       cmp.Or(known.Root, p.Dir),
		Configured: func(file string) string {
			// A copy of a configured directory holds the same servers.
			relative, _ := filepath.Rel(path, file)
			return cmp.Or(configuredName(known, file), configuredName(known, filepath.Join(otherPath, relative)))
		},
	}
	o.servers, err = reader.Read(paths...)
	if err != nil {
		return nil, err
	}
	if len(o.servers) == 1 {
		name := o.servers[0].Name
		isNamed := configuredName(known, o.servers[0].File.Name) != ""
		o.single = !isNamed && (!isDirectory(path) || name == catalog.CleanName(filepath.Base(realpath.Of(path))))
	}
	return o, nil
}

// listOperand lists the one live server of sources.
func (p *Project) listOperand(ctx context.Context, path string, sources Sources) (*operand, error) {
	servers, _, err := p.newChooser(sources).load(ctx)
	if err != nil {
		return nil, err
	}
	_, configured := p.Config.Servers[servers[0].Name]
	return &operand{path: path, settings: p.Config, servers: servers, single: !configured}, nil
}

func (o *operand) isOneFile() bool {
	return o.bundle == nil && len(o.servers) == 1 && !isDirectory(o.path)
}

func (o *operand) server(name string) *catalog.Server {
	for _, server := range o.servers {
		if server.Name == name {
			return server
		}
	}
	return nil
}

func (o *operand) readBundle() error {
	opened, err := OpenBundle(o.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	o.bundle, err = diff.FromBundle(o.path, opened)
	if err == nil {
		o.servers = o.bundle.Servers
	}
	return err
}

// side governs the operand. Against one manifest, a catalog of several servers stands for the server of that name.
func (o *operand) side(other *operand) (side *diff.Side, err error) {
	side = o.bundle
	if side == nil {
		side, err = diff.FromCatalog(o.settings.Catalog(o.servers))
		if err != nil {
			return nil, err
		}
	}
	if other.isOneFile() {
		if same := o.server(other.servers[0].Name); same != nil {
			side.Only(same)
		}
	}
	return side, nil
}
