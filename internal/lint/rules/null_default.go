package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var _ = register(&lint.Rule{
	ID: "null-default", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A parameter's default is null, which its schema does not allow.",
		Why: "Models and agent frameworks send the default, and the server's validator answers that None is not " +
			"of type string. In Python it comes from `status: str = None`, which should be `status: str | None = " +
			"None`. Each server gets at most one finding.",
		Bad:  exampleSchema("properties:\n  status: {type: string, default: null}"),
		Good: exampleSchema("properties:\n  status: {type: string}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		for _, d := range invalidDefaults.Of(p, t) {
			if d.value.Is(document.Null) {
				p.Report(t, d.value, "%s defaults to null, which its schema does not allow", hosts.Subject(d.site)).
					WithHelp("delete the default, or allow null%s", forSource(t,
						"; in Python, write x: T | None = None",
						`: nullable: true, or from OpenAPI 3.1 a type that lists "null"`))
			}
		}
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		return fmt.Sprintf("%s of %s default to null, which their schemas do not allow",
			term.Count(len(findings), "parameter"),
			term.Count(tools, "tool"))
	}),
})
