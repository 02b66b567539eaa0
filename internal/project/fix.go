package project

import (
	"context"
	"errors"
	"fmt"

	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project/fix"
	"github.com/toolcrib/toolcrib/internal/project/origins"
	"github.com/toolcrib/toolcrib/internal/project/stale"
)

// PlanFixes works out the safe fixes of a catalog's findings, and the others too if unsafe is set.
func (p *Project) PlanFixes(c *catalog.Catalog, options LintOptions, unsafe bool) (*fix.Plan, error) {
	sources := p.finderFor(c, options)
	snapshots := p.staleIn(c, sources)
	plan, err := fix.Run(c, fix.Options{
		Sources: sources.Options,
		Unsafe:  unsafe,
		Lint: func(c *catalog.Catalog, edited *origins.Finder) (*lint.Result, error) {
			options.readSources(c, edited)
			return p.lintBeyond(nil, c, options)
		},
		Reread: p.reread,
	})
	if err != nil {
		return nil, err
	}
	plan.Left.Findings = append(stale.Findings(snapshots), plan.Left.Findings...)
	return plan, nil
}

// CheckFixes leaves edits on just those fixes of a result that PlanFixes can make.
func (p *Project) CheckFixes(c *catalog.Catalog, options LintOptions, result *lint.Result) {
	fix.Check(c, result.Findings, fix.Options{Sources: p.finderFor(c, options).Options, Reread: p.reread})
}

func (p *Project) reread(server *catalog.Server, edited map[string]string) ([]*catalog.Server, error) {
	reader := p.newChooser(Sources{}).reader
	reader.Edited = edited
	return reader.Read(filesOf([]*catalog.Server{server})...)
}

// WriteFixes saves the fixed files in their own encodings. It writes none if one has changed since it was read.
func (p *Project) WriteFixes(ctx context.Context, plan *fix.Plan) error {
	contents := make([][]byte, len(plan.Files))
	for i, file := range plan.Files {
		content, err := document.Encoded(file.Path, file.Before, file.After)
		if err != nil {
			return fmt.Errorf("nothing was fixed: %w", err)
		}
		contents[i] = content
	}
	return p.Interruptibly(ctx, func(context.Context) (failures error) {
		for i, file := range plan.Files {
			failures = errors.Join(failures, atomicfile.Write(file.Path, contents[i]))
		}
		return failures
	})
}
