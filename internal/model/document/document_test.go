package document

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func parse(t *testing.T, name, text string) *File {
	t.Helper()
	file, err := Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func compact(file *File) string {
	var values []string
	for _, root := range file.Roots {
		values = append(values, root.String())
	}
	return strings.Join(values, " ")
}

func TestParse(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("{\"名\": 1}\r\n")
	for _, c := range []struct{ about, name, text, want string }{
		{
			"order and numbers stay", "a.json", `{"b": 1.0, "a": 9007199254740993, "c": 1E2}`,
			`{"b":1.0,"a":9007199254740993,"c":1E2}`,
		},
		{"escapes", "a.json", `"\u00e9\/<\ud83d\ude00\n\u001f"`, `"é/<😀\n\u001f"`},
		{"a lone surrogate", "a.json", `"cut \ud83d"`, "\"cut \uFFFD\""},
		{"BOM", "a.json", "\uFEFF[1]", `[1]`},
		{"UTF-16", "a.json", utf16, `{"名":1}`},
		{
			"comments and trailing commas", "a.json",
			"// c\n{\"u\": \"http://x/*,]\", /* ] */ \"a\": [1, // d\n],} // end", `{"u":"http://x/*,]","a":[1]}`,
		},
		{"JSON Lines", "a.jsonl", "{\"a\":1}\r\n\r\n{\"a\":2}\n", `{"a":1} {"a":2}`},
		{"JSON by its first character", "a.snap", "\t{\"a\":\"\\/\"}", `{"a":"/"}`},
		{
			"YAML scalars", "a.YML", "[yes, ~, True, 010, 0x1F, 1.10, +1.5, 2024-01-01, .inf, '1']",
			`["yes",null,true,10,31,1.10,1.5,"2024-01-01",".inf","1"]`,
		},
		{"YAML keys", "a.yaml", "200: a\r\nnull: b\r\n", `{"200":"a","null":"b"}`},
		{"YAML documents", "a.yaml", "---\na: 1\n---\n---\na: 2\n", `{"a":1} {"a":2}`},
		{
			"YAML merges", "a.yaml", "- &x {a: 1, b: 1}\n- &y {b: 2, c: 2}\n- {<<: [*x, *y], a: 3}",
			`[{"a":1,"b":1},{"b":2,"c":2},{"b":1,"c":2,"a":3}]`,
		},
		{"nothing", "a.yaml", "# only a comment\n", ""},
	} {
		file := parse(t, c.name, c.text)
		got := compact(file)
		if got != c.want || len(file.Repeated) > 0 {
			t.Errorf("%s: got %s with %d repeats, want %s", c.about, got, len(file.Repeated), c.want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 10; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for _, c := range []struct{ name, text, want string }{
		{"a.json", "{\n  \"名\": tru }", "a.json:2:11: invalid JSON"},
		{"a.json", "{\"a\": [1,\n", "a.json:1:10: invalid JSON: the file ends too soon"},
		{"a.json", "[,]", "a.json:1:2: invalid JSON"},
		{"a.json", "[1] ]", "a.json:1:5: invalid JSON"},
		{"a.json", "[1] /* open", "a.json:1:5: invalid JSON"},
		{"a.json", "[\"caf\xe9\"]", "a.json:1:6: this is not UTF-8"},
		{"a.json", "[\x001\x00]\x00", "a.json:1:2: this is not UTF-8"},
		{"a.json", "// c\n" + strings.Repeat("[", 5<<20), "a.json:2:201: nested deeper than the limit"},
		{"a.yaml", strings.Repeat("[", 300) + strings.Repeat("]", 300), "nested deeper than the limit"},
		{"a.yaml", "a: 1\nb: [\nc: }", "a.yaml:3:4: invalid YAML"},
		{"a.yaml", "&a [*a]", "nested deeper than the limit"},
		{"a.yaml", bomb, "aliases expand past the limit"},
		{"a.yaml", "[a]: 1", "a key must be text"},
		{"a.yaml", "<<: 1", "<< merges mappings"},
	} {
		if _, err := Parse(c.name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestOversizedFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.json")
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestRepeatedKeys(t *testing.T) {
	many := ""
	for i := range 2 * smallObject {
		many += fmt.Sprintf(`"k%d": 0, `, i)
	}
	for _, c := range []struct{ name, text string }{
		{"a.json", `{"a": 1, "b": 0, "a": 2}`}, {"a.json", `{"a": 1, ` + many + `"a": 2}`},
		{"a.yaml", "a: 1\nb: 0\na: 2"},
	} {
		file := parse(t, c.name, c.text)
		first := file.Roots[0].Members()[0]
		if len(file.Repeated) != 1 || file.Repeated[0] != first || first.Text != "2" {
			t.Errorf("%s: got %s with repeats %v", c.text, compact(file), file.Repeated)
		}
		if _, err := file.Root(); err == nil {
			t.Errorf("%s: Root accepted a repeated key", c.text)
		}
	}
}

func TestPositions(t *testing.T) {
	padding := strings.Repeat("界", 3*markSpacing)
	for name, text := range map[string]string{
		"a.json": "{\"x\": \"" + padding + "\",\r\n \"a/b\": [\"" + padding + "\", 7]}",
		"a.yaml": "{\"x\": \"" + padding + "\",\r\n \"a/b\": [\"" + padding + "\", 7]}",
	} {
		file := parse(t, name, text)
		list := file.Roots[0].Get("a/b")
		seven := list.Elements()[1]
		if got, want := file.Position(seven), (Position{name, 2, 14 + 3*markSpacing}); got != want {
			t.Errorf("value at %v, want %v", got, want)
		}
		if got, want := file.KeyPosition(list), (Position{name, 2, 2}); got != want {
			t.Errorf("key at %v, want %v", got, want)
		}
		if got := seven.PointerFrom(nil); got != "/a~1b/1" {
			t.Errorf("pointer %s", got)
		}
		before, after := file.Excerpt(file.Position(seven), 5)
		if before != `…界界", ` || after != "7]}" {
			t.Errorf("excerpt %q %q", before, after)
		}
	}
}

func TestCanonical(t *testing.T) {
	root := parse(t, "a.json",
		`{"\ufb33": 1.0, "😀": -0, "b": [1e2, 9007199254740993, 1e999], "a": {"z": 0.50, "y": "\u0041"}}`).Roots[0]
	const want = `{"a":{"y":"A","z":0.5},"b":[100,9007199254740993,1e999],"😀":0,"` + "\ufb33" + `":1}`
	got := string(root.AppendCanonical(nil))
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEditingAClone(t *testing.T) {
	root := parse(t, "a.json", `{"a": 1, "b": [1, 2], "c": 3}`).Roots[0]
	clone := root.Clone()
	clone.Delete("a")
	clone.Set("c", NewString("x"))
	clone.Get("b").Append(NewString("y"))
	got := clone.String() + root.String()
	if got != `{"b":[1,2,"y"],"c":"x"}{"a":1,"b":[1,2],"c":3}` {
		t.Error(got)
	}
}

// FuzzParse checks that whatever parses is written as JSON that parses to the same value.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1.0,"\ud83d",{"a":null}],}`, "- &a {b: 1}\n- {<<: *a}\n", "// c\n[1]", "a: |\n  text\n---\n0x1F",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse("input", data)
		if err != nil {
			return
		}
		for _, root := range file.Roots {
			file.Excerpt(file.Position(root), 10)
			again := parse(t, "again.json", string(root.Indented()))
			if !Equal(again.Roots[0], root) {
				t.Errorf("%s became %s", root, again.Roots[0])
			}
		}
	})
}
