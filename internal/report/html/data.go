package html

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// These limits keep the file small. Lengths are in characters.
const (
	longestName        = 200
	longestDescription = 1000
	longestMessage     = 1000
	mostParameters     = 30
	mostNested         = 500
)

// data is all that the scripts know. Each field is chosen, so nothing about how a server is reached can slip in.
// Servers and tools are referred to by their place in these lists, where the costliest come first.
type data struct {
	Model       tokencount.Model    `json:"model"`
	Exact       bool                `json:"exact"`
	ClaudeModel string              `json:"claude_model"`
	Window      int                 `json:"window"`
	Overhead    int                 `json:"overhead"`
	Startup     *tokencount.Startup `json:"startup,omitzero"`
	Loading     tokencount.Loading  `json:"loading"`
	Routes      []tokencount.Route  `json:"routes"`
	Savings     []tokencount.Saving `json:"savings"`
	SlimSaving  int                 `json:"slim_saving"`
	Warnings    []string            `json:"warnings"`
	Config      string              `json:"config,omitempty"`
	// RoutesDivide says that some two tools share no route, and so were not compared.
	RoutesDivide bool     `json:"routes_divide,omitzero"`
	Servers      []string `json:"servers"`
	Tools        []tool   `json:"tools"`
	Lint         findings `json:"lint"`
}

type tool struct {
	Server      int    `json:"server"`
	Name        string `json:"name"`
	Description string `json:"text,omitempty"`
	// Cut says that the description goes on.
	Cut bool `json:"cut,omitzero"`
	// Parts holds the tokens of the description, the schema's descriptions, its enums and the rest.
	Parts   [4]int                   `json:"parts"`
	Savings map[tokencount.Cause]int `json:"savings,omitempty"`
	// Costliest names the few costliest parameters, after any that they are inside, and Costs gives their tokens.
	Costliest []string `json:"costliest,omitempty"`
	Costs     []int    `json:"costs,omitempty"`

	Required []string `json:"required,omitempty"`
	Optional []string `json:"optional,omitempty"`
	// Unlisted counts the parameters past mostParameters.
	Unlisted int `json:"unlisted,omitzero"`
	// Nested holds the paths of the other parameters, such as "address.street", each name once. They are for searching.
	Nested []string `json:"nested,omitempty"`

	Effect index.Effect       `json:"effect"`
	Source index.EffectSource `json:"source"`
	// Inferred and its Evidence are left out if the text only agrees with what was declared.
	Inferred index.Effect `json:"inferred,omitempty"`
	Evidence string       `json:"evidence,omitempty"`
}

func (r Report) data() data {
	a := r.Audit
	d := data{
		Model: a.Model, Exact: a.Exact, ClaudeModel: a.ClaudeModel, Window: a.ContextWindow,
		Overhead: a.Overhead.Tokens, Startup: a.Startup,
		Loading: a.Loading, Routes: a.Routes, Savings: a.Savings, SlimSaving: a.SlimSaving,
	}
	d.RoutesDivide = routesDivide(r.Catalog)
	if r.Config != "" {
		d.Config = portableName(r.Config)
	}
	for _, warning := range a.Warnings {
		d.Warnings = append(d.Warnings, term.Cut(warning, longestMessage))
	}
	servers := map[string]int{}
	for i, server := range a.Servers {
		d.Servers = append(d.Servers, server.Name)
		servers[server.Name] = i
	}
	d.Tools = parallel.Map(a.Tools, func(cost tokencount.Tool) tool {
		t := tool{
			Server: servers[cost.Server], Name: term.Cut(cost.Name, longestName),
			Description: term.Cut(cost.Source.Description, longestDescription),
		}
		t.Cut = t.Description != cost.Source.Description
		t.setCost(cost)
		t.setParameters(cost.Source)
		t.setNested(cost.Source)
		t.setEffect(cost.Source, r.Catalog.Verbs)
		return t
	})
	d.Lint = newFindings(r.Lint, servers, newToolFinder(a.Tools))
	return d
}

func routesDivide(c *catalog.Catalog) bool {
	for _, route := range c.Routes {
		if !slices.ContainsFunc(c.Tools, func(t *catalog.Tool) bool { return !route.Admits(t.ID) }) {
			return false
		}
	}
	return len(c.Routes) > 0
}

func (t *tool) setCost(cost tokencount.Tool) {
	b := cost.Breakdown
	t.Parts = [4]int{b.Description, b.SchemaDescriptions, b.Enums, b.Structure}
	t.Savings = cost.Savings
	for _, parameter := range slices.Concat(b.Parents, b.Parameters) {
		name := parameter.Name
		if section, definition, isDefined := strings.Cut(name, "/"); isDefined {
			root := cost.Source.InputSchema
			node := root.Get(section, definition)
			if node != nil {
				user := (&schema.Router{Root: root}).To(node).Path()
				if user != "" {
					name += ", in " + user
				}
			}
		}
		t.Costliest = append(t.Costliest, term.Cut(name, longestName))
		t.Costs = append(t.Costs, parameter.Tokens)
	}
}

func (t *tool) setParameters(source *catalog.Tool) {
	parameters := source.Parameters()
	required := source.InputSchema.Get("required").Strings()
	t.Unlisted = max(len(parameters)-mostParameters, 0)
	for _, parameter := range parameters[:len(parameters)-t.Unlisted] {
		list := &t.Optional
		if slices.Contains(required, parameter.Key) {
			list = &t.Required
		}
		*list = append(*list, term.Cut(parameter.Key, longestName))
	}
}

func (t *tool) setNested(source *catalog.Tool) {
	seen := map[string]bool{}
	for _, name := range slices.Concat(t.Required, t.Optional) {
		seen[name] = true
	}
	router := schema.Router{Root: source.InputSchema}
	schema.NewResolver(source.InputSchema).WalkReachable(func(site *schema.Site) bool {
		if name := site.Node.Key; site.IsProperty() && !seen[name] && len(t.Nested) < mostNested {
			t.Nested = append(t.Nested, term.Cut(cmp.Or(router.To(site.Node).Path(), name), longestName))
			seen[name] = true
		}
		return true
	})
}

func (t *tool) setEffect(source *catalog.Tool, verbs map[string]index.Effect) {
	inferred := infer.Tool(source, verbs)
	t.Effect, t.Source = infer.Enforced(source, inferred)
	if inferred.Effect == t.Effect && t.Source != index.SourceInferred {
		return
	}
	t.Inferred = inferred.Effect
	if t.Inferred != index.EffectUnknown {
		t.Evidence = term.Cut(inferred.Evidence.String(), longestName)
	}
}
