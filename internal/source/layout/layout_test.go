package layout

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

func TestTidy(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"ruff.toml": "line-length = 40", ".prettierrc": `{"printWidth": 40}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const def = "\ndef f():\n    pass\n"
	const hints = "annotations=Hints(readOnlyHint=True, openWorldHint=False)"
	for _, c := range []struct{ name, before, after, want string }{
		{"fits.py", "@tool()" + def, "@tool(title='A')" + def, ""},
		{"was_long.py", "@tool(" + hints + ")" + def, "import a\n@tool(" + hints + ")" + def, ""},
		{"nested.py", "@tool()" + def, "@tool(" + hints + ")" + def,
			"@tool(\n    annotations=Hints(\n        readOnlyHint=True,\n" +
				"        openWorldHint=False,\n    ),\n)" + def},
		{"hugged.py", "@tool(\n    name='order_get'\n)" + def,
			"@tool(\n    name='order_get', title='Get an order'\n)" + def,
			"@tool(\n    name='order_get',\n    title='Get an order',\n)" + def},
		{"comment.py", "@tool()" + def, "@tool(\n    name='order_get', title='Get an order'  # why\n)" + def, ""},
		{"wide.py", "@tool()" + def, "@tool(title='查询订单查询订单查询订单查询')" + def,
			"@tool(\n    title='查询订单查询订单查询订单查询',\n)" + def},
		{"bare.ts", "const a = {\n\tname: 'a'\n};\n",
			"const a = {\n\thints: { readOnlyHint: true, title: 'An order' }\n};\n",
			"const a = {\n\thints: {\n\t\treadOnlyHint: true,\n\t\ttitle: 'An order'\n\t}\n};\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			spell := func(text string) string { return strings.ReplaceAll(text, "\n", newline) }
			want := spell(c.want)
			if want == "" {
				want = spell(c.after)
			}
			if got := Tidy(filepath.Join(dir, c.name), spell(c.before), spell(c.after)); got != want {
				t.Errorf("%s:\n%s\nwant:\n%s", c.name, got, want)
			}
		}
	}
}

func TestGoIsFormattedOnlyIfItWas(t *testing.T) {
	const before, after = "package a\n\nvar t = T{\n\tA: 1,\n}\n", "package a\n\nvar t = T{\n\tA: 1,\n\tBbb: 2,\n}\n"
	if got := Tidy("a.go", before, after); !strings.Contains(got, "A:   1") {
		t.Errorf("not aligned:\n%s", got)
	}
	if got := Tidy("a.go", before+"var  x int\n", after); got != after {
		t.Errorf("reformatted:\n%s", got)
	}
}

// FuzzTidy checks that only spacing and commas change, and that what parsed still does.
func FuzzTidy(f *testing.F) {
	long := strings.Repeat("x", 90)
	f.Add("@tool(a=Hints(b='"+long+"', c=[1, 2]))\ndef f(): pass\n", true)
	f.Add("const a = { b: { c: '"+long+"' }, d: [1] };\n", false)
	squeeze := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", ",", "").Replace
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, isPython bool) {
		path := filepath.Join(dir, "a.ts")
		if isPython {
			path = filepath.Join(dir, "a.py")
		}
		tidied := Tidy(path, "", text)
		if _, err := syntax.Parse(path, tidied); tidied != text && err != nil || squeeze(tidied) != squeeze(text) {
			t.Fatalf("%q became %q: %v", text, tidied, err)
		}
	})
}
