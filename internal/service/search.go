package service

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/runtime"
)

type searchParams struct {
	on
	Query  string       `json:"query"`
	Also   []string     `json:"also"`
	Limit  int          `json:"limit"`
	Domain string       `json:"domain"`
	Effect index.Effect `json:"effect"`
}

type found struct {
	Fit           index.Fit `json:"fit"`
	Unmatched     []string  `json:"unmatched"`
	Unmet         []string  `json:"unmet"`
	Results       []match   `json:"results"`
	UnknownDomain string    `json:"unknownDomain,omitempty"`
}

// A match is the fields of the packages' Match, in order: a list takes them far less time to read than an object.
// It has none of its card's scopes and tenants, since programs show it to models.
type match [11]any

func search(_ context.Context, c *session, p searchParams) (found, error) {
	matches, err := c.Search(
		p.Query,
		index.SearchOptions{Also: p.Also, Limit: p.Limit, Domain: p.Domain, Effect: p.Effect},
	)
	answer := found{
		Fit:           matches.Fit,
		Unmatched:     matches.Unmatched,
		Unmet:         matches.Unmet,
		UnknownDomain: matches.UnknownDomain,
	}
	for _, m := range matches.Matches {
		answer.Results = append(answer.Results, match{
			m.ID, m.Alias(), m.Score, m.Summary, m.Parameters, m.Domain,
			string(m.Effect), string(m.Approval), m.Tokens, m.Parallel, m.Definition != nil,
		})
	}
	return answer, err
}

type loadParams struct {
	on
	Tool string `json:"tool"`
}

// A loadedTool also has the tool's _meta, for a program that makes the call itself.
type loadedTool struct {
	runtime.Tool
	Meta jsontext.Value `json:"meta,omitzero"`
}

func load(ctx context.Context, c *session, p loadParams) (loadedTool, error) {
	definition, err := c.Load(ctx, p.Tool)
	if err != nil {
		return loadedTool{}, err
	}
	var whole struct {
		Meta jsontext.Value `json:"_meta"`
	}
	err = json.Unmarshal(definition.JSON, &whole)
	tool := runtime.Tool{Tool: definition.Tool(), ID: definition.ID, Parallel: definition.Parallel}
	return loadedTool{tool, whole.Meta}, err
}
