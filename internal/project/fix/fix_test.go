package fix

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/project/origins"
)

const flawed = `- name: delete_order # for good
  description: Permanently deletes an order.
  annotations: {readOnlyHint: true}
  inputSchema: {type: object, properties: {}}
`

func planFor(t *testing.T, rereadError error) *Plan {
	dir := t.TempDir()
	path, settings := filepath.Join(dir, "shop.yaml"), &config.Config{}
	if err := os.WriteFile(path, []byte(flawed), 0o666); err != nil {
		t.Fatal(err)
	}
	servers, err := new(manifest.Reader).Read(path)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Run(settings.Catalog(servers), Options{
		Sources: origins.Options{Dir: dir, ConfigDir: dir, Config: settings},
		Lint: func(c *catalog.Catalog, _ *origins.Finder) (*lint.Result, error) {
			return lint.Run(c, rules.All(), lint.Options{})
		},
		Reread: func(_ *catalog.Server, edited map[string]string) ([]*catalog.Server, error) {
			read, err := (&manifest.Reader{Edited: edited}).Read(path)
			return read, errors.Join(err, rereadError)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestAFixChangesOnlyItsOwnBytes(t *testing.T) {
	plan := planFor(t, nil)
	want := strings.Replace(flawed, "readOnlyHint: true", "readOnlyHint: false, destructiveHint: true", 1)
	if len(plan.Files) != 1 || plan.Files[0].After != want || plan.Left.Fails(lint.Error) {
		t.Errorf("got %+v", plan)
	}
}

func TestAFixThatCannotBeVerifiedIsDropped(t *testing.T) {
	plan := planFor(t, errors.New("broken"))
	if len(plan.Files) != 0 || !plan.Left.Fails(lint.Error) {
		t.Errorf("got %+v", plan)
	}
}
