package locate

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

func digestsOf(t *testing.T, files string) map[string]string {
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(files)), dir); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	return Read(".", ProjectFiles("."), nil).Digests(&catalog.Server{}, nil, Trust{})
}

// Each archive is a server. Its comment has an edit a line: "stale" or "fresh", then "OLD ==> NEW", with \n for a new line.
func TestDigestsChangeWithTheToolsAlone(t *testing.T) {
	paths, _ := filepath.Glob("testdata/digests/*.txtar")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		edits := string(txtar.Parse(data).Comment)
		files := strings.TrimPrefix(string(data), edits)
		t.Run(filepath.Base(path), func(t *testing.T) {
			before := digestsOf(t, files)
			if !maps.Equal(before, digestsOf(t, strings.ReplaceAll(files, "\n", "\r\n"))) {
				t.Error("CRLF changes the digests")
			}
			for line := range strings.Lines(edits) {
				verdict, edit, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
				old, now, _ := strings.Cut(strings.ReplaceAll(edit, `\n`, "\n"), " ==>")
				if !strings.Contains(files, old) {
					t.Fatalf("the server lacks %q", old)
				}
				after := digestsOf(t, strings.Replace(files, old, strings.TrimPrefix(now, " "), 1))
				if maps.Equal(before, after) != (verdict == "fresh") {
					t.Errorf("not so: %s", line)
				}
			}
		})
	}
}
