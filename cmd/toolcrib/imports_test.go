package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/toolcrib/toolcrib/"

// layers lists the packages from the top down. A package's subdirectories are in its layer unless listed themselves.
var layers = []string{
	"internal/bench", "cmd/toolcrib", "report/html", "report",
	"internal/serve", "internal/starter", "internal/pull", "internal/clients", "internal/live", "internal/config",
	"internal/locate", "internal/repo", "lint", "internal/diff", "internal/eval", "internal/export", "internal/bundle", "tokencount",
	"internal/confusable", "internal/prose", "internal/naming", "internal/infer", "internal/hosts",
	"catalog", "internal/schema", "internal/document",
	"internal/embedtest", "index/embed", "index", "internal/rank", "internal/crib", "internal/alias", "internal/words",
	"internal/term", "internal/atomicfile", "internal/parallel", "internal/suggest", "internal/glob",
}

func layerOf(path string) int {
	for path = strings.TrimPrefix(path, module); !slices.Contains(layers, path); {
		parent := strings.LastIndexByte(path, '/')
		if parent < 0 {
			return -1
		}
		path = path[:parent]
	}
	return slices.Index(layers, path)
}

func TestImportsRunDownward(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) < layerOf(paths[0]) {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
		}
	}
}
