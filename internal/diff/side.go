package diff

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// Side is the old or the new catalog.
type Side struct {
	*catalog.Catalog
	// hashes is set for a bundle, which knows the hashes that its definitions had before any slimming.
	hashes map[*catalog.Tool]string
	slim   bool
}

// FromCatalog makes a side of a governed catalog. It refuses one page of a list, whose other tools would look removed.
func FromCatalog(c *catalog.Catalog) (*Side, error) {
	for _, server := range c.Servers {
		if server.NextCursor != nil {
			return nil, server.File.Errorf(server.NextCursor,
				"this is one page of a longer list, so it cannot be compared; save every page with: toolcrib pull")
		}
	}
	return &Side{Catalog: c}, nil
}

// FromBundle makes a side of a bundle, governed as its cards say.
func FromBundle(name string, b *index.Bundle) (*Side, error) {
	definitions, err := b.Unrestricted().LoadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	failures := make([]error, len(definitions))
	listings := make([]*catalog.Server, len(definitions))
	parallel.For(len(definitions), func(i int) {
		var file *document.File
		file, failures[i] = document.ParseText(name, `{"tools":[`+string(definitions[i].Whole)+`]}`)
		if failures[i] == nil {
			listings[i], failures[i] = manifest.FromListing(file)
		}
	})
	side := &Side{hashes: map[*catalog.Tool]string{}, slim: b.Slim()}
	var servers []*catalog.Server
	for i, definition := range definitions {
		if failures[i] != nil {
			return nil, failures[i]
		}
		if len(servers) == 0 || servers[len(servers)-1].Name != definition.Server() {
			servers = append(servers, &catalog.Server{Name: definition.Server(), Live: true})
		}
		for _, tool := range listings[i].Tools {
			tool.Governance.Policy = policyOf(definition.Card)
			side.hashes[tool] = definition.Hash
			tool.Governance.ServerEffect = ""
			servers[len(servers)-1].Tools = append(servers[len(servers)-1].Tools, tool)
		}
	}
	side.Catalog = catalog.New(servers...)
	side.Routes = b.Routes()
	side.Roles = b.Roles()
	side.Approver = b.Approver()
	return side, nil
}

func policyOf(card index.Card) catalog.Policy {
	return catalog.Policy{
		Effect: card.Effect, Scopes: card.Scopes, Tenants: card.Tenants, Approval: card.Approval,
		Bind: card.Bind, Arguments: card.Arguments, IdempotencyKey: card.IdempotencyKey, Parallel: &card.Parallel,
		CallsPerMinute: &card.CallsPerMinute, Version: card.Version,
		Deprecated: catalog.Deprecation{Notice: card.Deprecated},
	}
}

// IsBundle reports whether the side came from a bundle.
func (s *Side) IsBundle() bool { return s.hashes != nil }

// IsGoverned reports whether anything limits who may use the side's tools.
func (s *Side) IsGoverned() bool {
	return len(s.Routes)+len(s.Roles) > 0 || s.Approver != "" ||
		slices.ContainsFunc(s.Tools, func(t *catalog.Tool) bool {
			return len(t.Governance.Scopes)+len(t.Governance.Bind) > 0 || t.Governance.Arguments != nil ||
				t.Governance.Tenants != nil && !t.Governance.Demands.AppOnly
		})
}

// Only keeps one of the side's servers.
func (s *Side) Only(server *catalog.Server) {
	s.Servers = []*catalog.Server{server}
	s.Tools = server.Tools
}

// A tool is a catalog's tool with what comparing needs of it.
type tool struct {
	*catalog.Tool
	side *Side
	hash string
}

func (s *Side) tools() []*tool {
	return parallel.Map(s.Tools, func(t *catalog.Tool) *tool {
		if s.IsBundle() {
			return &tool{t, s, s.hashes[t]}
		}
		return &tool{t, s, t.Hash()}
	})
}

func (t *tool) effect() index.Effect {
	effect, _ := infer.Enforced(t.Tool, infer.Tool(t.Tool, t.side.Verbs))
	return effect
}

// against returns the tool's definition, slimmed if the other side's are, so that like is compared with like.
func (t *tool) against(other *Side) tokencount.Definition {
	definition := tokencount.DefinitionIn(t.Definition)
	if other.slim && !t.side.slim {
		return tokencount.Slim(definition)
	}
	return definition
}

// cost takes a bundle as it is, since that is what a runtime pays.
func (t *tool) cost(model tokencount.Model, other *Side) int {
	if t.side.IsBundle() {
		return model.Count(tokencount.DefinitionIn(t.Definition))
	}
	return model.Count(t.against(other))
}

func (t *tool) apparentEffect() index.Effect { return infer.Tool(t.Tool, t.side.Verbs).Effect }
