package rules_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/testkit/verdicts"
)

// specified holds the rules whose errors rest on a specification, and so stand even where a client is lenient.
var specified = map[string]string{
	"malformed-tool":     "MCP's definition of a Tool",
	"non-object-schema":  "MCP's definition of a Tool",
	"invalid-header":     "MCP's rules for x-mcp-header",
	"invalid-schema":     "JSON Schema, which MCP requires a schema to be valid in",
	"dangling-reference": "MCP, which says to reject a schema with an unresolved reference",
	"undefined-required": "JSON Schema, by which no value is valid",
}

// Whatever a real client refuses is an error under its target, and an error that no client bears out has a source.
func TestLintAgreesWithRealClients(t *testing.T) {
	cases := verdicts.Stored()
	if len(cases) == 0 {
		t.Fatal("no verdicts are stored")
	}
	for _, c := range cases {
		tool, err := c.Tool()
		if err != nil {
			t.Fatal(err)
		}
		for _, target := range []string{"mcp", "google-genai", "openai-strict", "llama-cpp"} {
			refused := slices.ContainsFunc(c.RefusedBy, func(client string) bool {
				return verdicts.Targets[client] == target || verdicts.Targets[client] == "mcp"
			})
			errors := errorsIn(t, tool, target)
			if refused && len(errors) == 0 {
				t.Errorf("no error under %s for %s", target, c)
			}
			for _, f := range errors {
				if !refused && specified[f.Rule] == "" && !f.Harm().IsDocumented() {
					t.Errorf("under %s, every client takes %s, but: %s", target, c, f.Message)
				}
			}
		}
	}
}

func errorsIn(t *testing.T, tool, target string) []*lint.Finding {
	result := lintFiles(t,
		txtar.File{Name: config.FileName, Data: []byte("targets: [" + target + "]")},
		txtar.File{Name: "shop.json", Data: []byte(`{"asSent": true, "tools": [` + tool + `]}`)})
	return slices.DeleteFunc(result.Findings, func(f *lint.Finding) bool {
		// The SDKs close an object that the schema leaves open, so this error would say nothing of their verdicts.
		leftOpen := f.Detail == "open_object" && f.Node().Get("additionalProperties") == nil &&
			f.Pointer == "/inputSchema"
		return f.Severity != lint.Error || leftOpen
	})
}
