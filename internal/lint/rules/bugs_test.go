package rules_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

// Each directory in testdata/bugs recreates a defect that broke a real client, and the same catalog fixed.
func TestReportedBugs(t *testing.T) {
	for _, bug := range []struct {
		name, target, rule string
		severity           lint.Severity
	}{
		{"annotations-missing", "mcp", "missing-annotations",
			lint.Warning}, // open-mercato/open-mercato#5283
		{"array-without-items", "openai", "array-without-items",
			lint.Warning}, // digitalocean-labs/mcp-digitalocean#265
		{"boolean-exclusive-minimum", "mcp", "invalid-schema", lint.Error},  // Dokploy/mcp#74
		{"cross-server-collision", "mcp", "name-collision", lint.Warning},   // CopilotKit/CopilotKit#2409
		{"duplicate-name", "mcp", "name-collision", lint.Error},             // liliMozi/openhanako#789
		{"empty-description", "bedrock", "missing-description", lint.Error}, // danny-avila/LibreChat#13209
		{"integer-enum", "gemini", "unsupported-schema",
			lint.Warning}, // google-gemini/gemini-cli#4127
		{"name-too-long", "openai", "long-name", lint.Error},    // tadata-org/fastapi_mcp#161
		{"name-with-dot", "openai", "illegal-name", lint.Error}, // openai/codex#8174
		{"object-without-properties", "openai", "missing-properties",
			lint.Warning}, // langchain-ai/langchain-mcp-adapters#137
		{"output-schema-not-object", "mcp", "non-object-schema", lint.Error}, // opentokenz/mcpx#28
		{"repeated-subschemas", "mcp", "repeated-subschemas", lint.Warning},  // G-Core/gcore-mcp-server#14
		{"required-not-defined", "mcp", "undefined-required", lint.Error},    // probelabs/probe#569
		{"root-combinator", "anthropic", "root-combinator",
			lint.Error}, // makenotion/notion-mcp-server#340
		{"root-type-missing", "mcp", "non-object-schema",
			lint.Error}, // coddingtonbear/obsidian-local-rest-api#352
		{"too-many-tools", "vscode", "too-many-tools",
			lint.Error}, // microsoft/vscode-copilot-release#11653
		{"untyped-parameter", "mcp", "untyped-parameter", lint.Warning}, // webstudio-is/webstudio#6009
		{"write-marked-read-only", "mcp", "false-read-only",
			lint.Error}, // aovestdipaperino/tokensave#94
		{"int64-bound", "anthropic", "unsafe-number", lint.Warning}, // RevenueCat/ai-toolkit#26
		{"pattern-identity-escape", "mcp", "unportable-pattern",
			lint.Warning}, // langchain-ai/langchainjs#11351
		{"strict-property-names", "openai-strict", "unsupported-schema", lint.Error}, // can1357/oh-my-pi#209
		{"gemini-any-of-siblings", "gemini", "unsupported-schema", lint.Warning},     // akitaonrails/ai-memory#450
		{"ref-parameter-stringified", "claude-code", "unsupported-schema",
			lint.Warning}, // anthropics/claude-code#18260
		{"type-beside-any-of", "moonshot", "unsupported-schema", lint.Error}, // openclaw/openclaw#113130
		{"schema-collapsed-to-empty", "mcp", "lost-parameters",
			lint.Warning}, // StevenStavrakis/obsidian-mcp#48
		{"unknown-format-uint", "mcp", "unknown-format", lint.Warning}, // anomalyco/opencode#31002
		{"example-contradicts-schema", "mcp", "invalid-example",
			lint.Warning}, // firecrawl/firecrawl-mcp-server#279
		{"choices-only-in-prose", "mcp", "missing-enum", lint.Warning},  // hahwul/gori#884
		{"grammar-max-length", "llama-cpp", "large-schema", lint.Error}, // firecrawl/firecrawl#4512
		{"null-hints", "mcp", "malformed-tool", lint.Error},             // r33drichards/mcp-js#117
		{"ui-csp-on-tool", "mcp", "misplaced-key", lint.Warning},        // apify/apify-mcp-server#1188
	} {
		t.Run(bug.name, func(t *testing.T) {
			bad := lintBug(t, bug.name, "bad.json", bug.target)
			if len(bad) != 1 || bad[0].Rule != bug.rule || !bad[0].Severity.AtLeast(bug.severity) {
				t.Errorf("want one %s from %s, got:\n%s",
					bug.severity, bug.rule, describe(&lint.Result{Findings: bad}, rules.All().IDs()))
			}
			fixed := lintBug(t, bug.name, "fixed.json", bug.target)
			if len(fixed) > 0 {
				t.Errorf("the fixed catalog draws:\n%s", describe(&lint.Result{Findings: fixed}, rules.All().IDs()))
			}
		})
	}
}

// lintBug returns the errors and warnings for one side of a case, beside the case's second server if it has one.
func lintBug(t *testing.T, name, side, target string) []*lint.Finding {
	t.Helper()
	files := []txtar.File{{Name: config.FileName, Data: []byte("targets: [" + target + "]")}}
	for _, file := range []string{side, "peer.json"} {
		data, err := os.ReadFile(filepath.Join("testdata", "bugs", name, file))
		if err == nil {
			files = append(files, txtar.File{Name: file, Data: data})
		} else if file == side {
			t.Fatal(err)
		}
	}
	return slices.DeleteFunc(lintFiles(t, files...).Findings, func(f *lint.Finding) bool {
		return f.Severity == lint.Note
	})
}
