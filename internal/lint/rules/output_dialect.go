package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

const dialectRefused = "clients that know only 2020-12 reportedly refuse every call"

var _ = register(&lint.Rule{
	ID: "output-dialect", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An output schema declares a dialect that clients need not support. Each server gets at most " +
			"one finding.",
		Why: "MCP asks a client to support only JSON Schema 2020-12, and a client compiles the output schema to " +
			"check each reply. Bug reports from August 2026 say that several hosts refuse every call to a tool whose " +
			"output schema declares draft-07 (anthropics/claude-code#86142, perplexityai/modelcontextprotocol#132).",
		Bad: exampleSchema("properties: {}") +
			"  outputSchema: {$schema: \"http://json-schema.org/draft-07/schema#\", type: object}\n",
		Good: exampleSchema("properties: {}") + "  outputSchema: {type: object}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		dialect := schema.DialectOf(t.OutputSchema)
		if dialect != schema.Draft2020 {
			p.Report(t, t.OutputSchema.Get("$schema"), "the output schema declares %s: %s", dialect, dialectRefused).
				WithHelp(`delete "$schema" if the schema is valid in both; where the SDK always writes it, do so in `+
					`a handler of tools/list`).
				SafeFix(checkedSchemas.Of(p, t).output.respelled(t), respellMessage)
		}
	},
	Cause: oncePerServer(func(_ []*lint.Finding, tools int) string {
		return fmt.Sprintf("the output schemas of %s declare an older dialect: %s",
			term.Count(tools, "tool"), dialectRefused)
	}),
})
