package rules_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/notes"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

var update = flag.Bool("update", false, "rewrite the expected findings in testdata")

// declaredFile names the tools in the source code of the first server.
const declaredFile = "declared"

// lintFiles lints catalogs held in memory. Each is a server named by its stem, except toolcrib.yaml.
func lintFiles(t testing.TB, files ...txtar.File) *lint.Result {
	t.Helper()
	settings := &config.Config{}
	var servers []*catalog.Server
	notesDir := ""
	for _, f := range files {
		if server, isNotes := strings.CutPrefix(f.Name, notes.DefaultDir+"/"); isNotes {
			notesDir = cmp.Or(notesDir, t.TempDir())
			if err := os.WriteFile(filepath.Join(notesDir, server), f.Data, 0o666); err != nil {
				t.Fatal(err)
			}
			continue
		}
		if f.Name == declaredFile {
			servers[0].Unlisted = slices.DeleteFunc(strings.Fields(string(f.Data)), func(name string) bool {
				return slices.ContainsFunc(servers[0].Tools, func(t *catalog.Tool) bool { return t.Name == name })
			})
			continue
		}
		if f.Name != config.FileName {
			servers = append(servers, catalogtest.Server(t, f.Name, string(f.Data)))
			continue
		}
		var err error
		settings, err = config.Parse(catalogtest.File(t, f.Name, string(f.Data)))
		if err != nil {
			t.Fatal(err)
		}
	}
	c := settings.Catalog(servers)
	if notesDir != "" {
		set, err := notes.Open(notesDir, c)
		if err != nil {
			t.Fatal(err)
		}
		set.Attach()
	}
	result, err := lint.Run(c, rules.All(), settings.LintOptions(c))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// TestCases runs each archive in testdata. Its line "rules: ID..." names the rules under test, and its last file,
// "want", holds their findings, so an extra finding fails like a missing one.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			if want.Name != "want" {
				t.Fatal(`the last file must be "want"`)
			}
			got := describe(lintFiles(t, archive.Files[:len(archive.Files)-1]...), rulesUnderTest(t, archive))
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			} else if got != string(want.Data) {
				t.Errorf("got:\n%s\nwant:\n%s\nto accept: go test ./internal/lint/rules -update -run '%s$'",
					got, want.Data, t.Name())
			}
		})
	}
}

func rulesUnderTest(t *testing.T, archive *txtar.Archive) []string {
	_, line, _ := strings.Cut(string(archive.Comment), "rules:")
	line, _, _ = strings.Cut(line, "\n")
	ids := strings.Fields(line)
	if len(ids) == 0 || slices.ContainsFunc(ids, func(id string) bool { return rules.All().Lookup(id) == nil }) {
		t.Fatalf("the archive needs a line that names existing rules; it has %q", ids)
	}
	return ids
}

func describe(result *lint.Result, ids []string) string {
	var text strings.Builder
	for _, f := range result.Findings {
		if !slices.Contains(ids, f.Rule) {
			continue
		}
		fmt.Fprintf(&text, "%s[%s] %s#%s: %s\n  help: %s\n", f.Severity, f.Rule, f.ID(), f.Pointer, f.Message, f.Help)
		for _, related := range f.Related {
			fmt.Fprintf(&text, "  related: %s#%s\n", related.ID(), related.Pointer)
		}
	}
	return text.String()
}

func TestDocumentedExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			doc := rule.Doc
			if doc.Summary == "" || doc.Why == "" {
				t.Error("the rule needs a Summary and a Why")
			}
			if rule.OptIn && doc.Config == "" {
				doc.Config = "rules: {" + rule.ID + ": on}"
			}
			findings := func(example string) []*lint.Finding {
				files := []txtar.File{
					{Name: "shop.yaml", Data: []byte(example)}, {Name: config.FileName, Data: []byte(doc.Config)},
				}
				if doc.Peer != "" {
					files = append(files, txtar.File{Name: "crm.yaml", Data: []byte(doc.Peer)})
				}
				files = append(files, txtar.File{Name: declaredFile, Data: []byte(strings.Join(doc.Declared, " "))})
				if doc.Notes != "" {
					files = append(files, txtar.File{Name: notes.DefaultDir + "/shop.json", Data: []byte(doc.Notes)})
				}
				return slices.DeleteFunc(lintFiles(t, files...).Findings, func(f *lint.Finding) bool {
					return f.Rule != rule.ID
				})
			}
			bad := findings(doc.Bad)
			if len(bad) == 0 {
				t.Error("the bad example draws no finding")
			}
			if slices.ContainsFunc(bad, func(f *lint.Finding) bool { return f.Help == "" }) {
				t.Error("a finding gives no help")
			}
			for _, f := range findings(doc.Good) {
				t.Errorf("the good example draws: %s", f.Message)
			}
		})
	}
}
