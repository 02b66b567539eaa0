package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestOnlyWhatPeopleWriteIsAChange(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	w := Watcher{Paths: []string{dir, filepath.Join(dir, "dist/tools.json")}}
	want := func(names ...string) {
		t.Helper()
		var got []string
		for _, path := range w.Changed() {
			got = append(got, filepath.Base(path))
		}
		if !slices.Equal(got, names) {
			t.Fatalf("changed: %q, want %q", got, names)
		}
	}
	write("src/server.ts", "one")
	want("server.ts")

	for _, name := range []string{"dist/server.js", "server.log", ".git/a.json", "env/pyvenv.cfg", "env/a.py"} {
		write(name, "output")
	}
	if err := os.Chtimes(filepath.Join(dir, "src/server.ts"), time.Time{}, time.Unix(1, 0)); err != nil {
		t.Fatal(err)
	}
	want()

	write("src/server.ts", "two")
	write("dist/tools.json", "named")
	want("tools.json", "server.ts")

	os.Remove(filepath.Join(dir, "src/server.ts"))
	want("server.ts")
}
