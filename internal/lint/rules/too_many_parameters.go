package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "too-many-parameters", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "The tools offered at once have more optional parameters or unions than a target allows.",
		Why: "Anthropic's strict mode limits both over all the strict tools of a request, and refuses the request past that. " +
			"Tools are grouped as for `too-many-tools`.",
		Config: "targets: [anthropic-strict]\nhosts: {anthropic-strict: {optional_parameters: 1}}\n",
		Bad:    exampleSchema("properties: {status: {type: string}, limit: {type: integer}}"),
		Good:   exampleSchema("properties: {status: {type: string}, limit: {type: integer}}\nrequired: [status]"),
	},
	Catalog: func(p *lint.Pass) {
		overSites := func(count func(*schema.Site) int) func(*catalog.Tool) int {
			return func(t *catalog.Tool) (total int) {
				for _, site := range checkedSchemas.Of(p, t).input.sites {
					total += count(site)
				}
				return total
			}
		}
		reportLoads(p, hosts.OptionalParameters, "optional parameters", "make more of them required, or mark fewer tools as strict",
			overSites(func(site *schema.Site) int { return len(hosts.Optional(site.Node)) }))
		reportLoads(p, hosts.UnionParameters, "parameters with a union of types", "give more of them one type, or mark fewer tools as strict",
			overSites(func(site *schema.Site) int {
				if site.IsProperty() && (site.Node.Get("anyOf") != nil || site.Node.Get("type").Is(document.Array)) {
					return 1
				}
				return 0
			}))
	},
})
