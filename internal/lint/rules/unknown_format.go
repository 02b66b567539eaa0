package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "unknown-format", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A number has a `format` that names a type of the server's language, such as `uint32`.",
		Why: "Generators for Rust and Go write these. A strict validator refuses the schema, and others print a " +
			"warning for each (anomalyco/opencode#31002). An unknown format on a string is a note, as it may still " +
			"tell the model something.",
		Bad:  exampleSchema("properties:\n  limit: {type: integer, format: uint32, minimum: 0}"),
		Good: exampleSchema("properties:\n  limit: {type: integer, minimum: 0}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, s := range checkedSchemas.Of(p, t).both() {
			for _, site := range s.sites {
				format := site.Node.Get("format")
				if !format.Is(document.String) || knownFormats.Has(format.Text) {
					continue
				}
				f := p.Report(t, format, "%s has the format %s, which validators do not know",
					hosts.Subject(site), schema.Brief(format))
				if schema.HasType(site.Node, "integer") || schema.HasType(site.Node, "number") {
					f.WithHelp(`delete it, and give "minimum" and "maximum"; in schemars, a transform can do that`).
						PartOf(repeated("number"))
				} else {
					f.As(lint.Note).WithHelp("say it in the description instead").PartOf(repeated("other"))
				}
			}
		}
	},
})
