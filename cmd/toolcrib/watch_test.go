package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func TestWatchChecksAgainAtEachSave(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const config = "servers: {shop: {manifest: tools.yaml}}\n"
	save("toolcrib.yaml", config)
	save("tools.yaml", "[{name: search, description: Finds orders by their date., inputSchema: {type: object}}]")

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	reader, writer := io.Pipe()
	root := newRootCommand(&app{console: newConsole(writer, writer)})
	root.SetArgs([]string{"lint", "--watch"})
	go func() { writer.CloseWithError(root.ExecuteContext(ctx)) }()
	lines := bufio.NewScanner(reader)
	want := func(text string) {
		t.Helper()
		output := ""
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
			output += lines.Text() + "\n"
		}
		if !strings.Contains(output, text) {
			t.Fatalf("want %q in:\n%s", text, output)
		}
	}
	want("[vague-name]")
	save("toolcrib.yaml", config+"rulez: {}")
	want(`error: toolcrib.yaml:2:1: unknown key "rulez"`)
	save("toolcrib.yaml", config+"rules: {vague-name: error}")
	want("error[vague-name]")
	save("tools.yaml", "[{name: search_orders, description: Finds them by date., inputSchema: {type: object}}]")
	want("as tools.yaml changed")
	cancel()
	if lines.Scan() || lines.Err() != nil {
		t.Fatalf("after the interrupt: %q, %v", lines.Text(), lines.Err())
	}
}

func TestTheManualsProblemMatcherReadsFindings(t *testing.T) {
	page, err := os.ReadFile("../../docs/guides/coding-agents.md")
	if err != nil {
		t.Fatal(err)
	}
	file, err := document.ParseValue("tasks.json", []byte(codeBlocks(string(page), "json")[0]))
	if err != nil {
		t.Fatal(err)
	}
	matcher := file.Get("tasks").Elements()[0].Get("problemMatcher")
	pattern := regexp.MustCompile("(?m)" + matcher.Get("pattern", "regexp").Str())
	output := wantRun(t, 1, "Checked", "lint", "--all", "../../examples/flawed/tools.yaml")
	found := pattern.FindAllStringSubmatch(output, -1)
	first := []string{"3", "11", "warning", "vague-name"}
	if len(found) != strings.Count(output, "]: ") || !slices.Equal(found[0][2:6], first) {
		t.Errorf("the pattern finds %q in:\n%s", found, output)
	}
}
