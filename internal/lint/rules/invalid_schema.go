package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

var _ = register(&lint.Rule{
	ID: "invalid-schema", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A schema is not valid JSON Schema in its declared dialect, or in the dialect that a target checks " +
			"against.",
		Why: "MCP requires validity in the dialect that `$schema` names, by default 2020-12, and validators " +
			"refuse to compile anything else. Anthropic checks against 2020-12 and VS Code against draft-07, " +
			"whatever is declared. A pattern in another language's syntax is a warning.",
		Bad:  exampleSchema("properties:\n  limit: {type: integer, minimum: 0, exclusiveMinimum: true}"),
		Good: exampleSchema("properties:\n  limit: {type: integer, exclusiveMinimum: 0}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, s := range checkedSchemas.Of(p, t).both() {
			for _, problem := range s.problems {
				// The root's type belongs to non-object-schema.
				if !problem.Reference && problem.Node != s.root.Get("type") {
					reportInvalid(p, t, s, problem)
				}
			}
			for _, site := range s.sites {
				pattern := site.Node.Get("pattern")
				foreign := schema.FeaturesOf(pattern.Str()).Foreign
				if foreign != "" && !s.faulted[pattern] && s.root == t.InputSchema {
					p.Report(t, pattern,
						"the pattern of %s uses %s, which is not JavaScript's syntax, so clients refuse or misread it",
						hosts.Subject(site), foreign).
						WithHelp("use ^ and $ as anchors, plain groups, and classes such as [Aa] to ignore case").
						As(lint.Warning)
				}
			}
		}
	},
})

func reportInvalid(p *lint.Pass, t *catalog.Tool, s *checkedSchema, problem schema.Problem) {
	var harm hosts.Harm
	dialect := schema.DialectOf(s.root)
	if s.root == t.InputSchema {
		harm = hosts.HarmOfInvalid(p.Hosts, problem, dialect)
	}
	message := problem.Message
	switch {
	case !problem.Breaks && len(harm) == 0:
		return
	case problem.Breaks:
	case harm[0].Limit.Check == hosts.InvalidDraft07:
		message += fmt.Sprintf(" (in draft-07, though %s allows it)", dialect)
	default:
		message += fmt.Sprintf(" (in 2020-12, though %s allows it)", dialect)
	}
	finding := p.Report(t, problem.Node, "%s", message).WithHelp("%s", problem.Help)
	if !problem.Breaks {
		finding.As(lint.Warning)
	}
	if isRespelled(problem.Node) {
		finding.SafeFix(s.respelled(t), respellMessage)
	}
	finding.Hurting(harm)
	if problem.AtKey {
		finding.AtKey()
	}
}
