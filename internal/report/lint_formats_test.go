package report

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/toolcrib/toolcrib/internal/bundle/eval"
	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/project"
)

const hostileText = "a|b`c</td><img src=x>[d](http://e) @f #1 ]]> %0A\n::error::g ##[h]\x1b\x00\uffff"

// hostileResult has n findings, made while the working directory is one below the root of a repository.
func hostileResult(t *testing.T, n int) *lint.Result {
	t.Chdir(t.TempDir())
	for _, directory := range []string{".git", "api"} {
		if err := os.Mkdir(directory, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir("api")
	place := lint.Place{
		Server: "shop", Tool: hostileText, Position: document.Position{File: "my tools,#1.json", Line: 3, Column: 5},
	}
	live := lint.Place{
		Server: "crm", Tool: "get", Live: true, Position: document.Position{File: "crm", Line: 1, Column: 1},
	}
	result := &lint.Result{Servers: 2, Tools: 2, Targets: []string{"mcp"}, Rules: rules.All()}
	edit := lint.Edit{Range: document.Range{Position: place.Position, EndLine: 3, EndColumn: 9}}
	fixes := []*lint.Fix{
		{Message: hostileText, Safe: true, Edits: []lint.Edit{edit}}, {Message: hostileText, Paste: hostileText},
	}
	for range n - 1 {
		result.Findings = append(result.Findings, &lint.Finding{
			Rule: "duplicate-key", Severity: lint.Warning, Place: place, Message: hostileText, Help: hostileText,
			Related: []lint.Place{live, live},
			Fixes:   fixes,
		})
	}
	result.Findings = append(result.Findings, &lint.Finding{
		Rule: "unused-ignore", Severity: lint.Error, Place: live, Message: "the last",
	})
	return result
}

func renderLint(t *testing.T, format string, result *lint.Result) string {
	var output bytes.Buffer
	if err := Lint(&output, format, result, Options{FailOn: lint.Error}); err != nil {
		t.Fatal(err)
	}
	return output.String()
}

// officialSARIFSchema comes from go-sarif's source, since that package validates only what it has itself encoded.
func officialSARIFSchema(t *testing.T) *document.Node {
	directory, err := exec.Command("go", "list", "-f", "{{.Dir}}",
		"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := document.ReadText(filepath.Join(strings.TrimSpace(string(directory)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	file, err := document.ParseText("sarif.json", source[strings.Index(source, "`")+1:strings.LastIndex(source, "`")])
	if err != nil {
		t.Fatal(err)
	}
	return file.Roots[0]
}

func TestSARIF(t *testing.T) {
	official, err := schema.Compile(officialSARIFSchema(t))
	if err != nil {
		t.Fatal(err)
	}
	result := hostileResult(t, 3)
	for _, r := range []*lint.Result{result, {}} {
		file, err := document.ParseText("out.json", renderLint(t, "sarif", r))
		if err == nil {
			err = schema.Validate(official, file.Roots[0])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func() *sarif.Run {
		log, err := sarif.FromString(renderLint(t, "sarif", result))
		if err != nil {
			t.Fatal(err)
		}
		return log.Runs[0]
	}
	run := read()
	first := run.Results[0]
	rule := run.Tool.Driver.Rules[run.Results[0].RuleIndex]
	uri := *first.Locations[0].PhysicalLocation.ArtifactLocation.URI
	if uri != "api/my%20tools,%231.json" {
		t.Errorf("the path is %s", uri)
	}
	if len(first.Fixes) != 1 || *first.Fixes[0].ArtifactChanges[0].Replacements[0].DeletedRegion.EndColumn != 9 {
		t.Errorf("the fixes are %v", first.Fixes)
	}
	if *rule.ID != "duplicate-key" || !strings.Contains(*rule.Help.Markdown, "```yaml") ||
		len(first.RelatedLocations) != 2 {
		t.Errorf("the rule is %s, with %d related places", *rule.ID, len(first.RelatedLocations))
	}
	result.Findings[0].Line = 90
	result.Findings[0].Message = "reworded"
	const key = "toolcrib/v1"
	fingerprint := first.PartialFingerprints[key]
	if fingerprint != read().Results[0].PartialFingerprints[key] ||
		fingerprint == run.Results[1].PartialFingerprints[key] {
		t.Error("a fingerprint must survive a move, and belong to one result")
	}
}

func TestAnnotations(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(renderLint(t, "github", hostileResult(t, 2))), "\n")
	if len(lines) != 3 || lines[0] != "::error title=unused-ignore::crm/get: the last" ||
		!strings.HasPrefix(lines[1], "::warning file=api/my tools%2C#1.json,line=3,col=5,title=duplicate-key::") ||
		!strings.Contains(lines[1], "%250A") || strings.Contains(lines[1], "##[") {
		t.Errorf("got:\n%s", strings.Join(lines, "\n"))
	}
}

func TestJUnit(t *testing.T) {
	var read junitReport
	if err := xml.Unmarshal([]byte(renderLint(t, "junit", hostileResult(t, 3))), &read); err != nil {
		t.Fatal(err)
	}
	shop := read.Suites[1]
	if read.Tests != 3 || read.Failures != 1 || shop.Skipped != 2 || shop.Cases[0].Name == shop.Cases[1].Name ||
		!strings.Contains(shop.Cases[0].Skipped.Text, "]]>") {
		t.Errorf("got %+v and %+v", read, shop)
	}
	clean := renderLint(t, "junit", &lint.Result{})
	if !strings.Contains(clean, `tests="1" failures="0"`) {
		t.Errorf("with no findings:\n%s", clean)
	}
}

func TestMarkdownText(t *testing.T) {
	for text, want := range map[string]string{
		"get_order: a.b (c)":     "get_order: a.b (c)",
		"_a_ *b* `c` ~d~ $e$ \\": "\\_a\\_ \\*b\\* \\`c\\` \\~d\\~ \\$e\\$ \\\\",
		"<b>|&amp;\n":            `&lt;b\>&#124;\&amp;\\n`,
		"![a](http://www.b) :x:": `!\[a\](http\://www\.b) \:x:`,
		"@team #12":              "@&#8203;team #&#8203;12",
	} {
		got := markdownText(text)
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestMarkdownFitsInAComment(t *testing.T) {
	const many = 5000
	findings := hostileResult(t, many)
	found := &project.Review{
		All: findings, New: findings, FailOn: lint.Error, Diff: &diff.Result{FailOn: diff.Breaking},
		Search: &project.SearchChange{Comparison: &eval.Comparison{}},
	}
	long := strings.Repeat(hostileText, 100)
	for i := range many {
		found.Diff.Changes = append(found.Diff.Changes, &diff.Change{
			Kind: "description-changed", Level: []diff.Level{diff.Breaking, diff.Risky}[i%2], Server: "shop",
			Tool: fmt.Sprint(i), Message: hostileText, New: long[:i%len(long)],
		})
		found.Search.Regressions = append(found.Search.Regressions,
			eval.Regression{Query: long, BeatenBy: []string{long}})
	}
	summary := (review{found}).markdown("toolcrib", commentBytes)
	for _, page := range []string{summary, renderLint(t, "markdown", findings)} {
		if len(page) > 65_536 || !strings.Contains(page, "the last") || !strings.Contains(page, " more.\n") ||
			strings.Contains(page, "<img") {
			t.Errorf("%d bytes:\n%.2000s", len(page), page)
		}
	}
	for _, heading := range []string{
		"### New findings", "### Search regressions", "### Breaking changes", "2,500 other changes",
	} {
		if !strings.Contains(summary, heading) {
			t.Errorf("no room was left for %s", heading)
		}
	}
}
