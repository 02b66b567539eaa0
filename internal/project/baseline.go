package project

import (
	"context"
	"errors"
	"io/fs"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// DefaultBaseline is the baseline's name unless one is given. It is beside the config, or in the working directory.
const DefaultBaseline = "toolcrib-baseline.json"

// baselinePath returns where the baseline is written.
func (p *Project) baselinePath(options LintOptions) string {
	switch {
	case options.Baseline != "":
		return p.Path(options.Baseline)
	case p.Config.Baseline != "":
		return p.Config.Resolve(p.Config.Baseline)
	case p.Config.File != nil:
		return p.Config.Resolve(DefaultBaseline)
	}
	return p.Path(DefaultBaseline)
}

// readBaseline returns nil if there is none. A baseline that the user has named must exist.
func (p *Project) readBaseline(options LintOptions) (*lint.Baseline, error) {
	path := p.baselinePath(options)
	isNamed := options.Baseline != "" || p.Config.Baseline != ""
	if options.NoBaseline || !isNamed && !realpath.Exists(path) {
		return nil, nil
	}
	return lint.ReadBaseline(path)
}

// warnOfOldBaseline points out a baseline that was written before limits were accepted by amount.
func (p *Project) warnOfOldBaseline(options LintOptions) {
	baseline, _ := p.readBaseline(options)
	if baseline != nil && baseline.LacksAmounts("over-budget", "too-many-tools") {
		p.Warnf("%s accepts an exceeded limit at any size; to accept only today's, run: toolcrib lint --write-baseline",
			p.baselinePath(options))
	}
}

// WriteBaseline accepts today's findings. It keeps the baseline's entries for servers and rules that were left out.
func (p *Project) WriteBaseline(
	ctx context.Context, c *catalog.Catalog, options LintOptions,
) (path string, accepted int, err error) {
	path = p.baselinePath(options)
	options.readSources(c, p.finderFor(c, options))
	result, err := p.runLint(c, options.over(p.Config, c))
	if err != nil {
		return "", 0, err
	}
	baseline := lint.NewBaseline(result.Findings)
	if old, err := lint.ReadBaseline(path); err == nil {
		baseline.KeepOthers(old, c, options.Choice)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return "", 0, err
	}
	data, err := baseline.JSON()
	if err != nil {
		return "", 0, err
	}
	return path, len(result.Findings), p.writeFile(ctx, path, data)
}
