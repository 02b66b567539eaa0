package project

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/bundle/eval"
	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/project/stale"
)

// Review is everything that a pull request does to a catalog.
type Review struct {
	Base string
	// All holds every finding, and New those that the base did not have.
	All, New *lint.Result
	FailOn   lint.Severity
	// Diff is nil without a base, and Search also without queries.
	Diff   *diff.Result
	Search *SearchChange
	// Suppressions holds the comments and the entries under ignore that the base did not have.
	Suppressions []lint.Suppression
	// Stale holds the snapshots that say nothing sure about the pull request, since their sources have moved on.
	Stale []stale.Snapshot
}

// SearchChange is how the configured queries do, before and after.
type SearchChange struct {
	File    string `json:"file"`
	Queries int    `json:"queries"`
	// Skipped says why the queries could not be run. Comparison is then nil.
	Skipped string       `json:"skipped,omitempty"`
	K       int          `json:"k"`
	After   eval.Metrics `json:"after"`
	*eval.Comparison
}

// Lost returns the queries that do worse. s may be nil.
func (s *SearchChange) Lost() []eval.Regression {
	if s == nil || s.Comparison == nil {
		return nil
	}
	return s.Regressions
}

// Fails reports whether a stale snapshot, a new finding, a change, the growth in tokens or a search regression fails
// the check.
func (r *Review) Fails() bool {
	return len(r.Stale) > 0 || r.New.Fails(r.FailOn) || r.Diff != nil && r.Diff.Fails() || len(r.Search.Lost()) > 0
}

// ReviewOptions overrides the config.
type ReviewOptions struct {
	Lint LintOptions
	Diff DiffOptions
	// FailOn is the severity from which a new finding fails the review. If it is empty, the config says.
	FailOn lint.Severity
}

// Review checks a catalog against its base. Without one, every finding is new.
func (p *Project) Review(old *Base, now *catalog.Catalog, options ReviewOptions) (review *Review, err error) {
	review = &Review{FailOn: p.FailOn(options.FailOn), Suppressions: []lint.Suppression{}}
	sources := p.finderFor(now, options.Lint)
	options.Lint.readSources(now, sources)
	review.All, err = p.lintBeyond(nil, now, options.Lint)
	if err != nil {
		return nil, err
	}
	review.New = review.All
	review.Stale = p.staleIn(now, sources)
	if old != nil {
		review.Base = old.Ref
		review.Suppressions, err = p.addedSuppressions(old, options.Lint.suppressions)
		if err != nil {
			return nil, err
		}
		review.Diff, err = p.diffWithBase(old, now, sources, options.Diff)
		if err != nil {
			return nil, err
		}
	}
	if old != nil && len(old.Tools) > 0 {
		review.New, err = p.newFindings(old, now, options.Lint)
		if err != nil {
			return nil, err
		}
		p.Step("searching")
		review.Search, err = searchChange(old, now, p.Config)
		if err != nil {
			return nil, err
		}
		sources.Place(review.New.Findings)
	}
	sources.Place(review.All.Findings)
	return review, nil
}

// newFindings lints again with the base's findings accepted, so that a folded finding keeps only its new parts.
func (p *Project) newFindings(old *Base, now *catalog.Catalog, options LintOptions) (*lint.Result, error) {
	if err := p.lendNotes(old, now); err != nil {
		return nil, err
	}
	// The base's source code is not read, so what a server leaves unlisted is taken to be as it is today.
	for _, server := range old.Servers {
		i := slices.IndexFunc(now.Servers, func(s *catalog.Server) bool { return s.Name == server.Name })
		if i >= 0 {
			server.Unlisted = now.Servers[i].Unlisted
		}
	}
	// Today's comments say nothing of the base.
	then := options.over(old.settings, old.Catalog)
	then.Suppressions = nil
	known, err := p.runLint(old.Catalog, then)
	if err != nil {
		return nil, old.explain(err)
	}
	return p.lintBeyond(known.Findings, now, options)
}

// searchChange runs today's queries on both catalogs. It returns nil if the config names none.
func searchChange(old *Base, now *catalog.Catalog, settings *config.Config) (*SearchChange, error) {
	if settings.Queries == "" {
		return nil, nil
	}
	queries, err := eval.ReadQueries(settings.Resolve(settings.Queries))
	if err != nil {
		return nil, err
	}
	change := &SearchChange{File: settings.Resolve(settings.Queries), Queries: len(queries.List)}
	after, err := searchable(now)
	if err != nil {
		change.Skipped = fmt.Sprintf("no bundle can be built: %v", err)
		return change, nil
	}
	before, err := searchable(old.Catalog)
	if err != nil {
		change.Skipped = fmt.Sprintf("no bundle of the base can be built: %v", old.explain(err))
		return change, nil
	}
	result, err := eval.Run(after, queries.List, eval.Options{})
	if err != nil {
		return nil, err
	}
	change.K, change.After = result.K, result.Metrics
	change.Comparison, err = eval.Compare(before, queries.List, result, eval.Options{})
	return change, err
}

// searchable builds a bundle in memory. A pattern that matches nothing is lint's to report, and is no bar to searching.
func searchable(c *catalog.Catalog) (*index.Bundle, error) {
	lenient := *c
	lenient.Unmatched, lenient.Ungoverned = nil, nil
	contents, err := bundle.Build(&lenient, bundle.Options{})
	if err != nil {
		return nil, err
	}
	packed, err := bundle.Pack(contents)
	if err != nil {
		return nil, err
	}
	return index.OpenBytes(packed)
}
