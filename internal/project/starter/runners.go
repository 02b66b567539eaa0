package starter

import (
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// pythonCommand runs a command in the project's environment, by a runner that this machine has. entry is the
// module:function of the command's script, if it has one.
func pythonCommand(dir string, command []string, entry string) []string {
	module, _, _ := strings.Cut(entry, ":")
	file := filepath.Join(dir, filepath.FromSlash(strings.ReplaceAll(module, ".", "/")+".py"))
	canRunModule := len(holding(dir, []string{file}, "__main__")) > 0
	switch {
	case has(dir, "uv.lock") && isInstalled("uv"):
		return append([]string{"uv", "run"}, command...)
	case has(dir, "poetry.lock") && isInstalled("poetry"):
		return append([]string{"poetry", "run"}, command...)
	case has(dir, ".venv/bin/"+command[0]):
		return append([]string{"./.venv/bin/" + command[0]}, command[1:]...)
	case canRunModule && !isInstalled(command[0]):
		return pythonCommand(dir, []string{"python3", "-m", module}, "")
	}
	return command
}

// nodeBuild returns the command that runs a package's build script, or nil if the server starts from its source.
func nodeBuild(dir string, settings *document.Node, command []string) []string {
	isTypeScript := func(word string) bool { return path.Ext(word) == ".ts" }
	if settings.Get("scripts", "build").Str() == "" || slices.ContainsFunc(command, isTypeScript) {
		return nil
	}
	declared, _, _ := strings.Cut(settings.Get("packageManager").Str(), "@")
	for _, manager := range []struct{ name, lock string }{
		{"pnpm", "pnpm-lock.yaml"}, {"yarn", "yarn.lock"}, {"bun", "bun.lock"}, {"bun", "bun.lockb"},
	} {
		if (declared == manager.name || has(dir, manager.lock)) && isInstalled(manager.name) {
			return []string{manager.name, "run", "build"}
		}
	}
	return []string{"npm", "run", "build"}
}

// goBuild compiles a program into Go's cache and writes no file. On a new machine that takes longer than a server
// gets to start.
func goBuild(program string) []string { return []string{"go", "list", "-export", program} }

// hasStdioCommand reports whether a Go program has a subcommand that serves on stdio.
func hasStdioCommand(files []string) bool {
	subcommand := regexp.MustCompile(`\bUse:\s*"stdio"`)
	return slices.ContainsFunc(files, func(file string) bool {
		text, _ := document.ReadText(file)
		return subcommand.MatchString(text)
	})
}
