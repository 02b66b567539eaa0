//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// ctokPython returns a Python that has ctok, which asks for 3.12 but runs on older ones.
func ctokPython(t *testing.T) string {
	t.Helper()
	return filepath.Join(pipInstall(t, "ctok", "--ignore-requires-python", "ctok==1.3.0", "regex==2026.12.32"), "python")
}

func TestClaudeVocabulariesAreCtoks(t *testing.T) {
	dir, data := t.TempDir(), filepath.Join(repoRoot, "internal/tokencount/internal/claude/data")
	expect(t, 0, command(t, dir, ctokPython(t), filepath.Join(data, "extract.py"), dir))
	for _, name := range []string{"v3.bin", "v4.7.bin"} {
		ours, err := os.ReadFile(filepath.Join(data, name))
		must(t, err)
		if theirs, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(ours) != string(theirs) {
			t.Errorf("%s is not what extract.py writes (%v)", name, err)
		}
	}
}

func TestClaudeCountsEqualCtok(t *testing.T) {
	dir := t.TempDir()
	toolcrib(t, dir, 0, "pull", "--name", "files", "-o", dir, "--", referenceServer(t, "filesystem"), dir)
	args := []string{filepath.Join(repoRoot, "e2e", "testdata", "ctok_reference.py"), filepath.Join(dir, "files.json")}
	for _, pattern := range []string{"docs/*/*.md", "examples/shop/catalog/*.json", "internal/text/lexicon/data/*.txt"} {
		files, err := filepath.Glob(filepath.Join(repoRoot, pattern))
		if args = append(args, files...); err != nil || len(files) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
	}
	// Python and Go may know different versions of Unicode.
	isNew := func(r rune) bool { return unicode.Is(unicode.Cn, r) && r != 0xFDD0 }
	compared, wrong := 0, 0
	for line := range strings.Lines(expect(t, 0, command(t, dir, ctokPython(t), args...)).stdout) {
		var want struct {
			Text     string
			Tool     json.RawMessage
			Old, New int
		}
		must(t, json.Unmarshal([]byte(line), &want))
		if strings.ContainsFunc(want.Text, isNew) {
			continue
		}
		for model, tokens := range map[tokencount.Model]int{"claude-sonnet-4-6": want.Old, tokencount.Claude: want.New} {
			got := model.Text(want.Text)
			if want.Text == "" {
				got = model.Count(tokencount.DefinitionIn(catalogtest.JSON(t, string(want.Tool))))
			}
			if compared++; got != tokens {
				if wrong++; wrong <= 20 {
					t.Errorf("%s counts %d in %.300s", model, got, line)
				}
			}
		}
	}
	if wrong > 0 || compared < 70_000 {
		t.Errorf("%d of %d counts differ", wrong, compared)
	}
}

// Each server is written twice: as people write it, and with all the advice for its SDK taken.
func TestAdviceWorksOnItsSDK(t *testing.T) {
	sources := filepath.Join(repoRoot, "e2e", "testdata", "savings")
	for sdk, c := range map[string]struct {
		causes string
		list   func(t *testing.T, version string) string
	}{
		"zod": {"format-patterns generated-keywords idle-keywords integer-limits optional-nulls repeated-subschemas",
			func(t *testing.T, version string) string {
				dir := npmInstall(t, "zod", "@modelcontextprotocol/sdk@1.32.3", "zod@4.6.7")
				script, err := os.ReadFile(filepath.Join(sources, "zod.mjs"))
				must(t, err)
				writeFile(t, filepath.Join(dir, "zod.mjs"), string(script))
				return expect(t, 0, command(t, dir, "node", "zod.mjs", version)).stdout
			}},
		"pydantic": {"generated-keywords optional-nulls repeated-parameter-docs", func(t *testing.T, version string) string {
			bin := pipInstall(t, "client", "mcp==2.4.1")
			if version == "before" {
				bin = pipInstall(t, "mcp-1", "mcp==1.2.0", "pydantic==2.12.5")
			}
			return expect(t, 0, command(t, t.TempDir(), filepath.Join(bin, "python"), filepath.Join(sources, "with_pydantic.py"), version)).stdout
		}},
		"schemars": {"generated-keywords idle-keywords optional-nulls", func(t *testing.T, version string) string {
			if _, err := exec.LookPath("cargo"); err != nil {
				t.Skip("there is no cargo")
			}
			dir := filepath.Join(cacheDir, "schemars")
			must(t, os.RemoveAll(filepath.Join(dir, "source")))
			must(t, os.CopyFS(filepath.Join(dir, "source"), os.DirFS(filepath.Join(sources, "schemars"))))
			must(t, install(filepath.Join(dir, "source"), "cargo", "build", "--target-dir", dir))
			return expect(t, 0, command(t, dir, filepath.Join(dir, "debug", "savings"), version)).stdout
		}},
		"go": {"integer-limits optional-nulls", listInGo},
	} {
		t.Run(sdk, func(t *testing.T) {
			for version, want := range map[string]string{"before": c.causes, "after": ""} {
				dir := t.TempDir()
				writeFile(t, filepath.Join(dir, "shop.json"), c.list(t, version))
				var audit tokencount.Audit
				must(t, json.Unmarshal([]byte(toolcrib(t, dir, 0, "tokens", "shop.json", "--format", "json").stdout), &audit))
				var causes []string
				for _, saving := range audit.Savings {
					if causes = append(causes, string(saving.Cause)); len(saving.Fixes) != 1 || string(saving.Fixes[0].SDK) != sdk {
						t.Errorf("%s: %s has the fixes %v", version, saving.Cause, saving.Fixes)
					}
				}
				if slices.Sort(causes); strings.Join(causes, " ") != want {
					t.Errorf("%s: the savings are %v, want %s", version, causes, want)
				}
			}
		})
	}
}

// listInGo infers a schema as MCP's Go SDK does.
func listInGo(t *testing.T, version string) string {
	schema, err := jsonschema.For[struct {
		Count int32    `json:"count"`
		Note  *string  `json:"note,omitempty"`
		Tags  []string `json:"tags"`
	}](nil)
	if version == "after" {
		schema, err = jsonschema.For[struct {
			Count int      `json:"count"`
			Note  string   `json:"note,omitempty"`
			Tags  []string `json:"tags"`
		}](nil)
		schema.Properties["tags"].Type, schema.Properties["tags"].Types = "array", nil
	}
	must(t, err)
	text, err := json.Marshal(schema)
	must(t, err)
	return `{"tools": [{"name": "order_create", "inputSchema": ` + string(text) + `}]}`
}
