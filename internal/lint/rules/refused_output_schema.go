package rules

import (
	"cmp"
	"regexp"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "refused-output-schema", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An official client cannot compile an output schema, though JSON Schema allows it.",
		Why: "Clients compile the output schema to check each reply. The TypeScript SDK compiles it with Ajv " +
			"when it lists the tools, so one such schema makes the whole listing fail. The Python SDK compiles the " +
			"schema's patterns with `re`, so a pattern that `re` refuses makes every call to the tool fail. Each " +
			"case was found by running the clients.",
		Bad: exampleSchema("properties: {}") +
			"  outputSchema: {type: object, properties: {total: {nullable: true}}}\n",
		Good: exampleSchema("properties: {}") +
			"  outputSchema: {type: object, properties: {total: {type: number}}}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		s := &checkedSchemas.Of(p, t).output
		if s.root == nil {
			return
		}
		report := func(site *schema.Site, fault *outputFault, outcome string) {
			if fault != nil && !s.faulted[fault.at] {
				p.Report(t, fault.at, "%s has %s: %s", hosts.Subject(site), fault.what, outcome).
					WithHelp("%s", fault.help).PartOf(repeated(fault.help))
			}
		}
		// Ajv compiles only what the root leads to.
		refusedByAjv := map[*document.Node]bool{}
		ids := map[string]bool{}
		schema.NewResolver(s.root).WalkReachable(func(site *schema.Site) bool {
			fault := cmp.Or(ajvKeywordFault(site, ids), ajvPatternFault(site))
			refusedByAjv[site.Node] = fault != nil
			report(site, fault, "the TypeScript SDK fails the whole list of tools")
			return true
		})
		for _, site := range s.sites {
			if !refusedByAjv[site.Node] {
				report(site, pythonPatternFault(site), "the Python SDK fails every call")
			}
		}
	},
})

type outputFault struct {
	at         *document.Node
	what, help string
}

// ajvKeywordFault returns the first keyword of a schema that Ajv refuses. It adds the schema's $id to ids.
func ajvKeywordFault(site *schema.Site, ids map[string]bool) *outputFault {
	node := site.Node
	for _, member := range node.Members() {
		quoted := schema.Quote(member.Key)
		switch member.Key {
		case "nullable":
			what := nullableFault(member)
			if what != "" {
				return &outputFault{
					member, what, `delete "nullable"; to allow null, add {"type": "null"} to an "anyOf"`,
				}
			}
		case "id":
			return &outputFault{member, "the keyword " + quoted, `delete it, or write "$id"`}
		case "$id":
			if ids[member.Text] {
				return &outputFault{member, `an "$id" that another subschema has`, "delete the repeats"}
			}
			ids[member.Text] = true
		case "$async":
			if member.IsTrue() && site.Parent != nil {
				return &outputFault{member, "the keyword " + quoted, "delete it"}
			}
		case "enum":
			if isEmptyEnum(member) {
				return &outputFault{member, "an empty enum", "fill it, or delete the keyword"}
			}
		case "exclusiveMinimum", "exclusiveMaximum":
			if member.Is(document.Bool) {
				return &outputFault{member, "a boolean " + quoted, "give the bound itself, as 2020-12 does"}
			}
		case "formatMinimum", "formatMaximum", "formatExclusiveMinimum", "formatExclusiveMaximum":
			if node.Get("format") == nil {
				return &outputFault{member, quoted + ` but no "format"`, "delete it, or add the format"}
			}
		}
	}
	return nil
}

func nullableFault(nullable *document.Node) string {
	node := nullable.Parent()
	switch {
	case node.Get("type") == nil:
		return `"nullable" but no "type"`
	case !nullable.Is(document.Bool):
		return `a "nullable" that is not true or false`
	case nullable.IsFalse() && schema.HasType(node, "null"):
		return `"nullable": false beside the type null`
	}
	return ""
}

// patternOf returns the pattern that a schema has, or that it stands under in patternProperties.
func patternOf(site *schema.Site) (at *document.Node, pattern string) {
	own := site.Node.Get("pattern")
	if own.Is(document.String) {
		return own, own.Text
	}
	if site.Keyword == "patternProperties" {
		return site.Node, site.Node.Key
	}
	return nil, ""
}

const dropOutputPattern = "write it in the syntax that JavaScript and Python share, or leave it out of the output " +
	"schema"

func ajvPatternFault(site *schema.Site) *outputFault {
	at, pattern := patternOf(site)
	features := schema.FeaturesOf(pattern)
	syntax := cmp.Or(features.Foreign, features.Loose)
	if syntax != "" {
		return &outputFault{at, "a pattern with " + syntax, dropOutputPattern}
	}
	return nil
}

var (
	// javaScriptEscapes matches each escape, and captures those that Python lacks.
	javaScriptEscapes = regexp.MustCompile(`(\\[pPck]|\\u\{)|\\.`)
	characterClass    = regexp.MustCompile(`\[\^?[^\]^][^\]]*\]`)
	// javaScriptGroups matches a named group, an empty class, or a lookbehind whose width varies.
	javaScriptGroups = regexp.MustCompile(`\(\?<[A-Za-z_]|\[\^?\]|\(\?<[=!][^()]*(?:[*+?]|\{\d+,)`)
)

func pythonPatternFault(site *schema.Site) *outputFault {
	at, pattern := patternOf(site)
	if pattern == "" {
		return nil
	}
	for _, escape := range javaScriptEscapes.FindAllStringSubmatch(pattern, -1) {
		if escape[1] != "" {
			return &outputFault{at, "a pattern with " + escape[1], dropOutputPattern}
		}
	}
	skeleton := characterClass.ReplaceAllString(javaScriptEscapes.ReplaceAllString(pattern, "x"), "x")
	syntax := javaScriptGroups.FindString(skeleton)
	if syntax != "" {
		return &outputFault{at, "a pattern with " + syntax, dropOutputPattern}
	}
	return nil
}
