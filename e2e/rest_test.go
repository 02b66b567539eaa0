//go:build e2e && unix

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestServeCallsAFastAPIApplication(t *testing.T) {
	t.Parallel()
	dir, address := t.TempDir(), freeAddress(t)
	programs := pipInstall(t, "fastapi", "fastapi==0.170.9", "python-multipart==0.0.37", "uvicorn==0.58.0")
	script := filepath.Join(repoRoot, "e2e/testdata/openapi/library_app.py")
	port := strings.TrimPrefix(address, "127.0.0.1:")
	startListening(t, command(t, dir, filepath.Join(programs, "python"), script, port, "openapi.json"), address)
	writeFile(t, filepath.Join(dir, "toolcrib.yaml"), `
servers:
  library:
    manifest: openapi.json
    base_url: http://`+address+`
    headers: {X-Api-Key: "${LIBRARY_KEY}"}
    operations: {output_schemas: true}
`)
	toolcrib(t, dir, 0, "index", "build")

	client := officialClient(t, "TypeScript")
	serve := command(t, dir, client[0], client[1], "2026-07-28",
		"env", "LIBRARY_KEY=k-5d1c9e77a0b34f12", binary, "serve", "tools.crib", "--config", "toolcrib.yaml")
	h := startHost(t, serve)
	h.read()
	for _, c := range []struct {
		tool, arguments, want string
		succeeds, asks        bool
	}{
		{"save_book", `{"code":"潮 1?","title":"Tides","tags":["sea","a&b"]}`, "Tides", true, true},
		{"get_book", `{"code":"潮 1?"}`, "Tides", true, false},
		{"list_books", `{"filter_tag":["sea","a&b"]}`, "Tides", true, false},
		{"list_books", `{"filter_tag":["sea","sky"]}`, "[]", true, false},
		{"create_loan", `{"reader":"A+B","days":3}`, "A+B for 3 days", true, true},
		// A value that looks like a path is the file's content.
		{"upload_review", `{"review":"@toolcrib.yaml"}`, "@toolcrib.yaml", true, true},
		{"delete_book", `{"code":"潮 1?"}`, "HTTP 204", true, true},
		{"get_book", `{"code":"潮 1?"}`, "no book 潮 1?", false, false},
	} {
		reply := h.call(c.succeeds, true, "call_tool",
			fmt.Sprintf(`{"id":"library/%s","arguments":%s}`, c.tool, c.arguments))
		wantContains(t, reply.Text, c.want)
		asked := reply.Asked != ""
		if asked != c.asks {
			t.Errorf("%s: the user was asked %q", c.tool, reply.Asked)
		}
	}
	must(t, h.calls.Close())
	must(t, h.cmd.Wait())
}
