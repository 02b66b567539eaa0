package rules

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "invalid-default", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A parameter's default is not valid under its own schema.",
		Why: "Models copy defaults into their calls, and forms are filled with them. " +
			"A validator then refuses the very value that the schema suggested.",
		Bad:  exampleSchema("properties:\n  limit: {type: integer, maximum: 50, default: 100}"),
		Good: exampleSchema("properties:\n  limit: {type: integer, maximum: 50, default: 20}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, d := range invalidDefaults.Of(p, t) {
			if d.value.Is(document.Null) {
				continue
			}
			what := "the default " + schema.Brief(d.value)
			if d.misfit.Value != d.value {
				what = schema.Brief(d.misfit.Value) + " in the default"
			}
			p.Report(t, d.value, "%s of %s %s", what, hosts.Subject(d.site), d.misfit.Reason()).
				WithHelp("%s", helpForMisfit(d.misfit, "default"))
		}
	},
})

type invalidDefault struct {
	site   *schema.Site
	value  *document.Node
	misfit *schema.Misfit
}

var invalidDefaults = &lint.PerVisit[[]invalidDefault]{Compute: func(
	p *lint.Pass, t *catalog.Tool,
) (found []invalidDefault) {
	s := &checkedSchemas.Of(p, t).input
	fitter := schema.NewFitter(s.root)
	for _, site := range s.sites {
		value := site.Node.Get("default")
		if value == nil {
			continue
		}
		misfit := fitter.Misfit(value, site.Node)
		// A keyword that is invalid or impossible has a finding of its own.
		if misfit != nil && !s.faulted[misfit.Keyword] && contradiction(misfit.Keyword.Parent()) == nil &&
			!isEmptyEnum(misfit.Keyword) {
			found = append(found, invalidDefault{site, value, misfit})
		}
	}
	return found
}}

func helpForMisfit(misfit *schema.Misfit, what string) string {
	value, node := misfit.Value, misfit.Keyword.Parent()
	switch {
	case value.Is(document.Null):
		return `delete it, or add "null" to the type`
	case misfit.Keyword.Key != "type":
	case value.Is(document.String) && !schema.HasType(node, "array") && !schema.HasType(node, "object") &&
		isBareScalar(value.Text):
		return "remove the quotes, or correct the type"
	case schema.HasType(node, "string") && len(value.Children()) == 0 && isBareScalar(value.Text):
		return "put it in quotes, or correct the type"
	}
	return "correct the " + what + ", or widen the schema to allow it"
}

func isBareScalar(text string) bool {
	return text == "true" || text == "false" || text != "" && strings.Trim(text, "-.0123456789") == ""
}
