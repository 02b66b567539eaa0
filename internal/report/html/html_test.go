package html

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func reportAt(t testing.TB, path, content string) Report {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	c := catalog.New(must(new(manifest.Reader).Read(path))...)
	return Report{Catalog: c, Audit: tokencount.Run(c, tokencount.Options{Breakdowns: math.MaxInt}), Lint: must(lint.Run(c, rules.All(), lint.Options{}))}
}

func reportOf(t testing.TB, content string) Report {
	t.Helper()
	return reportAt(t, filepath.Join(t.TempDir(), "shop.yaml"), content)
}

// between returns what a browser would take for an element's text.
func between(page []byte, start, end string) string {
	_, text, _ := strings.Cut(string(page), start)
	text, _, _ = strings.Cut(text, end)
	return text
}

func findingOf(t *testing.T, d data, rule string) finding {
	t.Helper()
	i := slices.IndexFunc(d.Lint.List, func(f finding) bool { return f.Rule == rule })
	if i < 0 {
		t.Fatalf("no %s among %+v", rule, d.Lint.List)
	}
	return d.Lint.List[i]
}

func TestTextCannotLeaveItsElement(t *testing.T) {
	const hostile = `</ScRiPt><!--<script>{{script}}{{data}}&amp;`
	report := reportOf(t, fmt.Sprintf("- {name: %[1]q, description: %[1]q, inputSchema: {properties: {%[1]q: {}}}}", hostile))
	report.Title = "</title>\u202e" + hostile
	page := must(report.Page())

	stored := between(page, `type="application/json">`, "<")
	var d data
	if err := json.Unmarshal([]byte(stored), &d); err != nil {
		t.Fatal(err)
	}
	if got := d.Tools[0]; got.Name != hostile || got.Description != hostile || got.Optional[0] != hostile {
		t.Errorf("the text changed: %+v", got)
	}
	if title := between(page, "<title>", "</title>"); strings.ContainsAny(title, "<\u202e") || !strings.Contains(title, "{{script}}{{data}}") {
		t.Errorf("the title is %q", title)
	}
	if scripts := bytes.Count(bytes.ToLower(page), []byte("<script")); scripts != 2 || bytes.Contains(page, []byte("<!--")) {
		t.Errorf("the page has %d scripts, or a comment", scripts)
	}
}

func TestThePolicyAdmitsEveryAsset(t *testing.T) {
	page := must(reportOf(t, "- {name: get_order, inputSchema: {type: object}}").Page())
	policy := between(page, `"Content-Security-Policy" content="`, `"`)
	style, script := between(page, "<style>", "</style>"), between(page, `<script type="module">`, "</script>")
	for _, want := range []string{"default-src 'none';", "style-src " + hashSource(style) + ";", "script-src " + hashSource(script) + ";"} {
		if !strings.Contains(policy, want) {
			t.Errorf("no %s in %s", want, policy)
		}
	}
	for _, file := range must(fs.ReadDir(assets, "assets")) {
		if name := file.Name(); name != "page.html" && !strings.Contains(style+script, join(name)) {
			t.Errorf("%s is not in the page", name)
		}
	}
}

func TestPlacesDoNotDependOnTheMachine(t *testing.T) {
	const content = "- {name: get, inputSchema: {type: object}}"
	if place := findingOf(t, reportOf(t, content).data(), "vague-name").Place; place != "shop.yaml:1" {
		t.Errorf("outside a repository the place is %q", place)
	}
	var pages [][]byte
	for range 2 {
		root := t.TempDir()
		for _, directory := range []string{".git", "tools"} {
			if err := os.Mkdir(filepath.Join(root, directory), 0o777); err != nil {
				t.Fatal(err)
			}
		}
		pages = append(pages, must(reportAt(t, filepath.Join(root, "tools", "shop.yaml"), content).Page()))
	}
	if !bytes.Equal(pages[0], pages[1]) || !bytes.Contains(pages[0], []byte(`"place":"tools/shop.yaml:1"`)) {
		t.Error("two checkouts give different pages, or not the path in the repository")
	}
}

func TestFindingsTellNamesakesApart(t *testing.T) {
	d := reportOf(t, `
- {name: get_order, description: Get an order., inputSchema: {type: object}}
- {inputSchema: {type: object, properties: {id: {type: int}}}, name: get_order, description: Get a faulty order.}
- {name: get_order, description: Get an old order., inputSchema: {type: object}}
`).data()
	if tools := findingOf(t, d, "name-collision").Tools; len(tools) != 3 {
		t.Errorf("the collision is of tools %v", tools)
	}
	if tools := findingOf(t, d, "invalid-schema").Tools; len(tools) != 1 || d.Tools[tools[0]].Description != "Get a faulty order." {
		t.Errorf("the fault is put on tools %v of %+v", tools, d.Tools)
	}
}

func TestAFoldedFindingKeepsEachToolsPlace(t *testing.T) {
	d := reportOf(t, "- {name: get_order, inputSchema: {type: object}}\n- {name: list_refunds, inputSchema: {type: object}}").data()
	var got []string
	for _, part := range findingOf(t, d, "missing-annotations").Folded {
		got = append(got, d.Tools[part.Tools[0]].Name+" "+part.Place)
	}
	if want := []string{"get_order shop.yaml:1", "list_refunds shop.yaml:2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAHugeToolTakesLittleRoom(t *testing.T) {
	var properties []string
	for i := range 500 {
		properties = append(properties, fmt.Sprintf("p%d: {type: string, description: A line of the address.}", i))
	}
	report := reportOf(t, fmt.Sprintf("- {name: %s, description: %s, inputSchema: {type: object, required: [p1], properties: {%s}}}",
		strings.Repeat("get_", 1000), strings.Repeat("查询订单。", 5000), strings.Join(properties, ", ")))
	d := report.data()
	got := d.Tools[0]
	if !got.Cut || got.Unlisted != 500-mostParameters || !slices.Equal(got.Required, []string{"p1"}) {
		t.Errorf("cut %t, %d unlisted, %q required", got.Cut, got.Unlisted, got.Required)
	}
	if sum := got.Parts[0] + got.Parts[1] + got.Parts[2] + got.Parts[3]; sum != report.Audit.Total {
		t.Errorf("the parts add up to %d of %d", sum, report.Audit.Total)
	}
	if size := len(must(json.Marshal(d))); size > 15_000 {
		t.Errorf("the data takes %d bytes", size)
	}
}

func TestHunksShowEachEditInItsOwnLines(t *testing.T) {
	long := strings.Repeat("单", 100)
	beside := strings.Repeat("单", mostBeside/3)
	for _, c := range []struct {
		text  string
		edits []splice.Edit
		want  string
	}{
		{"a\r\nb c\r\nd\r\ne", []splice.Edit{
			splice.Replace(11, 12, "E"), splice.Replace(3, 4, "B"), splice.Replace(5, 6, "C"),
		}, "[{f.yaml:2 [b c] [B C]} {f.yaml:4 [e] [E]}]"},
		{"a\nb\n", []splice.Edit{splice.Replace(1, 1, "\nnew")}, "[{f.yaml:2 [] [new]}]"},
		{"a\nb\nc\n", []splice.Edit{splice.Replace(2, 4, "")}, "[{f.yaml:2 [b] []}]"},
		{long + "x" + long, []splice.Edit{splice.Replace(300, 301, "y")},
			fmt.Sprintf("[{f.yaml:1 […%[1]sx%[1]s…] […%[1]sy%[1]s…]}]", beside)},
	} {
		file := &document.File{Name: filepath.Join(t.TempDir(), "f.yaml"), Text: c.text}
		var edits []document.Edit
		for _, edit := range c.edits {
			edits = append(edits, document.Edit{File: file, Edit: edit})
		}
		offered := &lint.Fix{}
		offered.SetEdits(edits)
		if got := fmt.Sprint(newFix(offered, fileNames{}).Hunks); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
