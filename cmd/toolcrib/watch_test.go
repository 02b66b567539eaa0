package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"testing"
	"time"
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
