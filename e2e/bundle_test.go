//go:build e2e

package e2e

import (
	"bytes"
	"debug/buildinfo"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index"
)

func buildShopBundle(t *testing.T, dir string) string {
	t.Helper()
	toolcrib(t, dir, 0, "index", "build", "--config", filepath.Join(repoRoot, "examples", "shop", "toolcrib.yaml"))
	return filepath.Join(dir, "tools.crib")
}

// readInPython runs the example reader with no site packages, so that it has only the standard library.
func readInPython(t *testing.T, status int, args ...string) output {
	t.Helper()
	reader := filepath.Join(repoRoot, "examples", "python", "crib.py")
	return expect(t, status, command(t, t.TempDir(), "python3", append([]string{"-I", "-S", reader}, args...)...))
}

func wantSameJSON(t *testing.T, text string, value any) {
	t.Helper()
	encoded, err := json.Marshal(value)
	must(t, err)
	var got, want any
	must(t, json.Unmarshal([]byte(text), &got))
	must(t, json.Unmarshal(encoded, &want))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("Python gave:\n%s\nGo gave:\n%s", text, encoded)
	}
}

func TestPythonReaderAgreesWithGo(t *testing.T) {
	for _, path := range []string{buildShopBundle(t, t.TempDir()), filepath.Join(repoRoot, "index", "testdata", "format-1.crib")} {
		b, err := index.Open(path)
		must(t, err)
		defer b.Close()
		for _, route := range []string{"support", "finance", "", "nowhere"} {
			for _, caller := range []index.Caller{
				{},
				{Roles: []string{"clerk"}, Tenant: "acme"},
				{Roles: []string{"clerk"}, Scopes: []string{"refunds:write", "privacy:erase"}, Tenant: "lotus"},
				{Roles: []string{"clerk", "manager"}},
			} {
				caller.Route = route
				compareReaders(t, path, b, caller)
			}
		}
	}
}

func compareReaders(t *testing.T, path string, b *index.Bundle, caller index.Caller) {
	args := []string{path, "--digest", b.Digest(), "--route", caller.Route, "--tenant", caller.Tenant}
	for _, role := range caller.Roles {
		args = append(args, "--role", role)
	}
	for _, scope := range caller.Scopes {
		args = append(args, "--scope", scope)
	}
	surface, err := b.Surface(caller)
	if err != nil {
		readInPython(t, 2, args...)
		return
	}
	pinned := []string{}
	for _, card := range surface.Pinned() {
		pinned = append(pinned, card.ID)
	}
	wantSameJSON(t, readInPython(t, 0, args...).stdout, map[string]any{"digest": b.Digest(), "tools": surface.Cards(), "pinned": pinned})

	var visible, hidden []string
	var definitions []json.RawMessage
	for _, card := range b.Unrestricted().Cards() {
		if definition, err := surface.Load(card.ID); err == nil {
			visible, definitions = append(visible, card.ID), append(definitions, definition.JSON)
		} else {
			hidden = append(hidden, card.ID)
		}
	}
	if len(visible) > 0 {
		wantSameJSON(t, readInPython(t, 0, slices.Concat(args, visible)...).stdout, map[string]any{"definitions": definitions})
	}
	wantContains(t, readInPython(t, 2, slices.Concat(args, hidden[:1])...).stderr, "unknown tool")
}

func TestPythonReaderRefusesWhatGoDoes(t *testing.T) {
	dir := t.TempDir()
	path := buildShopBundle(t, dir)
	// The archive is zipped again, so that only the bundle's own checksums can notice.
	const alter = `import sys, zipfile
source, target, member, old, new = sys.argv[1:]
with zipfile.ZipFile(source) as original, zipfile.ZipFile(target, "w") as copy:
    for name in original.namelist():
        data = original.read(name)
        copy.writestr(name, data.replace(old.encode(), new.encode()) if name.startswith(member) else data)`
	caller := []string{"orders/order_get", "--route", "support", "--role", "clerk"}
	for _, test := range []struct{ member, old, replacement, want string }{
		{"manifest.json", `"format": 1`, `"format": 9`, "format too new"},
		{"manifest.json", "orders/order_delete", "orders/order_delet*", "does not match its"},
		{"cards.json", `"destructive"`, `"read"       `, "does not match its checksum"},
		{"definitions/", "Get one order", "Bin one order", "does not match its checksum"},
	} {
		altered := filepath.Join(dir, "altered.crib")
		expect(t, 0, command(t, dir, "python3", "-c", alter, path, altered, test.member, test.old, test.replacement))
		wantContains(t, readInPython(t, 2, append([]string{altered}, caller...)...).stderr, test.want)
		wantContains(t, toolcrib(t, dir, 2, append([]string{"index", "show", altered}, caller...)...).stderr, test.want)
	}
	wantContains(t, readInPython(t, 2, path, "--digest", "").stderr, "not the expected bundle")
	data, err := os.ReadFile(path)
	must(t, err)
	writeFile(t, path, string(data[:len(data)/2]))
	wantContains(t, readInPython(t, 2, path).stderr, "damaged bundle")
}

// The program is the one in docs/reference/library.md.
func TestAProgramOutsideTheModuleEmbedsABundle(t *testing.T) {
	dir := t.TempDir()
	page, err := os.ReadFile(filepath.Join(repoRoot, "docs", "reference", "library.md"))
	must(t, err)
	_, program, _ := bytes.Cut(page, []byte("```go\n"))
	program, _, _ = bytes.Cut(program, []byte("\n```"))
	writeFile(t, filepath.Join(dir, "main.go"), string(program))
	crib := buildShopBundle(t, dir)
	must(t, install(dir, "go", "mod", "init", "example.com/agent"))
	must(t, install(dir, "go", "mod", "edit", "-replace", "github.com/toolcrib/toolcrib="+repoRoot))
	must(t, install(dir, "go", "mod", "tidy"))
	must(t, install(dir, "go", "build", "-o", "agent", "."))
	must(t, os.Remove(crib))

	agent := filepath.Join(dir, "agent")
	wantContains(t, expect(t, 0, command(t, dir, agent)).stdout,
		"ask the user about orders/order_cancel", "send orders__shipment_track", "send orders__order_cancel",
		"show the user: Allow a call of orders/order_cancel?", `call order_cancel on orders with {"order_id":"ORD-1",`)

	info, err := buildinfo.ReadFile(agent)
	must(t, err)
	for _, module := range info.Deps {
		if strings.Contains(module.Path, "modelcontextprotocol") || strings.Contains(module.Path, "cobra") {
			t.Errorf("the program links %s", module.Path)
		}
	}
	// The vocabularies are files of this module, which only the size would show.
	if file, err := os.Stat(agent); err != nil || file.Size() > 12<<20 {
		t.Errorf("the program is over 12 MiB: %v, %v", file, err)
	}
}
