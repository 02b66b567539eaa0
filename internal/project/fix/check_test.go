package fix

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/project/origins"
)

// fixableAfterCheck counts the findings of a manifest that have a fix with edits.
func fixableAfterCheck(t *testing.T, text string, rereadError error) int {
	dir := t.TempDir()
	path, settings := filepath.Join(dir, "shop.yaml"), &config.Config{}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	servers, err := new(manifest.Reader).Read(path)
	if err != nil {
		t.Fatal(err)
	}
	c := settings.Catalog(servers)
	result, err := lint.Run(c, rules.All(), lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	Check(c, result.Findings, Options{
		Sources: origins.Options{Dir: dir, ConfigDir: dir, Config: settings},
		Reread: func(_ *catalog.Server, edited map[string]string) ([]*catalog.Server, error) {
			read, err := (&manifest.Reader{Edited: edited}).Read(path)
			return read, errors.Join(err, rereadError)
		},
	})
	safe, unsafe := result.Fixable()
	return safe + unsafe
}

func TestCheckKeepsOnlyVerifiedEdits(t *testing.T) {
	if got := fixableAfterCheck(t, flawed, nil); got != 1 {
		t.Errorf("%d findings can be fixed, want 1", got)
	}
	if got := fixableAfterCheck(t, flawed, errors.New("broken")); got != 0 {
		t.Errorf("%d findings can be fixed in a file that cannot be read again", got)
	}
}

func TestNoFixGivesTwoToolsOneName(t *testing.T) {
	const rest = ", inputSchema: {type: object, properties: {}}, annotations: {readOnlyHint: true}}\n"
	for other, want := range map[string]int{"list_refunds": 1, "get.order": 0, "get_order": 0} {
		if got := fixableAfterCheck(t, "- {name: get order"+rest+"- {name: "+other+rest, nil); got != want {
			t.Errorf("beside %s, %d findings can be fixed, want %d", other, got, want)
		}
	}
}
