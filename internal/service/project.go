package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/embed"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

const tokenRows = 10

// sources are a program's tools. The directory comes with each request, as the program may have changed its own.
type sources struct {
	Dir     string   `json:"dir"`
	Config  string   `json:"config"`
	Paths   []string `json:"paths"`
	Servers []struct {
		Name string `json:"name"`
		Text string `json:"text"`
		Path string `json:"path"`
	} `json:"servers"`
}

func (s *service) projectOf(from sources) (*project.Project, error) {
	return project.Open(project.Options{Dir: from.Dir, ConfigPath: from.Config, Version: s.version, Reporter: s})
}

func (s *service) catalogOf(
	ctx context.Context,
	from sources,
	forLint bool,
) (*project.Project, *catalog.Catalog, error) {
	if len(from.Paths)+len(from.Servers) == 0 {
		return nil, nil, errors.New("no tools were given")
	}
	p, err := s.projectOf(from)
	if err != nil {
		return nil, nil, err
	}
	chosen := project.Sources{Named: from.Paths, ForLint: forLint}
	for _, server := range from.Servers {
		chosen.Given = append(chosen.Given, project.Manifest{Server: server.Name, Text: server.Text, Path: server.Path})
	}
	loaded, err := p.Load(ctx, chosen)
	if err != nil {
		return nil, nil, err
	}
	return loaded.Project, loaded.Catalog, nil
}

// A rendering is a report in both of the command's formats.
type rendering struct {
	Data jsontext.Value `json:"data"`
	Text string         `json:"text"`
}

type lintParams struct {
	sources
	Targets []string      `json:"targets"`
	FailOn  lint.Severity `json:"failOn"`
}

func (s *service) lint(ctx context.Context, params lintParams) (rendering, error) {
	options := report.Options{FailOn: cmp.Or(params.FailOn, lint.Error), Version: s.version}
	if options.FailOn != lint.Error && options.FailOn != lint.Warning && options.FailOn != lint.Note {
		return rendering{}, suggest.Unknown("severity", string(options.FailOn), []string{"error", "warning", "note"})
	}
	p, c, err := s.catalogOf(ctx, params.sources, true)
	if err != nil {
		return rendering{}, err
	}
	options.FailOn = p.FailOn(params.FailOn)
	result, err := p.Lint(c, project.LintOptions{Targets: params.Targets})
	if err != nil {
		return rendering{}, err
	}
	var data bytes.Buffer
	var text strings.Builder
	err = errors.Join(report.Lint(&data, "json", result, options), report.Lint(&text, "text", result, options))
	return rendering{data.Bytes(), text.String()}, err
}

type tokensParams struct {
	sources
	Model    tokencount.Model `json:"model"`
	Caller   *index.Caller    `json:"caller"`
	MaxTool  int              `json:"maxTool"`
	MaxTotal int              `json:"maxTotal"`
}

func (s *service) audit(ctx context.Context, params tokensParams) (_ *tokencount.Audit, err error) {
	options := project.TokenOptions{
		Limits: tokencount.Budgets{Tool: params.MaxTool, Total: params.MaxTotal},
		Caller: params.Caller,
	}
	if params.Model != "" {
		if options.Model, err = tokencount.ParseModel(string(params.Model)); err != nil {
			return nil, err
		}
	}
	if len(params.Paths) == 1 && len(params.Servers) == 0 {
		p, err := s.projectOf(params.sources)
		if err != nil {
			return nil, err
		}
		if project.IsBundle(p.Path(params.Paths[0])) {
			return p.BundleTokens(params.Paths[0], options)
		}
	}
	p, c, err := s.catalogOf(ctx, params.sources, false)
	if err != nil {
		return nil, err
	}
	return p.Tokens(c, options)
}

func (s *service) tokens(ctx context.Context, params tokensParams) (rendering, error) {
	audit, err := s.audit(ctx, params)
	if err != nil {
		return rendering{}, err
	}
	var data bytes.Buffer
	var text strings.Builder
	shown := report.TokenOptions{Top: tokenRows}
	err = errors.Join(report.Tokens(&data, "json", audit, shown), report.Tokens(&text, "text", audit, shown))
	return rendering{data.Bytes(), text.String()}, err
}

type buildParams struct {
	sources
	Output         string `json:"output"`
	CatalogVersion string `json:"catalogVersion"`
	Slim           bool   `json:"slim"`
	Embed          string `json:"embed"`
}

func (s *service) build(ctx context.Context, params buildParams) (project.BuildSummary, error) {
	p, c, err := s.catalogOf(ctx, params.sources, false)
	if err == nil {
		err = project.Spare("the output", p.Path(params.Output), p.Inputs(c))
	}
	if err != nil {
		return project.BuildSummary{}, err
	}
	options := bundle.Options{CatalogVersion: params.CatalogVersion, Slim: params.Slim}
	if model := params.Embed; model != "" {
		if info, err := os.Stat(p.Path(model)); err == nil && info.IsDir() {
			model = p.Path(model)
		}
		if options.Embedder, err = embed.Open(ctx, model, nil); err != nil {
			return project.BuildSummary{}, err
		}
	}
	built, err := p.Build(c, params.Output, options)
	if err != nil {
		return project.BuildSummary{}, err
	}
	_, err = built.Write(ctx)
	return built.BuildSummary, err
}
