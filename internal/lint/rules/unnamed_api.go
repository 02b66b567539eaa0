package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "unnamed-api", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A tool takes a free-form endpoint without naming its API, and a targeted server directory " +
			"requires the name.",
		Why:    "The model must guess the paths, and the reviewer cannot tell what the tool reaches.",
		Config: "targets: [claude-directory]\n",
		Bad: "- name: call_api\n  description: Send a request to any endpoint.\n" +
			"  inputSchema: {type: object, properties: {path: {type: string}}}\n",
		Good: "- name: call_api\n" +
			"  description: Send a request to the Shop API, described at https://shop.example/docs.\n" +
			"  inputSchema: {type: object, properties: {path: {type: string}}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		harm := hosts.HarmOf(p.Hosts, hosts.UnnamedAPI)
		if len(harm) == 0 {
			return
		}
		endpoint := inferredEffect.Of(p, t).Endpoint
		if endpoint != nil && !prose.NamesAPI(t.Description) {
			p.Report(t, t.At("description"), "%s sends a request to whatever %s says, and its description names no API",
				quoteCut(t.Name), quoteCut(endpoint.Key)).
				WithHelp("name the API or link its documentation, or make a tool of each operation").
				Hurting(harm)
		}
	},
})
