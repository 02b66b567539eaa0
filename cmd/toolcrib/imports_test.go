package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/toolcrib/toolcrib/"

// layers lists the folders from the top down. Imports run down the list, and never between the folders of one row.
var layers = [][]string{
	{"internal/testkit", "e2e"},
	{"cmd"},
	{"internal/service"},
	{"report"},
	{"lint", "tokencount"},
	{"internal/given"},
	{"internal/report"},
	{"internal/serve"},
	{"index/runtime"},
	{"internal/project", "internal/backend"},
	{"internal/lint", "internal/diff", "internal/bundle", "internal/enrich", "internal/source"},
	{"internal/tokencount"},
	{"index/upstream"},
	{"index/guard"},
	{"internal/meaning"},
	{"internal/model"},
	{"index"},
	{"internal/engine"},
	{"internal/text"},
	{"index/policy"},
	{"internal/base"},
}

// bans lists what the order of the layers does not say.
var bans = []struct {
	imported string
	only     []string
	why      string
}{
	{"github.com/spf13/cobra", []string{"cmd"}, "flags belong to the command line"},
	{"os/signal", []string{"cmd", "internal/testkit"}, "a library leaves signals to its program"},
	{module + "internal/project/config", []string{"internal/project", "cmd", "index/runtime"}, "a package takes its own options"},
	{module + "index", []string{"cmd", "internal/serve", "internal/service", "internal/backend", "internal/report", "internal/project", "internal/diff", "internal/bundle",
		"internal/tokencount", "index", "internal/testkit"}, "what a tool says does not depend on the runtime; use index/policy"},
}

// runtimeModules is all that a program links by importing index.
var runtimeModules = []string{"github.com/blevesearch/snowballstem", "github.com/go-json-experiment/json", "github.com/klauspost/compress",
	"github.com/rivo/uniseg", "golang.org/x/text", strings.TrimSuffix(module, "/")}

func within(path, folder string) bool { return strings.HasPrefix(path+"/", module+folder+"/") }

// folderOf returns the deepest listed folder that holds a package, and its row.
func folderOf(path string) (folder string, row int) {
	for i, folders := range layers {
		for _, candidate := range folders {
			if within(path, candidate) && len(candidate) > len(folder) {
				folder, row = candidate, i
			}
		}
	}
	return folder, row
}

func goList(t *testing.T, args ...string) string {
	listing, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(listing)
}

func TestImportsRunDownward(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...")) {
		paths := strings.Fields(line)
		folder, row := folderOf(paths[0])
		if folder == "" {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if other, otherRow := folderOf(imported); other != "" && other != folder && otherRow <= row {
				t.Errorf("%s imports %s, which is not below it", paths[0], imported)
			}
			for _, ban := range bans {
				if imported == ban.imported && !slices.ContainsFunc(ban.only, func(f string) bool { return within(paths[0], f) }) {
					t.Errorf("%s imports %s: %s", paths[0], imported, ban.why)
				}
			}
		}
	}
}

func TestIndexLinksLittle(t *testing.T) {
	for _, linked := range strings.Fields(goList(t, "-deps", "-f", `{{with .Module}}{{.Path}}{{end}}`, module+"index")) {
		if !slices.Contains(runtimeModules, linked) {
			t.Errorf("index links %s", linked)
		}
	}
}
