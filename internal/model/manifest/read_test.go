package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

const (
	aList = `{"tools":[{"name":"a","inputSchema":{}}]}`
	aTool = `{"name":"a","inputSchema":{}}`
)

func inTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func describe(servers []*catalog.Server) string {
	var parts []string
	for _, server := range servers {
		parts = append(parts, fmt.Sprintf("%s:%d", server.Name, len(server.Tools)))
	}
	return strings.Join(parts, " ")
}

func TestServerNames(t *testing.T) {
	inTree(t, map[string]string{
		"a/tools.json": aList, "b/tools.json": aList, "c/x/out/t.json": aList, "c/y/out/t.json": aList,
		"d/t.json": aList, "d/t.yaml": aList, "snaps/one.snap": aTool, "snaps/two.snap": aTool,
		"我的 shop (1).json": aList,
	})
	for paths, want := range map[string]string{
		"a":                 "tools:1",
		"a|./a/tools.json":  "tools:1",
		"b|a":               "b.tools:1 a.tools:1",
		"c":                 "x.out.t:1 y.out.t:1",
		"d/t.yaml|d/t.json": "t-2:1 t:1",
		"snaps":             "snaps:2",
		"我的 shop (1).json":  "我的-shop-1:1",
		"-":                 "stdin:1",
	} {
		reader := Reader{Stdin: strings.NewReader(aList)}
		if servers, err := reader.Read(strings.Split(paths, "|")...); err != nil || describe(servers) != want {
			t.Errorf("%s: got %q, %v; want %q", paths, describe(servers), err, want)
		}
	}
}

func TestAConfiguredServerKeepsItsName(t *testing.T) {
	inTree(t, map[string]string{"ours/list.json": aList, "theirs/shop.json": aList})
	reader := Reader{Configured: func(path string) string {
		return map[string]string{"list.json": "shop"}[filepath.Base(path)]
	}}
	if servers, err := reader.Read("."); err != nil || describe(servers) != "shop:1 theirs.shop:1" {
		t.Errorf("got %q, %v", describe(servers), err)
	}
}

func TestDirectoryWalk(t *testing.T) {
	files := map[string]string{
		"SHOP.JSON": aList, "package.json": `{"name":"p","description":"d"}`,
		"labels.json": `[{"name":"bug","description":"d"}]`,
		"chart.yaml":  "a: {{ .b }}: [", "toolcrib.yaml": "tools: [{match: a/b}]", "notes.txt": "{",
		"node_modules/x/tools.json": aList, ".git/tools.json": aList,
	}
	inTree(t, files)
	var reader Reader
	if servers, err := reader.Read("."); err != nil || describe(servers) != "SHOP:1" || len(reader.Skipped) != 4 {
		t.Errorf("got %q with %d skipped, %v", describe(servers), len(reader.Skipped), err)
	}
	if _, err := reader.Read("package.json"); err == nil {
		t.Error("a named file that is no catalog must be an error")
	}
	for name, text := range map[string]string{
		"cut.json": aList[:20], "empty.json": "", "cut.yaml": "tools:\n  - name: [a\n",
	} {
		inTree(t, map[string]string{name: text, "shop.json": aList})
		if _, err := reader.Read("."); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOtherListsOfToolsArePassedOver(t *testing.T) {
	inTree(t, map[string]string{
		"shop.json":  aList,
		"bare.json":  `{"tools":[{"name":"a"}]}`,
		"ci.yaml":    "tools:\n  - {name: linter, version: 2.1, description: Checks the code.}\n",
		"agent.yaml": "model: m\ntools:\n  - name: get_tide\n",
		"chat.json":  `{"model":"m","tools":[]}`,
	})
	var reader Reader
	if servers, err := reader.Read("."); err != nil || describe(servers) != "bare:1 shop:1" ||
		len(reader.Skipped) != 3 {
		t.Errorf("got %q with %d skipped, %v", describe(servers), len(reader.Skipped), err)
	}
}

func TestALinkNeverShedsAConfiguredName(t *testing.T) {
	inTree(t, map[string]string{"catalog/shop.json": aList, "desk/a.json": aTool, "common/b.json": aList})
	for _, err := range []error{
		os.Link("catalog/shop.json", "hard.json"), os.Symlink("catalog", "soft"),
		os.Symlink("../common/b.json", "desk/b.json"),
	} {
		if err != nil {
			t.Skip(err)
		}
	}
	reader := Reader{Configured: NewOwners(map[string]string{"orders": "catalog/shop.json", "tickets": "desk"}).Of}
	for paths, want := range map[string]string{
		"hard.json": "orders:1", "soft": "orders:1", "desk": "tickets:2", "common desk": "tickets:2",
	} {
		if servers, err := reader.Read(strings.Fields(paths)...); err != nil || describe(servers) != want {
			t.Errorf("%s: got %q, %v; want %q", paths, describe(servers), err, want)
		}
	}
}

func TestAPatternForAContestedNameIsMistaken(t *testing.T) {
	inTree(t, map[string]string{"a/shop.json": aList, "b/shop.json": aList})
	servers, err := new(Reader).Read(".")
	if err != nil {
		t.Fatal(err)
	}
	c := catalog.New(servers...)
	c.Govern(catalog.Governing{Tools: []catalog.Entry{{Match: "shop/*"}}}, nil)
	if len(c.Unmatched) != 1 || !c.Unmatched[0].Mistaken {
		t.Errorf("got %+v", c.Unmatched)
	}
}

func TestNamesAreSafeAsFileNames(t *testing.T) {
	taken := map[string]bool{}
	got := []string{Unique("Shop", taken), Unique("shop", taken), catalog.CleanName("../../x")}
	if strings.Join(got, " ") != "Shop shop-2 x" {
		t.Errorf("got %q", got)
	}
}
