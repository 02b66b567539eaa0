package lint

import (
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// fixesOf returns, for each tool of a file, a fix with edits that sets one member.
func fixesOf(t *testing.T, text, key, value string) (fixes []*Fix) {
	file, err := document.ParseText("tools.json", text)
	if err != nil {
		t.Fatal(err)
	}
	server := &catalog.Server{}
	for _, definition := range file.Roots[0].Elements() {
		tool := catalog.NewTool(file, definition)
		tool.Server = server
		fix := &Fix{
			Tool: tool.Name, tool: tool, Changes: []document.Change{
				{Op: document.Set, Path: []string{key}, Value: document.NewString(value)},
			},
		}
		edits, _ := file.Edits(definition, fix.Changes)
		fix.SetEdits(edits)
		fixes = append(fixes, fix)
	}
	return fixes
}

func TestABatchGivesNoTwoToolsOneName(t *testing.T) {
	for key, want := range map[string]int{"name": 1, "title": 2} {
		var batch Batch
		for _, fix := range fixesOf(t, `[{"name": "get"}, {"name": "fetch"}]`, key, "get_order") {
			batch.Add(fix)
		}
		if len(batch.Fixes) != want {
			t.Errorf("%s: %d fixes go together, want %d", key, len(batch.Fixes), want)
		}
	}
}
