package manifest_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
)

const oneTool = `{"tools": [
  {"name": "get_order", "description": "Get an order.", "inputSchema": {"properties": {"id": {}}}}
]}`

func readOutline(t *testing.T) (c *catalog.Catalog, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "shop.json")
	if err := os.WriteFile(path, []byte(oneTool), 0o600); err != nil {
		t.Fatal(err)
	}
	servers, err := (&manifest.Reader{DropTreesOver: 1}).Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return catalog.New(servers...), path
}

func TestOutlineHasItsTreeOnlyInItsTurn(t *testing.T) {
	c, _ := readOutline(t)
	tool := c.Tools[0]
	var schema weak.Pointer[document.Node]
	var text weak.Pointer[byte]
	c.InTurn(func(catalog.Turn) {
		if tool.InputSchema == nil {
			t.Fatal("the tool has no schema in its turn")
		}
		schema = weak.Make(tool.InputSchema)
		text = weak.Make(unsafe.StringData(tool.File.Text))
	})
	runtime.GC()
	if schema.Value() != nil || text.Value() != nil {
		t.Error("the tree or the text outlived the turn")
	}
	at := tool.File.Position(tool.At())
	before, _ := tool.File.Excerpt(at, 20)
	if at.Line != 2 || at.Column != 12 || before != `  {"name": ` {
		t.Errorf("the name is at %v, after %q", at, before)
	}
	if !tool.HasParameter("id") || tool.HasParameter("name") || tool.Description != "Get an order." {
		t.Errorf("the outline has lost something: %+v", tool)
	}
}

func TestFileThatChangesBetweenTurnsIsAnError(t *testing.T) {
	c, path := readOutline(t)
	if err := os.WriteFile(path, []byte(`{"tools": []}`), 0o600); err != nil {
		t.Fatal(err)
	}
	c.InTurn(func(catalog.Turn) {})
	if err := c.Err(); err == nil || !strings.Contains(err.Error(), "changed while it was being read") {
		t.Errorf("got %v", err)
	}
}
