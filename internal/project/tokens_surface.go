package project

import (
	"errors"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// BundleTokens prices the tools of a bundle as a runtime hands them to a model: slimmed if the bundle is, and without
// the parameters that it hides. With no caller, those are all the tools that a model may be shown.
func (p *Project) BundleTokens(path string, options TokenOptions) (*tokencount.Audit, error) {
	opened, err := OpenBundle(p.Path(path))
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if options.Model == "" && opened.TokenModel() != string(tokencount.O200k) {
		// A model that only a later release knows leaves the choice open.
		options.usual, _ = tokencount.ParseModel(opened.TokenModel())
	}
	return p.offeredTokens(opened, nil, options)
}

// callerTokens builds a bundle in memory, so that the runtime's own rules say what the caller gets.
func (p *Project) callerTokens(c *catalog.Catalog, options TokenOptions) (*tokencount.Audit, error) {
	contents, err := bundle.Build(c, bundle.Options{Progress: p.Step("indexing")})
	if err != nil {
		return nil, err
	}
	archive, err := bundle.Seal(contents)
	if err != nil {
		return nil, err
	}
	data, err := archive.Bytes()
	if err != nil {
		return nil, err
	}
	opened, err := index.OpenBytes(data)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return p.offeredTokens(opened, c.LeftOut, options)
}

func (p *Project) offeredTokens(
	opened *index.Bundle, leftOut []string, options TokenOptions,
) (_ *tokencount.Audit, err error) {
	surface := opened.Unrestricted()
	routes := opened.Routes()
	var unheard []string
	caller := options.Caller
	if caller != nil {
		surface, err = opened.Surface(*caller)
		if err != nil {
			return nil, err
		}
		unheard = opened.Unheard(*caller)
		if caller.Route != "" {
			routes = map[string]index.Route{caller.Route: routes[caller.Route]}
			options.Route = caller.Route
		}
	}
	c, err := catalogOf(surface)
	if err != nil {
		return nil, err
	}
	if len(c.Tools) == 0 {
		return nil, errors.New("this caller has no tools; check its route, roles, scopes, tenant and user")
	}
	c.Routes, c.LeftOut = routes, leftOut
	audit, err := p.audit(c, options)
	if err == nil {
		audit.Warnings = append(audit.Warnings, unheard...)
	}
	return audit, err
}

func catalogOf(surface *index.Surface) (*catalog.Catalog, error) {
	definitions, err := surface.LoadAll()
	if err != nil {
		return nil, err
	}
	files := make([]*document.File, len(definitions))
	failures := make([]error, len(definitions))
	parallel.For(len(definitions), func(i int) {
		files[i], failures[i] = document.Parse("definition.json", definitions[i].JSON)
	})
	var servers []*catalog.Server
	for i, definition := range definitions {
		if failures[i] != nil {
			return nil, failures[i]
		}
		if definition.AppOnly {
			continue
		}
		if len(servers) == 0 || servers[len(servers)-1].Name != definition.Server() {
			servers = append(servers, &catalog.Server{Name: definition.Server(), Live: true})
		}
		server := servers[len(servers)-1]
		tool := catalog.NewTool(files[i], files[i].Roots[0])
		tool.Governance.Summary = definition.Summary
		tool.Governance.Deprecated.Notice = definition.Deprecated
		server.Tools = append(server.Tools, tool)
	}
	return catalog.New(servers...), nil
}
