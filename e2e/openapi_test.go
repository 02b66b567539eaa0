//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

func gitHubsDescription(t *testing.T) string {
	const file = "package/generated/api.github.com.json"
	// The package also holds gigabytes of other versions.
	return filepath.Join(installOnce(t, "github-openapi", []string{"24.0.0"}, func(dir string) error {
		return cmp.Or(
			install(dir, "npm", "pack", "--silent", "@octokit/openapi@24.0.0"),
			install(dir, "tar", "xzf", "octokit-openapi-24.0.0.tgz", file),
		)
	}), file)
}

func TestGitHubsOperationsAreThoseOfFastMCP(t *testing.T) {
	t.Parallel()
	path := gitHubsDescription(t)
	python := filepath.Join(pipInstall(t, "fastmcp", "fastmcp==4.2.12"), "python")
	theirs, err := document.ParseValue("tools.json", []byte(expect(t, 0, command(t, repoRoot, python, "e2e/testdata/openapi/fastmcp_tools.py", path)).stdout))
	must(t, err)
	servers, err := new(manifest.Reader).Read(path)
	must(t, err)
	// FastMCP always requires what an optional body requires.
	outline := func(schema *document.Node) string {
		required := slices.Concat(schema.Get("required").Strings(), schema.Get("else", "required").Strings())
		return fmt.Sprint(slices.Sorted(maps.Keys(schema.Get("properties").ByKey())), slices.Sorted(slices.Values(required)))
	}
	same := 0
	for _, tool := range servers[0].Tools {
		request := tool.Definition.Get("_meta", rest.MetaKey)
		ours, other := outline(tool.InputSchema), outline(theirs.Get(request.Get("method").Text+" "+request.Get("path").Text))
		if ours == other {
			same++
		} else if !tool.InputSchema.Get("properties", "body").HasAny("oneOf", "anyOf") {
			t.Errorf("%s takes %s, and FastMCP's %s", tool.Name, ours, other)
		}
	}
	if len(servers[0].Tools) != len(theirs.Members()) || same != 1220 {
		t.Errorf("%d tools against %d, and %d are the same", len(servers[0].Tools), len(theirs.Members()), same)
	}
	toolcrib(t, t.TempDir(), 0, "index", "build", path)
}
