package locate

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

var update = flag.Bool("update", false, "rewrite the expected output")

// An archive holds source files, the tools that they make as tools.yaml, and "want". Its comment has a request a line:
// "at TOOL POINTER", "set TOOL POINTER JSON", "delete TOOL POINTER" or "rename TOOL POINTER JSON".
func readArchives(t testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/*.txtar")
	archives := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		archives[path] = archive
	}
	return archives
}

// answer returns what each request of an archive gives. It fails the test if an edit leaves a file that cannot be parsed.
func answer(t *testing.T, archive *txtar.Archive) string {
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	servers, err := new(manifest.Reader).Read(filepath.Join(dir, "tools.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	code := Read(dir, ProjectFiles(dir), nil)
	sources := code.Sources(servers[0], Trust{Listed: true})
	code.Digests(servers[0], sources, Trust{})
	var answers strings.Builder
	for request := range strings.Lines(string(archive.Comment)) {
		words := strings.SplitN(strings.TrimSpace(request), " ", 4)
		tool := servers[0].Tools[slices.IndexFunc(servers[0].Tools, func(tool *catalog.Tool) bool { return tool.Name == words[1] })]
		source, path := sources[tool], strings.Split(words[2], "/")[1:]
		answers.WriteString(request)
		switch node, _ := tool.Definition.Reach(path); {
		case source == nil:
			answers.WriteString("  not found\n")
		case words[0] == "at":
			at, file := source.Place(node, len(node.Children()) > 0)
			_, text := file.Excerpt(at.Position, 50)
			if marked := []rune(text); at.EndLine == at.Line {
				text = string(marked[:min(at.EndColumn-at.Column, len(marked))])
			}
			fmt.Fprintf(&answers, "  %s:%d %s\n", filepath.Base(at.File), at.Line, text)
		default:
			value, _ := document.ParseValue("value.json", []byte(append(words, "null")[3]))
			answers.WriteString(outcome(t, source, []document.Change{{Op: document.Op(words[0]), Path: path, Value: value}}))
		}
	}
	return answers.String()
}

func outcome(t *testing.T, source *Source, changes []document.Change) (lines string) {
	edits, certain := source.Edits(changes)
	if !certain {
		return fmt.Sprintf("  paste %q\n", source.Paste(changes))
	}
	if len(edits) == 0 {
		return "  already so\n"
	}
	file := edits[0].File
	var plain []splice.Edit
	for _, edit := range edits {
		plain = append(plain, edit.Edit)
	}
	edited := splice.Apply(file.Text, plain)
	if _, err := syntax.Parse(file.Name, edited); err != nil {
		t.Fatalf("%v in what became of\n%s\nwhich is\n%s", err, file.Text, edited)
	}
	for line := range strings.Lines(splice.Unified("", file.Text, edited)) {
		if (line[0] == '+' || line[0] == '-') && !strings.HasSuffix(line, "/\n") {
			lines += "  " + line
		}
	}
	return lines
}

func TestIdioms(t *testing.T) {
	for path, archive := range readArchives(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			got, want := answer(t, archive), &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			} else if got != string(want.Data) {
				t.Errorf("%sto accept: go test ./internal/source/locate -update", splice.Unified("want", string(want.Data), got))
			}
			windows := &txtar.Archive{Comment: archive.Comment}
			for _, file := range archive.Files {
				windows.Files = append(windows.Files, txtar.File{Name: file.Name, Data: []byte("\ufeff" + strings.ReplaceAll(string(file.Data), "\n", "\r\n"))})
			}
			if saved := answer(t, windows); strings.ReplaceAll(saved, "\r\n", "\n") != got {
				t.Errorf("with a byte order mark and CRLF:\n%s", splice.Unified("want", got, saved))
			}
		})
	}
}

// FuzzEdit puts any text in place of an archive's first file. Whatever parsed before an edit must parse after it.
func FuzzEdit(f *testing.F) {
	archives := readArchives(f)
	for path, archive := range archives {
		f.Add(path, archive.Files[0].Data)
	}
	f.Fuzz(func(t *testing.T, path string, text []byte) {
		if archive := archives[path]; archive != nil {
			files := slices.Clone(archive.Files)
			files[0].Data = text
			answer(t, &txtar.Archive{Comment: archive.Comment, Files: files})
		}
	})
}
