package origins

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

type quiet struct{}

func (quiet) Step(string) *term.Progress { return nil }
func (quiet) Warnf(string, ...any)       {}

func finderIn(t *testing.T, archive string) *Finder {
	top := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(archive)), top); err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(top, "shop")
	return New(Options{Dir: dir, ConfigDir: dir, Config: &config.Config{}, Reporter: quiet{}})
}

func TestOnlyTheProjectsOwnAndNamedFilesMayBeWritten(t *testing.T) {
	f := finderIn(t, "-- shop/pyproject.toml --\n-- shop/a.py --\n-- shop/third-party/a.py --\n"+
		"-- shop/node_modules/a.js --\n-- other/a.py --\n-- named/a.py --\n")
	f.Named = []string{filepath.Join(f.Dir, "../named")}
	for path, want := range map[string]bool{
		"a.py": true, "../named/a.py": true, "../other/a.py": false, "third-party/a.py": false, "node_modules/a.js": false,
	} {
		if got := f.mayWrite(&document.File{Name: filepath.Join(f.Dir, path)}); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
}

func TestAWrittenManifestHasASourceOnlyIfOneIsListed(t *testing.T) {
	f := finderIn(t, "-- shop/pyproject.toml --\n-- shop/a.py --\n@mcp.tool\ndef order_get(): ...\n")
	server := catalogtest.Server(t, "shop.yaml", "- {name: order_get, inputSchema: {}}")
	server.Tools[0].Server = server
	if f.SourceOf(server.Tools[0]) != nil {
		t.Error("a source is found unasked")
	}
	f.Patterns = []string{f.Dir}
	f.Forget()
	if !f.SourceOf(server.Tools[0]).IsDeclared() {
		t.Error("the listed source is not found")
	}
}
