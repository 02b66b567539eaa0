package rules

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "stray-reference", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `$ref` in an input schema leads to another property, or anywhere else but a definition.",
		Why: "Generators write such references when one schema object is used twice. They are valid, but " +
			"several APIs and clients follow only references to the root's `$defs`, and refuse or lose the rest " +
			"(dotnet/extensions#6918)." + targetSeverities,
		Bad: exampleSchema(
			"properties:\n  since: {type: string, format: date}\n  until: {$ref: \"#/properties/since\"}"),
		Good: exampleSchema(
			"properties:\n  since: {type: string, format: date}\n  until: {type: string, format: date}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		s := &checkedSchemas.Of(p, t).input
		resolver := schema.NewResolver(s.root)
		for _, site := range s.sites {
			reference := site.Node.Get("$ref")
			path, isLocal := strings.CutPrefix(reference.Str(), "#/")
			holder, name, _ := strings.Cut(path, "/")
			isDefinition := definitionHolders.Has(holder) && !strings.Contains(name, "/")
			if !isLocal || isDefinition || resolver.Target(reference) == nil {
				continue
			}
			p.Report(t, reference, "%s refers to %s, which is not a definition",
				hosts.Subject(site), schema.Brief(reference)).
				WithHelp("write the schema out in each place; with zod, make it in a function, so that no two " +
					"parameters share one object").
				Hurting(hosts.HarmOf(p.Hosts, hosts.ReferenceOutsideDefs)).PartOf(repeated("stray"))
		}
	},
})
