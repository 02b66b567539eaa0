package clients

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A dialect is a way of writing variables.
type dialect int

const (
	// braces is ${X}, ${X:-default}, ${env:X}, ${input:id}, ${file:path} and an editor's own, such as
	// ${workspaceFolder}.
	braces dialect = iota
	// dollars is braces and also $X.
	dollars
	// bareBraces is {env:X} and {file:path}.
	bareBraces
	noVariables
)

var references = sync.OnceValue(func() map[dialect]*regexp.Regexp {
	return map[dialect]*regexp.Regexp{
		braces:      regexp.MustCompile(`\$\{[^}]*\}`),
		dollars:     regexp.MustCompile(`\$\{[^}]*\}|\$[A-Za-z_]\w*`),
		bareBraces:  regexp.MustCompile(`\{(env|file):[^}]*\}|\$\{`),
		noVariables: regexp.MustCompile(`\$\{`),
	}
})

// literal escapes text that has no variables.
func literal(text string) string { return strings.ReplaceAll(text, "${", "$${") }

// variableName turns words into the name of an environment variable.
func variableName(text string) string {
	parts := strings.FieldsFunc(
		strings.ToUpper(text),
		func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') },
	)
	if len(parts) == 0 || parts[0] < "A" {
		parts = slices.Insert(parts, 0, "MCP")
	}
	return strings.Join(parts, "_")
}

// translate rewrites a value's variables in toolcrib's syntax. It leaves those named in own for the server to expand.
func (r *entryReader) translate(text string, own map[string]string) string {
	return references()[r.dialect].ReplaceAllStringFunc(text, func(match string) string {
		if match == "${" {
			return literal(match)
		}
		inner := strings.TrimSuffix(strings.TrimLeft(match, "${"), "}")
		value, defined := own[inner]
		if defined && value != "${"+inner+"}" {
			return literal(match)
		}
		return r.reference(inner)
	})
}

func (r *entryReader) reference(inner string) string {
	switch inner {
	case "workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR":
		return literal(r.server.workspace)
	case "workspaceFolderBasename":
		return literal(filepath.Base(r.server.workspace))
	case "CLAUDE_PLUGIN_ROOT":
		return "${CLAUDE_PLUGIN_ROOT:-" + r.server.workspace + "}"
	case "pathSeparator", "/":
		return string(filepath.Separator)
	case "userHome":
		if runtime.GOOS == "windows" {
			return "${USERPROFILE}"
		}
		return "${HOME}"
	}
	kind, argument, _ := strings.Cut(inner, ":")
	switch kind {
	case "env":
		return "${" + argument + "}"
	case "file":
		variable := variableName(r.server.Name + " " + filepath.Base(argument))
		path := resolve(filepath.Dir(r.file.Name), argument)
		for r.server.files[variable] != "" && r.server.files[variable] != path {
			variable += "_2"
		}
		r.server.files[variable] = path
		return "${" + variable + "}"
	case "input":
		return r.input(argument)
	case "command", "config", "workspaceFolder":
		r.refuse(fmt.Errorf("only the editor knows the value of ${%s}", inner))
	}
	return "${" + inner + "}"
}

// input stands an environment variable in for a prompt, whose answer the editor keeps to itself.
func (r *entryReader) input(id string) string {
	variable := variableName(id)
	for _, input := range cmp.Or(r.root.Get("inputs"), r.root.Get("mcp", "inputs")).Elements() {
		fallback := input.Get("default")
		if input.Get("id").Str() == id && fallback.Is(document.String) && !strings.Contains(fallback.Text, "}") {
			return "${" + variable + ":-" + fallback.Text + "}"
		}
	}
	r.server.inputs[variable] = id
	return "${" + variable + "}"
}

// resolve finds a path that may be relative to dir or to the home directory.
func resolve(dir, path string) string {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		dir, _ = os.UserHomeDir()
		path = rest
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
