package rules

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// A checkedSchema is one of a tool's schemas, with the work on it that the rules share.
type checkedSchema struct {
	root     *document.Node
	sites    []*schema.Site
	problems []schema.Problem
	// faulted holds the values that are invalid in the schema's dialect, about which other rules keep quiet.
	faulted map[*document.Node]bool
	// respellings is worked out when a finding first needs it.
	respellings *[]document.Change
}

func checkSchema(sites []*schema.Site) checkedSchema {
	s := checkedSchema{root: sites[0].Node, sites: sites, problems: schema.Check(sites)}
	if len(s.problems) > 0 {
		s.faulted = map[*document.Node]bool{}
	}
	for _, problem := range s.problems {
		s.faulted[problem.Node] = s.faulted[problem.Node] || problem.Breaks
	}
	return s
}

// toolSchemas holds a tool's schemas. One that is absent, or is no schema at all, is empty.
type toolSchemas struct{ input, output checkedSchema }

func (s *toolSchemas) both() [2]*checkedSchema { return [...]*checkedSchema{&s.input, &s.output} }

var checkedSchemas = &lint.PerVisit[*toolSchemas]{Compute: func(p *lint.Pass, t *catalog.Tool) *toolSchemas {
	schemas := &toolSchemas{}
	if t.Server.NoSchemas {
		return schemas
	}
	if t.InputSchema.Is(document.Object) && misshapen(t.InputSchema) == "" {
		schemas.input = checkSchema(inputSites.Of(p, t))
	}
	if t.OutputSchema.Is(document.Object) && misshapen(t.OutputSchema) == "" {
		schemas.output = checkSchema(schema.Sites(t.OutputSchema))
	}
	return schemas
}}

// misshapen says what an object is if it is plainly not a JSON Schema, so that its keys are not read as keywords.
func misshapen(root *document.Node) string {
	switch {
	case root.Get("_def") != nil || root.Get("~standard") != nil || root.Get("_zod") != nil:
		return validatorDump
	case root.Get("type").Is(document.String) || root.Get("type").Is(document.Array) || root.Get("properties") != nil:
		return ""
	case slices.ContainsFunc(root.Members(), isStrayProperty):
		return bareProperties
	case len(root.Members()) > 0 &&
		!slices.ContainsFunc(root.Members(), func(m *document.Node) bool {
			return isCurrentKeyword(m.Key) || isExtension(m.Key)
		}):
		return sampleValues
	}
	return ""
}

const (
	validatorDump  = "a validator object"
	bareProperties = "a bare map of properties"
	sampleValues   = "a sample of values"
)

// isStrayProperty reports whether a member of a schema looks like a property written outside "properties".
func isStrayProperty(member *document.Node) bool {
	if !member.Is(document.Object) || schema.Subschemas(member.Key) != schema.NoSchemas || isExtension(member.Key) ||
		member.Key == "default" || member.Key == "const" || strings.HasPrefix(member.Key, "example") {
		return false
	}
	return slices.Contains(schema.TypeNames(), member.Get("type").Str()) || member.Get("_def") != nil ||
		member.Get("anyOf") != nil
}

// isCurrentKeyword leaves out draft-04's "id", which is far more often a parameter.
func isCurrentKeyword(key string) bool { return key != "id" && schema.IsKeyword(key) }

func isExtension(key string) bool { return strings.HasPrefix(key, "x-") || strings.HasPrefix(key, "_") }

// exampleSchema is a catalog of one tool whose input schema has the given YAML lines after its type.
func exampleSchema(lines string) string {
	return "- name: list_orders\n  inputSchema:\n    type: object\n    " + strings.ReplaceAll(lines, "\n", "\n    ") +
		"\n"
}

// inputSites is the one walk of a tool's input schema.
var inputSites = &lint.PerVisit[[]*schema.Site]{Compute: func(_ *lint.Pass, t *catalog.Tool) []*schema.Site {
	return schema.Sites(t.InputSchema)
}}
