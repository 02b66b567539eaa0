package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/model/openapi"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

const mostRepeatsShown = 5

// Sources chooses servers. The zero value chooses all those of the config.
type Sources struct {
	// Named holds files, directories, "-", URLs and the names of configured servers.
	Named []string
	// Command starts a stdio server. It is nil if there is none.
	Command []string
	// Client is a host whose installed servers are listed.
	Client string
	// TrustProject also starts those of the project's servers that the host would ask about.
	TrustProject bool
	// Given holds manifests that are in no file.
	Given []Manifest
	// Live builds and lists the configured servers that have a command or URL, in place of reading their snapshots.
	// Without it or Client, nothing that a file names is run.
	Live bool

	// Name is the server's name, for a single source.
	Name string
	// Headers are for the one URL among Named.
	Headers map[string]string
	// Timeout is how long to wait for each live server, by default pull.DefaultTimeout.
	Timeout time.Duration

	// Partial accepts the rest of a host's servers if some fail: see Loaded.Missing.
	Partial bool
	// ForLint leaves to lint's rules the faults that are otherwise warned of or refused here.
	ForLint bool
}

// A Manifest is the text of a file of tools, in any known shape, and the name of its server.
type Manifest struct {
	Server, Text string
	// Path, if not empty, is the file or directory to read in place of Text.
	Path string
}

func (s Sources) isDefault() bool {
	return len(s.Named) == 0 && s.Command == nil && s.Client == "" && len(s.Given) == 0
}

// Loaded is the governed catalog of some sources.
type Loaded struct {
	*catalog.Catalog
	// Project has the config that governs the catalog, which may have been found beside a source. Use it from here on.
	Project *Project
	// Missing holds the failures of a host's servers. The caller reports on the rest, and then fails with it.
	Missing error
}

// Load reads or lists the sources, and governs them by the config. It fails if they have no tools.
func (p *Project) Load(ctx context.Context, sources Sources) (*Loaded, error) {
	c := p.newChooser(sources)
	servers, missing, err := c.load(ctx)
	if err != nil {
		return nil, err
	}
	c.named = c.namedPaths()
	loaded := c.Config.Catalog(servers)
	if len(loaded.Tools) == 0 {
		return nil, errors.Join(missing, c.noTools(servers))
	}
	if !sources.ForLint {
		p.warnOfRepeatedKeys(loaded)
		if err := refusePages(servers); err != nil {
			return nil, err
		}
	}
	return &Loaded{Catalog: loaded, Project: c.Project, Missing: missing}, nil
}

// load also returns the failures of a host's servers, if the caller can do with the rest.
func (c *chooser) load(ctx context.Context) (servers []*catalog.Server, missing, err error) {
	sources := c.Named
	if c.isDefault() {
		sources = c.Config.ServerNames()
		if len(sources) == 0 {
			return nil, nil, errNoSource
		}
	}
	sources = c.takeLive(sources)
	for _, source := range sources {
		if _, configured := c.Config.Servers[source]; configured {
			c.paths = append(c.paths, c.Config.Manifest(source))
		} else if !IsURL(source) {
			c.paths = append(c.paths, c.Path(source))
		}
	}
	c.Step("reading")
	servers, err = c.readGoverned()
	if err != nil {
		return nil, nil, err
	}
	servers = c.swapForLive(servers)
	for _, source := range sources {
		if !IsURL(source) {
			continue
		}
		if err := c.addURL(source); err != nil {
			return nil, nil, err
		}
	}
	if err := c.addFlagged(); err != nil {
		return nil, nil, err
	}
	for _, given := range c.Given {
		server, err := c.readGiven(given)
		if err != nil {
			return nil, nil, err
		}
		servers = append(servers, server)
	}
	c.noteOmissions(servers)
	if err := c.assignNames(servers); err != nil {
		return nil, nil, err
	}
	if err := c.fetch(ctx); err != nil {
		return nil, nil, err
	}
	if c.Live {
		c.noteBehind()
	}
	var failures []error
	for _, target := range c.targets {
		if target.Err != nil {
			failures = append(failures, target.Err)
		} else {
			servers = append(servers, c.asHostShows(target))
		}
	}
	if len(failures) == 0 || c.Client == "" {
		return servers, nil, errors.Join(failures...)
	}
	missing = fmt.Errorf(
		"%d of %d measured; these servers failed:\n%w",
		len(servers),
		len(servers)+len(failures),
		errors.Join(failures...),
	)
	if !c.Partial || len(servers) == 0 {
		return nil, nil, missing
	}
	return servers, missing, nil
}

// readGoverned reads the files under the config that is theirs. One inside a directory shows only once the files are
// known.
func (c *chooser) readGoverned() ([]*catalog.Server, error) {
	named := c.namedPaths()
	if _, err := c.adopt(named); err != nil {
		return nil, err
	}
	if slices.Contains(named, "-") && len(named) > 1 {
		// It may be read twice.
		text, err := document.ReadTextFrom("<stdin>", c.Stdin)
		if err != nil {
			return nil, err
		}
		c.reader.Stdin = strings.NewReader(text)
		c.Stdin = strings.NewReader(text)
	}
	servers, err := c.readFiles()
	if err != nil || !slices.ContainsFunc(named, isDirectory) {
		return servers, err
	}
	if changed, err := c.adopt(filesOf(servers)); err != nil || !changed {
		return servers, err
	}
	return c.readFiles()
}

func (c *chooser) readFiles() ([]*catalog.Server, error) {
	// Naming a directory's configured manifests keeps the walk from passing one over for its name, place or content.
	unnamed := slices.DeleteFunc(
		c.owners.ManifestsIn(c.paths),
		func(manifest string) bool { return slices.Contains(c.paths, manifest) },
	)
	paths := slices.Concat(c.paths, unnamed)
	servers, err := c.reader.Read(paths...)
	if err == nil {
		return servers, nil
	}
	var explained []error
	for _, path := range paths {
		explained = append(explained, c.explain(path))
	}
	return nil, cmp.Or(errors.Join(explained...), err)
}

func refusePages(servers []*catalog.Server) error {
	var faults []error
	for _, server := range servers {
		if server.NextCursor != nil {
			faults = append(faults, server.File.Errorf(server.NextCursor,
				"this is only one page of the tools of %s; toolcrib pull saves them all", server.Name))
		}
	}
	return errors.Join(faults...)
}

func (c *chooser) readGiven(given Manifest) (*catalog.Server, error) {
	name := cmp.Or(catalog.CleanName(given.Server), "tools")
	if given.Path != "" {
		return c.readAs(name, c.Path(given.Path))
	}
	file, err := document.ParseText("<"+name+">", given.Text)
	if err != nil {
		return nil, err
	}
	var server *catalog.Server
	if openapi.Describes(file) {
		server, err = openapi.Read(
			file,
			openapi.Options{Operations: c.Config.Servers[cmp.Or(c.reader.Name, name)].Operations},
		)
	} else {
		server, err = manifest.FromFile(file)
	}
	if err == nil {
		server.Name, server.Live = name, true
	}
	return server, err
}

// readAs reads the one server at a path under the name that a program gives it.
func (c *chooser) readAs(name, path string) (*catalog.Server, error) {
	owner := c.owners.Of(path)
	if owner != "" && owner != name {
		return nil, fmt.Errorf("%s is the manifest of %s in the config; as %s it would escape that server's rules",
			path, owner, name)
	}
	reader := c.Config.Reader()
	reader.Name = name
	servers, err := reader.Read(path)
	if err != nil {
		return nil, err
	}
	if len(servers) != 1 {
		return nil, fmt.Errorf("%s holds %s, and %s can name only one", path, term.Count(len(servers), "server"), name)
	}
	servers[0].Name = name
	return servers[0], nil
}

func (c *chooser) noteOmissions(servers []*catalog.Server) {
	isOurs := func(path string) bool {
		isConfig := c.Config.File != nil && isSameFile(path, c.Config.File.Name)
		return isConfig || c.isInNotesDir(path) || isSameFile(path, c.baselinePath(LintOptions{}))
	}
	skipped := slices.DeleteFunc(c.reader.Skipped, isOurs)
	if len(skipped) > 0 {
		c.Notef("Passed over %s with no tools: %s.", term.Count(len(skipped), "file"), term.List(skipped, 10))
	}
	builtIns := 0
	for _, server := range servers {
		builtIns += server.BuiltIns
	}
	if builtIns > 0 {
		c.Notef("Skipped %s that a model provider defines.", term.Count(builtIns, "built-in tool"))
	}
}

// asHostShows leaves out the tools that the host's settings switch off.
func (c *chooser) asHostShows(target *pull.Target) *catalog.Server {
	server := target.Server
	listed := len(target.Server.Tools)
	server.AlwaysLoad = target.AlwaysLoad
	if target.Shows != nil {
		server.Tools = slices.DeleteFunc(
			server.Tools,
			func(tool *catalog.Tool) bool { return !target.Shows(tool.Name) },
		)
	}
	hidden := listed - len(server.Tools)
	if hidden > 0 {
		c.Notef("Left out %s of %s that %s has switched off.", term.Count(hidden, "tool"), server.Name, c.Client)
	}
	return server
}

func (p *Project) warnOfRepeatedKeys(c *catalog.Catalog) {
	count := 0
	warn := func(file *document.File, members []*document.Node) {
		for _, member := range members {
			count++
			if count <= mostRepeatsShown {
				p.Warnf("%v; the last value counts", file.RepeatedKeyError(member))
			}
		}
	}
	for _, server := range c.Servers {
		warn(server.File, server.RepeatedKeys)
	}
	for _, tool := range c.Tools {
		warn(tool.File, tool.RepeatedKeys)
	}
	if count > mostRepeatsShown {
		p.Notef("And %s more, which lint lists.", term.Number(count-mostRepeatsShown))
	}
}
