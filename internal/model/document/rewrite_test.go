package document

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/base/splice"
)

func set(path string, value *Node) Change { return Change{Set, strings.Split(path, "/"), value} }

func drop(path string) Change { return Change{Op: Delete, Path: strings.Split(path, "/")} }

// rewritten returns "" if the changes have no edits.
func rewritten(file *File, changes ...Change) string {
	edits, ok := file.Edits(file.Roots[0], changes)
	if !ok {
		return ""
	}
	var plain []splice.Edit
	for _, edit := range edits {
		plain = append(plain, edit.Edit)
	}
	return splice.Apply(file.Text, plain)
}

var rewrites = []struct {
	text   string
	change Change
	want   string
}{
	{`{"a":1}`, set("b/c", NewBool(true)), `{"a":1,"b":{"c":true}}`},
	{
		"{\r\n\t\"a\": 1 // one\r\n}", set("b/c", NewBool(true)),
		"{\r\n\t\"a\": 1, // one\r\n\t\"b\": {\r\n\t\t\"c\": true\r\n\t}\r\n}",
	},
	{"{\n  \"a\": 1,\n  /* two */\n  \"b\": {\"c\": [1]}\n}", drop("b"), "{\n  \"a\": 1\n  /* two */\n}"},
	{`{"a": 1, "b": 2,}`, drop("a"), `{"b": 2,}`},
	{`{"a": 1, "a": 2}`, drop("a"), ""},
	{"a: 'x' # why\nb: 2\n", set("a", NewString("z")), "a: 'z' # why\nb: 2\n"},
	{"a: x\n", set("a", NewString("no")), "a: \"no\"\n"},
	{"a: |\n  text\n\n# end\n", set("b/c", NewBool(false)), "a: |\n  text\nb:\n  c: false\n\n# end\n"},
	{"l:\n- a: 1\n  b: 2\n", drop("l/0/a"), "l:\n- b: 2\n"},
	{"a:\n  b: 1\nc: {d: 1}\n", drop("a/b"), "a:\n  {}\nc: {d: 1}\n"},
	{"c: {d: 1}\n", Change{Rename, []string{"c", "d"}, NewString("e")}, "c: {e: 1}\n"},
	{"a: &shared {b: 1}\nc: *shared\n", set("c/b", NewBool(true)), ""},
	{"a: &shared {b: 1}\nc: *shared\n", set("a/b", NewBool(true)), ""},
	{"a: &shared {b: 1}\nc: *shared\n", drop("a"), ""},
	{"a: |\n  no line end", set("b", NewBool(true)), ""},
	{"a:\n-", set("a", NewBool(true)), ""},
	{"&a:\n b:", set("c", NewBool(true)), ""},
}

func TestOnlyTheBytesOfAChangeAreRewritten(t *testing.T) {
	for _, c := range rewrites {
		file, err := ParseText("tools", c.text)
		if err != nil {
			t.Fatal(err)
		}
		got := rewritten(file, c.change)
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAnEditKeepsTheEncoding(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tools.yaml")
	for saved, want := range map[string]string{
		"a": "b", "\ufeffa": "\ufeffb", "\xff\xfea\x00": "\xff\xfeb\x00", "\xfe\xff\x00a": "\xfe\xff\x00b", "other": "",
	} {
		if err := os.WriteFile(path, []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := Encoded(path, "a", "b"); string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q and %v, want %q", saved, got, err, want)
		}
	}
}

// FuzzRewrite changes one member of whatever parses. The new text must parse too, to the tree that the change means.
func FuzzRewrite(f *testing.F) {
	for i, c := range rewrites {
		f.Add(c.text, uint8(i), uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, which, how uint8) {
		file, err := ParseText("tools", text)
		if err != nil || len(file.Roots) != 1 || len(file.Repeated) > 0 || strings.Contains(text, "fresh") {
			return
		}
		var members []*Node
		for queue := []*Node{file.Roots[0]}; len(queue) > 0; queue = queue[1:] {
			members = append(members, queue[0].Members()...)
			queue = append(queue, queue[0].Children()...)
		}
		if len(members) == 0 {
			return
		}
		member := members[int(which)%len(members)]
		path := member.PathFrom(file.Roots[0])
		beside := append(member.Parent().PathFrom(file.Roots[0]), "fresh", "hint")
		change := []Change{
			{Delete, path, nil}, {Set, path, NewString("a b")}, {Rename, path, NewString("fresh")},
			{Set, beside, NewBool(true)},
		}[how%4]
		edited := rewritten(file, change)
		if edited == "" {
			return
		}
		name := map[bool]string{true: "tools.json", false: "tools.yaml"}[IsJSON("tools", text)]
		again, err := ParseText(name, edited)
		want := file.Roots[0].Changed([]Change{change})
		if err != nil || len(again.Roots) != 1 || !Equal(again.Roots[0], want) {
			t.Fatalf("%q became %q (%v), want %s", text, edited, err, want)
		}
	})
}
