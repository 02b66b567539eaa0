package rules

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/internal/prose"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "shapeless-json", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A string parameter asks for JSON, and nothing says what that JSON holds.",
		Why: "The model must guess the keys and then escape them, and no validator can check the result. " +
			"An example, a list of fields or a `contentSchema` is enough to clear the finding.",
		Bad:  exampleSchema("properties:\n  filter: {type: string, description: The filter as a JSON string.}"),
		Good: exampleSchema("properties:\n  filter: {type: object, properties: {status: {type: string}}}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		// An example in the tool's description may show the shape.
		if strings.Contains(t.Description, "{") {
			return
		}
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			if !site.IsProperty() || site.Parent.Parent != nil || freeString(site.Node) == nil {
				continue
			}
			isShown := site.Node.HasAny("contentSchema", "examples", "example") || site.Node.Get("default").Str() != ""
			if !isShown && prose.AsksForShapelessJSON(site.Node.Get("description").Str()) {
				p.Report(t, site.Node, "%s takes JSON inside a string, and its shape is not given",
					hosts.Subject(site)).
					WithHelp("make it an object with properties, or give an example").PartOf(repeated("json"))
			}
		}
	},
})
