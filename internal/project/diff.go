package project

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/project/origins"
	"github.com/toolcrib/toolcrib/internal/project/stale"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// DiffOptions overrides the config.
type DiffOptions struct {
	FailOn         diff.Level
	MaxTokenGrowth diff.Growth
	Model          tokencount.Model
}

// Comparison is what changed between two catalogs.
type Comparison struct {
	*diff.Result
	// Stale holds the new side's snapshots that may no longer be what their servers list.
	Stale []stale.Snapshot
	// Inputs lists the files that were read.
	Inputs []string
}

// Fails reports whether a change, the growth in tokens or a stale snapshot fails the run.
func (c *Comparison) Fails() bool { return len(c.Stale) > 0 || c.Result.Fails() }

// Diff compares two files, directories, bundles or URLs. Of sources it takes the name, the headers and the timeout,
// and a command, which stands in for newPath.
func (p *Project) Diff(
	ctx context.Context, oldPath, newPath string, sources Sources, options DiffOptions,
) (*Comparison, error) {
	old, now, err := p.readOperands(ctx, oldPath, newPath, sources)
	if err != nil {
		return nil, err
	}
	p.Step("comparing")
	before, oldErr := old.side(now)
	after, newErr := now.side(old)
	noConfig := now.settings.File == nil && old.settings.File == nil
	switch {
	case oldErr != nil || newErr != nil:
		return nil, errors.Join(oldErr, newErr)
	case len(before.Tools)+len(after.Tools) == 0 || len(now.servers) == 0:
		return nil, errors.New("no tools found in NEW")
	case before.IsBundle() != after.IsBundle() && noConfig && (before.IsGoverned() || after.IsGoverned()):
		p.Warnf("there is no toolcrib.yaml here, so only the bundle has the scopes and routes of one; name it with " +
			"--config")
	}
	inputs := slices.Concat(inputsOf(before.Catalog, old.settings), inputsOf(after.Catalog, now.settings))
	return &Comparison{
		Result: p.compare(before, after, now.settings, options),
		Stale:  p.under(now.settings).Stale(after.Catalog),
		Inputs: append(inputs, old.path, now.path),
	}, nil
}

// DiffWithBase compares a catalog with its base, and points the changes at the source code where that is known.
func (p *Project) DiffWithBase(old *Base, now *catalog.Catalog, options DiffOptions) (*Comparison, error) {
	sources := origins.New(p.originOptions())
	result, err := p.diffWithBase(old, now, sources, options)
	if err != nil {
		return nil, err
	}
	return &Comparison{Result: result, Stale: p.staleIn(now, sources), Inputs: p.Inputs(now)}, nil
}

func (p *Project) diffWithBase(
	old *Base, now *catalog.Catalog, sources *origins.Finder, options DiffOptions,
) (*diff.Result, error) {
	before, oldErr := diff.FromCatalog(old.Catalog)
	after, newErr := diff.FromCatalog(now)
	if err := errors.Join(old.explain(oldErr), newErr); err != nil {
		return nil, err
	}
	result := p.compare(before, after, p.Config, options)
	byID := map[string]*catalog.Tool{}
	for _, tool := range now.Tools {
		byID[tool.ID] = tool
	}
	for _, change := range result.Changes {
		source := sources.SourceOf(byID[change.CurrentID()])
		if source != nil {
			at, _ := source.Place(nil, false)
			change.At = at.Position
		}
	}
	return result, nil
}

// compare judges by today's config, whatever the old side's said.
func (p *Project) compare(old, now *diff.Side, settings *config.Config, options DiffOptions) *diff.Result {
	rules := settings.Diff
	rules.FailOn = cmp.Or(options.FailOn, rules.FailOn)
	rules.MaxTokenGrowth = cmp.Or(options.MaxTokenGrowth, rules.MaxTokenGrowth)
	p.Step("comparing " + term.Count(len(now.Tools), "tool"))
	result := diff.Compare(old, now, rules, cmp.Or(options.Model, settings.Budgets.Model))
	for _, unused := range result.Unused {
		p.Notef("%s: no %s change to %s is left to accept; once it is in the base, delete this entry.",
			unused.At, unused.Change, unused.Tool)
	}
	return result
}
