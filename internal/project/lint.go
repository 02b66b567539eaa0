package project

import (
	"cmp"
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
	// NoBaseline reports and fixes what the baseline accepts, too.
	NoBaseline bool
	lint.Choice
	// Sources holds patterns of the source files that define the tools.
	Sources []string

	offerFixes   func([]*lint.Fix)
	suppressions []lint.Suppression
}

// Lint checks a catalog, points the findings at the source code where that is known, and works out the edits of their
// fixes. If a rule fails, the result holds the findings of the others.
func (p *Project) Lint(c *catalog.Catalog, options LintOptions) (*lint.Result, error) {
	sources := p.finderFor(c, options)
	options.readSources(c, sources)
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

// readSources gathers what lint needs from the code that defines the tools.
func (o *LintOptions) readSources(c *catalog.Catalog, sources *origins.Finder) {
	noteUnlisted(c, sources)
	o.suppressions = sources.Suppressions(c)
}

// FailOn returns the severity from which a finding fails a gate: the chosen one, if any, or else the config's.
func (p *Project) FailOn(chosen lint.Severity) lint.Severity {
	return cmp.Or(chosen, p.Config.FailOn, lint.Error)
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
		origin := sources.OriginOf(server)
		if origin.Code != nil {
			unlisted := origin.Code.Unlisted(server, origin.Sources, origin.Trust)
			server.Unlisted = slices.DeleteFunc(unlisted, func(name string) bool { return listed()[name] })
		}
	}
}

// lintBeyond accepts the known findings as it does the baseline's.
func (p *Project) lintBeyond(
	known []*lint.Finding, c *catalog.Catalog, overrides LintOptions,
) (result *lint.Result, err error) {
	options := overrides.over(p.Config, c)
	options.Accepted, err = p.readBaseline(overrides)
	if err != nil {
		return nil, err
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

func (o LintOptions) over(settings *config.Config, c *catalog.Catalog) lint.Options {
	options := settings.LintOptions(c)
	options.OfferFixes = o.offerFixes
	options.Choice = o.Choice
	options.Suppressions = o.suppressions
	if o.Targets != nil {
		options.Targets = o.Targets
	}
	return options
}

func (p *Project) runLint(c *catalog.Catalog, options lint.Options) (*lint.Result, error) {
	if err := p.AttachNotes(c); err != nil {
		return nil, err
	}
	p.Step("checking " + term.Count(len(c.Tools), "tool"))
	return lint.Run(c, rules.All(), options)
}
