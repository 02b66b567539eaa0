package project

import (
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/origins"
	"github.com/toolcrib/toolcrib/internal/project/stale"
)

func (p *Project) originOptions() origins.Options {
	return origins.Options{Dir: p.Dir, ConfigDir: p.configDir(), Config: p.Config, Named: p.named, Reporter: p.Reporter}
}

// finderFor returns a finder of source code that goes by the options' sources, if they list any.
func (p *Project) finderFor(c *catalog.Catalog, options LintOptions) *origins.Finder {
	where := p.originOptions()
	where.SeveralServers = len(c.Servers) > 1
	for _, pattern := range options.Sources {
		where.Patterns = append(where.Patterns, p.Path(pattern))
	}
	return origins.New(where)
}

// Stale returns the snapshots whose tools may have changed in the source code. No gate passes on one.
func (p *Project) Stale(c *catalog.Catalog) []stale.Snapshot {
	return p.staleIn(c, origins.New(p.originOptions()))
}

func (p *Project) staleIn(c *catalog.Catalog, sources *origins.Finder) []stale.Snapshot {
	if p.Fresh {
		return nil
	}
	return stale.Find(sources, c)
}
