package rules

import (
	"math"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "impossible-schema", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "No value fits a schema's bounds, or its `enum` or `const` has a value that its other keywords " +
			"refuse.",
		Why:  "The model follows one keyword and the validator the other, so the call fails however it is made.",
		Bad:  exampleSchema("properties:\n  limit: {type: integer, minimum: 50, maximum: 1}"),
		Good: exampleSchema("properties:\n  limit: {type: integer, minimum: 1, maximum: 50}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, s := range checkedSchemas.Of(p, t).both() {
			fitter := schema.NewFitter(s.root)
			for _, site := range s.sites {
				enum := site.Node.Get("enum")
				bounds := contradiction(site.Node)
				if bounds != nil && !s.faulted[bounds[0]] && !s.faulted[bounds[1]] {
					p.Report(t, bounds[0], "no value of %s meets both %q: %s and %q: %s", hosts.Subject(site),
						bounds[0].Key, schema.Brief(bounds[0]), bounds[1].Key, schema.Brief(bounds[1])).
						WithHelp("swap or correct the bounds")
				} else if isEmptyEnum(enum) && !s.faulted[enum] && s.root == t.InputSchema {
					p.Report(t, enum, "the enum of %s is empty, so no value is valid", hosts.Subject(site)).
						WithHelp("fill it, or delete the keyword")
				} else {
					checkOffered(p, t, s, fitter, site)
				}
			}
		}
	},
})

func isEmptyEnum(keyword *document.Node) bool {
	return keyword.Is(document.Array) && keyword.Key == "enum" && len(keyword.Elements()) == 0
}

// checkOffered reports the first value of a schema's enum or const that the schema refuses.
func checkOffered(p *lint.Pass, t *catalog.Tool, s *checkedSchema, fitter *schema.Fitter, site *schema.Site) {
	values := site.Node.Get("enum").Elements()
	what := "enum value"
	constant := site.Node.Get("const")
	if constant != nil {
		values, what = []*document.Node{constant}, "constant"
	}
	for _, value := range values {
		misfit := fitter.Misfit(value, site.Node)
		if misfit == nil || s.faulted[misfit.Keyword] {
			continue
		}
		help := helpForMisfit(misfit, what)
		if schema.HasType(site.Node, "array") && misfit.Keyword.Key == "type" && !value.Is(document.Null) {
			help = `move it inside "items"`
		}
		p.Report(t, value, "the %s %s of %s %s", what, schema.Brief(value), hosts.Subject(site), misfit.Reason()).
			WithHelp("%s", help)
		return
	}
}

// contradiction returns a lower and an upper bound of a schema that leave nothing between them, or nil.
func contradiction(node *document.Node) []*document.Node {
	for _, lower := range node.Members() {
		least, isBound := lower.Float()
		if !isBound {
			continue
		}
		for _, key := range upperBoundsFor(lower.Key) {
			upper := node.Get(key)
			most, ok := upper.Float()
			if ok && leavesNothing(node, lower, upper, least, most) {
				return []*document.Node{lower, upper}
			}
		}
	}
	return nil
}

func upperBoundsFor(keyword string) []string {
	switch keyword {
	case "minimum", "exclusiveMinimum":
		return []string{"maximum", "exclusiveMaximum"}
	case "minLength", "minItems", "minProperties", "minContains":
		return []string{"max" + keyword[len("min"):]}
	}
	return nil
}

func leavesNothing(node, lower, upper *document.Node, least, most float64) bool {
	// Past this size a float64 cannot tell neighbouring integers apart.
	const exactIntegers = 1 << 52
	openBelow := lower.Key == "exclusiveMinimum" || lower.Key == "minimum" && node.Get("exclusiveMinimum").IsTrue()
	openAbove := upper.Key == "exclusiveMaximum" || upper.Key == "maximum" && node.Get("exclusiveMaximum").IsTrue()
	if node.Get("type").Str() != "integer" || max(math.Abs(least), math.Abs(most)) > exactIntegers {
		return least > most || (openBelow || openAbove) && document.Equal(lower, upper)
	}
	first := math.Ceil(least)
	if openBelow && first == least {
		first++
	}
	return first > most || openAbove && first == most
}
