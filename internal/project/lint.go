package project

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/project/origins"
	"github.com/toolcrib/toolcrib/internal/project/stale"
)

// LintOptions overrides the config.
type LintOptions struct {
	// Targets is nil to keep the config's.
	Targets  []string
	Baseline string
	// Sources holds patterns of the source files that define the tools.
	Sources []string

	offerFixes func([]*lint.Fix)
}

// Lint checks a catalog, points the findings at the source code where that is known, and works out the edits of their fixes.
// If a rule fails, the result holds the findings of the others.
func (p *Project) Lint(c *catalog.Catalog, options LintOptions) (*lint.Result, error) {
	sources := p.finderFor(c, options)
	noteUnlisted(c, sources)
	options.offerFixes = sources.Offer
	result, err := p.lintBeyond(nil, c, options)
	if result == nil {
		return nil, err
	}
	p.warnOfOldBaseline(options)
	sources.Place(result.Findings)
	result.Findings = append(stale.Findings(p.staleIn(c, sources)), result.Findings...)
	return result, err
}

// noteUnlisted records the tools that each server's source declares, and that no server of the catalog lists.
func noteUnlisted(c *catalog.Catalog, sources *origins.Finder) {
	listed := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, tool := range c.Tools {
			names[tool.Name] = true
		}
		return names
	})
	for _, server := range c.Servers {
		if origin := sources.OriginOf(server); origin.Code != nil {
			unlisted := origin.Code.Unlisted(server, origin.Sources, origin.Trust)
			server.Unlisted = slices.DeleteFunc(unlisted, func(name string) bool { return listed()[name] })
		}
	}
}

// lintBeyond accepts the known findings as it does the baseline's.
func (p *Project) lintBeyond(known []*lint.Finding, c *catalog.Catalog, overrides LintOptions) (result *lint.Result, err error) {
	options := overrides.over(p.Config, c)
	if baseline := p.baselinePath(overrides); baseline != "" {
		if options.Accepted, err = lint.ReadBaseline(baseline); err != nil {
			return nil, err
		}
	}
	if len(known) > 0 {
		options.Accepted = options.Accepted.With(known)
	}
	result, err = p.runLint(c, options)
	if result != nil {
		options.Accepted.ExplainGrowth(result.Findings)
	}
	return result, err
}

// warnOfOldBaseline points out a baseline that was written before limits were accepted by amount.
func (p *Project) warnOfOldBaseline(options LintOptions) {
	path := p.baselinePath(options)
	if path == "" {
		return
	}
	if baseline, err := lint.ReadBaseline(path); err == nil && baseline.LacksAmounts("over-budget", "too-many-tools") {
		p.Warnf("%s accepts an exceeded limit at any size; to accept only today's, run: toolcrib lint --write-baseline", path)
	}
}

func (o LintOptions) over(settings *config.Config, c *catalog.Catalog) lint.Options {
	options := settings.LintOptions(c)
	options.OfferFixes = o.offerFixes
	if o.Targets != nil {
		options.Targets = o.Targets
	}
	return options
}

func (p *Project) baselinePath(options LintOptions) string {
	if options.Baseline != "" || p.Config.Baseline == "" {
		return p.Path(options.Baseline)
	}
	return p.Config.Resolve(p.Config.Baseline)
}

func (p *Project) runLint(c *catalog.Catalog, options lint.Options) (*lint.Result, error) {
	if err := p.AttachNotes(c); err != nil {
		return nil, err
	}
	p.Step("checking " + term.Count(len(c.Tools), "tool"))
	return lint.Run(c, rules.All(), options)
}

// WriteBaseline accepts today's findings. It keeps the baseline's entries for servers that were not checked.
func (p *Project) WriteBaseline(ctx context.Context, c *catalog.Catalog, options LintOptions) (path string, accepted int, err error) {
	if path = p.baselinePath(options); path == "" {
		return "", 0, errors.New(`--write-baseline needs a file: pass --baseline FILE, or put "baseline: FILE" in toolcrib.yaml`)
	}
	noteUnlisted(c, p.finderFor(c, options))
	result, err := p.runLint(c, options.over(p.Config, c))
	if err != nil {
		return "", 0, err
	}
	baseline := lint.NewBaseline(result.Findings)
	if old, err := lint.ReadBaseline(path); err == nil {
		baseline.KeepOthers(old, c)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return "", 0, err
	}
	data, err := baseline.JSON()
	if err != nil {
		return "", 0, err
	}
	return path, len(result.Findings), p.writeFile(ctx, path, data)
}
