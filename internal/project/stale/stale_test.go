package stale

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/project/origins"
)

type quiet struct{}

func (quiet) Step(string) *term.Progress { return nil }
func (quiet) Warnf(string, ...any)       {}

const source = `@mcp.tool(description="Get one order by its ID.")
def order_get(order_id: str):
    return 1
`

// The digest is as a pull wrote it. If it no longer matches, users' snapshots turn stale: add a pull.DigestMethod.
const snapshot = `{"tools": [{"name": "order_get", "description": "Get one order by its ID.", "inputSchema": {}}],
"` + manifest.AsSentKey + `": true, "pulledFrom": {"root": ".", "method": 2, "files": {"server.py": "b039dc0a6e9fc468"}}}`

func staleFiles(t *testing.T, snapshot, source string) (files []string) {
	dir := t.TempDir()
	for name, text := range map[string]string{"shop.json": snapshot, "server.py": source, "pyproject.toml": ""} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	servers, err := new(manifest.Reader).Read(filepath.Join(dir, "shop.json"))
	if err != nil {
		t.Fatal(err)
	}
	finder := origins.New(origins.Options{Dir: dir, ConfigDir: dir, Config: &config.Config{}, Reporter: quiet{}})
	for _, found := range Find(finder, catalog.New(servers...)) {
		files = append(files, found.Files...)
	}
	return files
}

func TestStaleness(t *testing.T) {
	later := strings.Replace(snapshot, `"method": 2`, `"method": 99`, 1)
	for name, c := range map[string]struct {
		snapshot, source string
		stale            bool
	}{
		"as pulled":                {snapshot, source, false},
		"formatted":                {snapshot, strings.ReplaceAll(source, `"`, "'"), false},
		"another parameter":        {snapshot, strings.Replace(source, "str", "int", 1), true},
		"no tools left":            {snapshot, "", true},
		"a later method":           {later, source, false},
		"a later method, new tool": {later, source + "@mcp.tool\ndef order_put(): ...\n", true},
	} {
		if files := staleFiles(t, c.snapshot, c.source); (len(files) > 0) != c.stale {
			t.Errorf("%s: %q", name, files)
		}
	}
}
