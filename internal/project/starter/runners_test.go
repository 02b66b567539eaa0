package starter

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestOwnServersUseWhatIsInstalled(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in programs have no extension")
	}
	python := map[string]string{
		"pyproject.toml": "[project]\nname = 'shop-mcp'\nscripts = {shop = 'src.main:cli'}",
		"uv.lock":        "",
		"src/main.py":    "@mcp.tool()\ndef order_get(id: str): ...\nif __name__ == '__main__': cli()\n",
	}
	node := map[string]string{
		"package.json":   `{"name": "shop-mcp", "bin": "dist/a.js", "scripts": {"build": "tsc"}}`,
		"pnpm-lock.yaml": "",
		"src/a.ts":       `server.registerTool("order_get", {}, run);`,
	}
	golang := map[string]string{
		"go.mod": "module shop-mcp",
		"main.go": "package main\nimport \"github.com/mark3labs/mcp-go/mcp\"\n" +
			"var c = &cobra.Command{Use: \"stdio\"}\n" +
			"func main() { s.AddTool(mcp.NewTool(\"order_get\", mcp.WithDescription(\"Gets.\")), run) }\n",
	}
	for _, test := range []struct {
		files           map[string]string
		installed, want string
	}{
		{python, "uv shop", "[] [uv run shop]"},
		{python, "shop", "[] [shop]"},
		{python, "", "[] [python3 -m src.main]"},
		{node, "pnpm", "[pnpm run build] [node dist/a.js]"},
		{node, "yarn", "[npm run build] [node dist/a.js]"},
		{golang, "", "[go list -export .] [go run . stdio]"},
	} {
		dir, bin := t.TempDir(), t.TempDir()
		t.Setenv("PATH", bin)
		write := func(path, text string) {
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
				t.Fatal(err)
			}
		}
		for name, text := range test.files {
			write(filepath.Join(dir, name), text)
		}
		for program := range strings.FieldsSeq(test.installed) {
			write(filepath.Join(bin, program), "")
		}
		own := OwnServers(dir, t.Errorf)
		if len(own) != 1 || fmt.Sprint(own[0].Build, own[0].Command) != test.want {
			t.Errorf("with %q installed: %+v, want %s", test.installed, own, test.want)
		}
	}
}
