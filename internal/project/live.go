package project

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

// addLive adds a configured server, to be built and listed, unless it is there already.
func (c *chooser) addLive(name string) {
	isSame := func(target *pull.Target) bool { return target.Configured && target.Name == name }
	if slices.ContainsFunc(c.targets, isSame) {
		return
	}
	target := &pull.Target{Name: name, Configured: true}
	target.Spec, target.Err = c.Config.Spec(name, c.LookupEnv)
	if target.Err == nil {
		target.Build, target.Err = c.Config.BuildSpec(name, c.LookupEnv)
	}
	c.targets = append(c.targets, target)
}

// takeLive lists, under Sources.Live, the live servers that sources name directly or by their manifests. It returns
// the other sources.
func (c *chooser) takeLive(sources []string) (others []string) {
	for _, source := range sources {
		name := source
		if _, configured := c.Config.Servers[source]; !configured {
			name = c.owners.Of(c.Path(source))
		}
		if c.Live && c.isLive(name) {
			c.addLive(name)
		} else {
			others = append(others, source)
		}
	}
	return others
}

// swapForLive lists, under Sources.Live, the live servers whose manifests were found in a directory. It returns the
// other servers.
func (c *chooser) swapForLive(servers []*catalog.Server) []*catalog.Server {
	if !c.Live {
		return servers
	}
	return slices.DeleteFunc(servers, func(server *catalog.Server) bool {
		name := c.owners.Of(server.File.Name)
		if c.isLive(name) {
			c.addLive(name)
		}
		return c.isLive(name)
	})
}

// noteBehind points out the snapshots that differ from what their servers have just listed.
func (c *chooser) noteBehind() {
	for _, target := range c.targets {
		if !target.Configured || target.Err != nil {
			continue
		}
		path := c.Config.Manifest(target.Name)
		switch {
		case !realpath.Exists(path):
			c.Notef("%s has no snapshot yet. To save one, run: toolcrib pull", target.Name)
		case pull.Update(target, path, pull.Check, nil).Status != pull.Unchanged:
			c.Notef("%s is behind the server. Before you commit, run: toolcrib pull", path)
		}
	}
}
