package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// writeExampleCatalogs saves as JSON the examples, and the faulty tools in the manual of each rule.
func writeExampleCatalogs(t *testing.T, dir string) {
	t.Helper()
	texts := map[string]string{}
	for _, name := range []string{"flawed/tools", "wasteful/shipping", "changes/after"} {
		text, err := document.ReadText("../../examples/" + name + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Dir(name)] = text
	}
	for _, rule := range rules.All() {
		texts[rule.ID] = rule.Doc.Bad
	}
	for name, text := range texts {
		root, err := document.ParseValue(name+".yaml", []byte(text))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name+".json"), root.Indented(), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestDroppingTreesChangesNoOutput(t *testing.T) {
	dir := t.TempDir()
	writeExampleCatalogs(t, dir)
	t.Chdir(dir)
	all, err := filepath.Glob("*.json")
	if err != nil {
		t.Fatal(err)
	}
	sound := []string{"wasteful.json", "changes.json", "confusable-tools.json", "vague-name.json"}
	config := "budgets: {tool: 60, server: 300, total: 1000}\ntargets: [anthropic-strict, openai-strict, cursor]\n"
	if err := os.WriteFile("toolcrib.yaml", []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	for command, files := range map[string][]string{
		"lint --all": all,
		"lint --format json --target claude-directory,gemini": all,
		"lint --format sarif":                          all,
		"tokens --format json":                         sound,
		"index build --slim --format json -o out.crib": sound,
		"index build -o refused.crib":                  {"name-collision.json", "flawed.json"},
	} {
		outputOver := func(bytes int64) string {
			usual := largeCatalogBytes
			largeCatalogBytes = bytes
			defer func() { largeCatalogBytes = usual }()
			var output strings.Builder
			run(append(strings.Fields(command), files...), nil, &output, &output)
			return output.String()
		}
		kept := outputOver(largeCatalogBytes)
		dropped := outputOver(1)
		if kept != dropped {
			t.Errorf("%s:\n%s", command, splice.Unified("output", kept, dropped))
		}
		if strings.Contains(kept, "Usage:") || len(kept) < 50 {
			t.Errorf("%s did not run:\n%s", command, kept)
		}
	}
}
