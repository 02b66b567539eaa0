package clients

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/source/live"
	"github.com/toolcrib/toolcrib/internal/source/secret"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

var (
	variable   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\$\{(\w+)(?::-([^}]*))?\}`) })
	authScheme = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:bearer|basic|token) `) })
)

// An Exporter turns hosts' entries into servers for a config that can be committed.
// The zero value is ready for use.
type Exporter struct {
	// values holds what each new variable replaces, so that two different secrets never share one.
	values map[string]string
}

// Variables returns the variables that have been put in place of values, sorted.
func (e *Exporter) Variables() []string { return slices.Sorted(maps.Keys(e.values)) }

// Export returns the server's entry with a variable in place of each value that may be secret, for a config in dir.
// Paths in the workspace are rewritten to hold wherever the project is checked out.
func (e *Exporter) Export(s *Server, dir string) (live.Endpoint, error) {
	entry, err := s.withEnvFile()
	if s.Problem != nil || err != nil {
		return live.Endpoint{}, cmp.Or(s.Problem, err)
	}
	if e.values == nil {
		e.values = map[string]string{}
	}
	x := export{Exporter: e, server: s, configDir: realpath.Of(dir), dir: resolve(s.workspace, entry.Cwd)}
	out := live.Endpoint{Cwd: entry.Cwd, Env: map[string]string{}, Headers: map[string]string{}}
	runsInWorkspace := x.isInWorkspace(x.dir) && !strings.Contains(entry.Cwd, "${")
	if entry.URL != "" {
		out.URL = x.replaceUnless(secret.HarmlessURL, s.Name+" url", entry.URL)
	} else if runsInWorkspace {
		out.Cwd = strings.TrimPrefix(relativeTo(realpath.Of(dir), x.dir), "./")
	} else {
		// The command runs somewhere that no relative path would reach on another machine.
		x.dir = ""
	}
	if out.Cwd == "." {
		out.Cwd = ""
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Headers)) {
		out.Headers[name] = x.setting(
			name,
			s.Name+" "+strings.TrimPrefix(strings.Replace(strings.ToLower(name), "authorization", "token", 1), "x-"),
			entry.Headers[name],
		)
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Env)) {
		out.Env[name] = x.setting(name, name, entry.Env[name])
		if slices.Contains(s.optional, name) {
			out.Env[name] = "${" + name + ":-}"
		}
	}
	// The program and its script are found from where the command runs, unless an earlier path may have moved that.
	mayHaveMoved := false
	for i, argument := range secret.Arguments(entry.Command) {
		isCode := i == 0 ||
			!mayHaveMoved && argument.Prefix == "" && syntax.LanguageOf(argument.Value) != syntax.Unknown
		rewrite := x.relative
		if !isCode {
			rewrite = x.absolute
			mayHaveMoved = mayHaveMoved || x.isInWorkspace(argument.Value)
		}
		out.Command = append(out.Command, x.argument(argument, rewrite))
	}
	return out, nil
}

// ExportCommand is Export for a command that runs in dir.
func (e *Exporter) ExportCommand(name string, command []string, dir string) (live.Endpoint, error) {
	return e.Export(&Server{Name: name, entry: live.Endpoint{Command: command}, workspace: realpath.Of(dir)}, dir)
}

type export struct {
	*Exporter
	server    *Server
	configDir string
	// dir is where the command runs.
	dir string
}

// setting keeps the value of a variable or header only if it is plainly harmless.
func (x export) setting(name, replacement, value string) string {
	scheme := authScheme().FindString(value)
	harmless := func(text string) bool { return secret.Harmless(name, text) }
	return scheme + x.replaceUnless(harmless, replacement, x.absolute(value[len(scheme):]))
}

// argument keeps a word of the command only if it is plainly harmless.
func (x export) argument(a secret.Argument, rewrite func(path string) string) string {
	name, scheme := cmp.Or(a.Name, "argument"), authScheme().FindString(a.Value)
	if strings.Contains(a.Value, "://") && !secret.Suspect(name) {
		name = "url"
	}
	return a.Prefix + scheme + x.replaceUnless(a.Harmless, x.server.Name+" "+name, rewrite(a.Value[len(scheme):]))
}

// replaceUnless returns a reference to a new variable, unless the value is harmless apart from the references in it.
func (x export) replaceUnless(harmless func(string) bool, name, value string) string {
	kept := variable().ReplaceAllStringFunc(value, func(match string) string {
		parts := variable().FindStringSubmatch(match)
		if parts[2] != "" && !harmless(parts[2]) {
			return "${" + parts[1] + "}"
		}
		return match
	})
	rest := variable().ReplaceAllString(value, "")
	if rest == "" || harmless(rest) {
		return kept
	}
	chosen := variableName(name)
	taken := func() bool { return x.values[chosen] != "" && x.values[chosen] != value }
	prefix := variableName(x.server.Name) + "_"
	if taken() && !strings.HasPrefix(chosen, prefix) {
		chosen = prefix + chosen
	}
	for base, n := chosen, 2; taken(); n++ {
		chosen = base + "_" + strconv.Itoa(n)
	}
	x.values[chosen] = value
	return "${" + chosen + "}"
}

func (x export) isInWorkspace(value string) bool {
	rest, found := strings.CutPrefix(value, x.server.workspace)
	return found && (rest == "" || os.IsPathSeparator(rest[0]))
}

// relative rewrites a path in the workspace, as ${workspaceFolder} gives, from where the command runs.
func (x export) relative(value string) string {
	if !x.isInWorkspace(value) {
		return value
	}
	return relativeTo(x.dir, value)
}

// absolute rewrites a path in the workspace so that the server still gets an absolute one. A server may resolve a
// relative path from anywhere, or refuse it.
func (x export) absolute(value string) string {
	if !x.isInWorkspace(value) {
		return value
	}
	// The rest is kept as written, as it may be a list of paths or end in a slash.
	rest := filepath.ToSlash(strings.TrimPrefix(value, x.server.workspace))
	workspace := relativeTo(x.configDir, x.server.workspace)
	if workspace != "." {
		return live.ConfigDir + "/" + strings.TrimPrefix(workspace, "./") + rest
	}
	return live.ConfigDir + rest
}

func relativeTo(dir, path string) string {
	relative, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsAbs(path) {
		return path
	}
	if relative != "." && !strings.HasPrefix(relative, "..") {
		relative = "./" + relative
	}
	return filepath.ToSlash(relative)
}
