package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/clients"
	"github.com/toolcrib/toolcrib/internal/source/live"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

var errNoSource = errors.New("no source is given, and no toolcrib.yaml lists servers\n" +
	"Give a file, a directory, a URL, -- COMMAND or --client NAME; or write a config with: toolcrib init")

var errNoCommand = errors.New("the command of a server must follow --")

// A chooser turns SOURCE arguments into files to read and servers to list, each with a name of its own.
type chooser struct {
	*Project
	Sources
	owners *manifest.Owners
	reader *manifest.Reader

	paths   []string
	targets []*pull.Target
	// origins holds those of the URLs that were typed.
	origins map[string]bool
	taken   map[string]bool
}

func (p *Project) newChooser(sources Sources) *chooser {
	c := &chooser{Project: p, Sources: sources, origins: map[string]bool{}, taken: map[string]bool{}}
	c.use(p.Config)
	return c
}

// use puts a config in force for this choice alone.
func (c *chooser) use(settings *config.Config) {
	c.Project = c.under(settings)
	c.owners = settings.Owners()
	c.reader = settings.Reader()
	c.reader.Stdin = c.Stdin
	c.reader.Root = cmp.Or(c.reader.Root, c.Dir)
	c.reader.Name = catalog.CleanName(c.Name)
	c.reader.DropTreesOver = c.DropTreesOver
}

// namedPaths returns the sources that are neither configured servers nor URLs.
func (c *chooser) namedPaths() (paths []string) {
	for _, source := range c.Named {
		_, configured := c.Config.Servers[source]
		if !configured && !IsURL(source) {
			paths = append(paths, c.Path(source))
		}
	}
	return paths
}

// IsURL tells an address from a path.
func IsURL(source string) bool {
	scheme, _, found := strings.Cut(source, "://")
	return found && !strings.ContainsAny(scheme, `/\.`)
}

func (c *chooser) isLive(name string) bool {
	return c.Config.Servers[name].URL != "" || len(c.Config.Servers[name].Command) > 0
}

func (c *chooser) addURL(address string) error {
	spec, err := live.NewSpec("", live.Endpoint{URL: address, Headers: c.Headers}, "", c.LookupEnv)
	if err != nil {
		return errors.Unwrap(err)
	}
	c.origins[spec.Origin()] = true
	return c.addTyped(spec)
}

// addFlagged adds the command after -- and the servers of --client, once the other sources are in.
func (c *chooser) addFlagged() error {
	if len(c.Headers) > 0 && len(c.origins) != 1 {
		return errors.New(
			"--header needs the URL of one host among the sources; give any other server its headers in the config",
		)
	}
	if command := c.Command; command != nil {
		if len(command) == 0 || command[0] == "" {
			return errNoCommand
		}
		if err := c.addTyped(live.FromCommand(command)); err != nil {
			return err
		}
		c.targets[len(c.targets)-1].Command = command
	}
	if c.Client == "" {
		return nil
	}
	installed, err := clients.Installed(c.Client, c.Dir, c.TrustProject)
	if err != nil {
		return err
	}
	return c.addListed(installed)
}

func (c *chooser) addTyped(spec *live.Spec) error {
	key, err := c.keyOf(spec, c.Name)
	if err != nil {
		return err
	}
	target := &pull.Target{Name: key, Configured: key != "", Spec: spec}
	if c.Live {
		target.Build, target.Err = c.Config.BuildSpec(key, c.LookupEnv)
	}
	c.targets = append(c.targets, target)
	return nil
}

// addListed adds the servers in a host's config that are switched on.
func (c *chooser) addListed(servers []*clients.Server) error {
	var off, unapproved []string
	for _, server := range servers {
		if server.Disabled {
			off = append(off, server.Name)
			continue
		}
		if server.Unapproved {
			unapproved = append(unapproved, fmt.Sprintf("%s of %s", server.Name, filepath.Base(server.File)))
			continue
		}
		unset := server.Unset()
		if len(unset) > 0 {
			c.Warnf(
				"%s uses %s, which is not set; it is left as written, as %s leaves it",
				server.Name,
				term.List(unset, 5),
				c.Client,
			)
		}
		target := &pull.Target{
			Name:       cmp.Or(catalog.CleanName(server.Name), "server"),
			Shows:      server.Shows,
			AlwaysLoad: server.AlwaysLoad,
		}
		target.Spec, target.Err = server.Spec(target.Name)
		if target.Err == nil {
			var key string
			key, target.Err = c.keyOf(target.Spec, target.Name)
			target.Name, target.Configured = cmp.Or(key, target.Name), key != ""
		}
		c.targets = append(c.targets, target)
	}
	withheld := fmt.Sprintf(
		"in this project, %s would ask before starting %s. If you trust the project, pass --trust-project",
		c.Client,
		term.List(unapproved, 10),
	)
	switch {
	case len(off) == len(servers):
		return fmt.Errorf("every server in %s is switched off", servers[0].File)
	case len(off)+len(unapproved) == len(servers):
		return errors.New("nothing was started: " + withheld)
	case len(unapproved) > 0:
		c.Notef("Left out: %s.", withheld)
	}
	if len(off) > 0 {
		c.Notef("Left out, as switched off: %s.", term.List(off, 10))
	}
	return nil
}

// keyOf returns the key of the configured server with the same command or URL, or "". Of several it takes preferred.
func (c *chooser) keyOf(spec *live.Spec, preferred string) (string, error) {
	var keys []string
	for _, key := range c.Config.ServerNames() {
		// Without its env and headers, so that a token that is not set here does not hide the match.
		bare := live.Endpoint{Command: c.Config.Servers[key].Command, URL: c.Config.Servers[key].URL}
		bare = bare.In(realpath.Of(c.Config.Resolve(".")))
		if configured, err := live.NewSpec(key, bare, "", c.LookupEnv); err == nil && spec.SameServer(configured) {
			keys = append(keys, key)
		}
	}
	switch {
	case slices.Contains(keys, preferred):
		return preferred, nil
	case len(keys) > 1:
		return "", fmt.Errorf(
			"%s is configured as each of %s; choose one with --name",
			spec.Name,
			strings.Join(keys, ", "),
		)
	}
	return strings.Join(keys, ""), nil
}

// assignNames applies --name and makes the names that are known so far distinct. The config's keys are never changed.
func (c *chooser) assignNames(read []*catalog.Server) error {
	var fixed, free []*string
	add := func(name *string, configured bool) {
		if configured {
			fixed = append(fixed, name)
		} else {
			free = append(free, name)
		}
	}
	if len(c.targets) == 0 && len(c.Given) == 0 && c.Name == "" {
		return nil
	}
	for _, server := range read {
		add(&server.Name, !server.Live && server.File.Name != "<stdin>" && c.owners.Of(server.File.Name) != "")
	}
	for _, target := range c.targets {
		add(&target.Name, target.Configured)
	}
	if err := c.applyName(fixed, free); err != nil {
		return err
	}
	for _, name := range fixed {
		if c.taken[*name] {
			return fmt.Errorf("the configured server %s is among the sources twice", *name)
		}
		c.taken[*name] = true
	}
	for _, name := range free {
		if *name != "" {
			*name = manifest.Unique(*name, c.taken)
		}
	}
	return nil
}

func (c *chooser) applyName(fixed, free []*string) error {
	name, count := catalog.CleanName(c.Name), len(fixed)+len(free)
	switch {
	case c.Name == "" || count == 0:
	case name == "":
		return errors.New("--name needs some letters or digits")
	case count > 1:
		return fmt.Errorf("--name is for a single server, and the sources have %d", count)
	case len(free) == 1:
		*free[0] = name
	case *fixed[0] != name:
		c.Warnf("--name is ignored: the config calls this server %s", *fixed[0])
	}
	return nil
}

func (c *chooser) fetch(ctx context.Context) error {
	if len(c.targets) == 0 {
		return nil
	}
	for _, target := range c.targets {
		target.WithResources = target.Configured && c.Config.Servers[target.Name].Resources
	}
	options := pull.Options{
		Timeout:  cmp.Or(c.Timeout, pull.DefaultTimeout),
		Version:  c.Version,
		Progress: c.Step("listing servers"),
	}
	err := c.Interruptibly(ctx, func(ctx context.Context) error { return pull.Fetch(ctx, c.targets, c.taken, options) })
	for _, target := range c.targets {
		for _, failure := range target.OfferFailures {
			c.Warnf("%v", failure)
		}
		if target.QuotedCredential {
			c.Warnf(
				"%s quotes a credential that it was given in its tools, where every model would read it; "+
					"toolcrib has put *** in its place",
				target.Label(),
			)
		}
	}
	return err
}
