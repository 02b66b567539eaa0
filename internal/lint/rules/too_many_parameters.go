package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "too-many-parameters", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "The tools offered at once have more optional parameters or unions than a target allows.",
		Why: "Anthropic's strict mode counts optional parameters and unions across all the strict tools of a " +
			"request, and refuses the request if either total is over its limit. Tools are grouped as for " +
			"`too-many-tools`.",
		Config: "targets: [anthropic-strict]\nhosts: {anthropic-strict: {optional_parameters: 1}}\n",
		Bad:    exampleSchema("properties: {status: {type: string}, limit: {type: integer}}"),
		Good:   exampleSchema("properties: {status: {type: string}, limit: {type: integer}}\nrequired: [status]"),
	},
	Gather: func(p *lint.Pass, t *catalog.Tool) {
		if limitsParameters.Of(p) {
			parameterCountsOf.Of(p, t)
		}
	},
	Catalog: func(p *lint.Pass) {
		optional := func(t *catalog.Tool) int { return parameterCountsOf.Of(p, t).optional }
		reportLoads(p, hosts.OptionalParameters, "optional parameters",
			"make more of them required, or mark fewer tools as strict", optional)
		unions := func(t *catalog.Tool) int { return parameterCountsOf.Of(p, t).unions }
		reportLoads(p, hosts.UnionParameters, "parameters with a union of types",
			"give more of them one type, or mark fewer tools as strict", unions)
	},
})

var limitsParameters = &lint.PerRun[bool]{Compute: func(p *lint.Pass) bool {
	return len(hosts.HarmOf(p.Hosts, hosts.OptionalParameters))+len(hosts.HarmOf(p.Hosts, hosts.UnionParameters)) > 0
}}

type parameterCounts struct{ optional, unions int }

var parameterCountsOf = &lint.Fact[parameterCounts]{Compute: func(p *lint.Pass, t *catalog.Tool) parameterCounts {
	var counts parameterCounts
	for _, site := range checkedSchemas.Of(p, t).input.sites {
		counts.optional += len(hosts.Optional(site.Node))
		isUnion := site.Node.Get("anyOf") != nil || site.Node.Get("type").Is(document.Array)
		if site.IsProperty() && isUnion {
			counts.unions++
		}
	}
	return counts
}}
