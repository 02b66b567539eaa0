// Package clients reads the lists of MCP servers that hosts such as Claude Code and Cursor keep. It starts nothing.
package clients

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// Server is one entry of a host's list.
type Server struct {
	// Name is the entry's key, as written.
	Name string
	// File is the config that holds the entry.
	File     string
	Disabled bool
	// Unapproved says that the host would not start the server in this project without asking.
	Unapproved bool
	// AlwaysLoad says that the host loads all the server's tools at the start.
	AlwaysLoad bool
	// Problem is why toolcrib cannot reach the server, if the entry alone shows that.
	Problem error

	// entry uses toolcrib's syntax for variables.
	entry     live.Endpoint
	workspace string
	// startDir is where the command runs, if not in the workspace.
	startDir    string
	envFile     string
	environment environment
	// optional names variables that are passed on only if they are set.
	optional []string
	// files and inputs say what the variables that stand for a file's text or an editor's prompt came from.
	files, inputs map[string]string

	// onlyTools is nil if the host shows every tool that hiddenTools does not name.
	onlyTools, hiddenTools []string
	switches               []*document.Node
	// denied holds patterns over mcp__SERVER__TOOL.
	denied []string
}

var illegalInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\w-]`) })

// Unset names the variables that the host would leave as they are written, for want of a value.
func (s *Server) Unset() []string {
	_, unset := s.environment.apply(s.entry)
	return unset
}

// Shows reports whether the host's settings let the model see one of the server's tools.
func (s *Server) Shows(tool string) bool {
	// Gemini CLI lets a tool be listed with its arguments.
	names := func(listed string) bool { return listed == tool || strings.HasPrefix(listed, tool+"(") }
	prefix := "mcp__" + illegalInName().ReplaceAllString(s.Name, "_")
	isListed := s.onlyTools == nil || slices.ContainsFunc(s.onlyTools, names)
	isDenied := slices.Contains(s.denied, prefix) ||
		glob.MatchAny(s.denied, prefix+"__"+illegalInName().ReplaceAllString(tool, "_"))
	shown := isListed && !isDenied && !slices.Contains(s.hiddenTools, tool)
	for _, pattern := range s.switches {
		if glob.Match(pattern.Key, s.Name+"_"+tool) {
			shown = pattern.IsTrue()
		}
	}
	return shown
}

// Spec says how to reach the server, which messages will call name. It reads the files that the entry refers to.
func (s *Server) Spec(name string) (*live.Spec, error) {
	entry, err := s.withEnvFile()
	values := map[string]string{}
	for _, variable := range slices.Sorted(maps.Keys(s.files)) {
		text, unread := document.ReadText(s.files[variable])
		values[variable] = strings.TrimSpace(text)
		err = errors.Join(err, unread)
	}
	err = errors.Join(s.Problem, err)
	if err != nil {
		return nil, &live.Error{Server: name, Cause: err}
	}
	for _, variable := range s.optional {
		if _, set := os.LookupEnv(variable); !set {
			delete(entry.Env, variable)
		}
	}
	entry, _ = s.environment.apply(entry)
	var prompts string
	spec, err := live.NewSpec(name, entry, cmp.Or(s.startDir, s.workspace), func(variable string) (string, bool) {
		if value, fromFile := values[variable]; fromFile {
			return value, true
		}
		value, set := s.environment.lookup(variable)
		input := s.inputs[variable]
		if input != "" && !set && !strings.Contains(prompts, variable) {
			prompts += fmt.Sprintf("; %s stands for the input %q, which the editor would ask for", variable, input)
		}
		return value, set
	})
	if failure, ok := errors.AsType[*live.Error](err); ok {
		failure.Cause = fmt.Errorf("%w%s", failure.Cause, prompts)
	}
	return spec, err
}

// withEnvFile returns a copy of the entry that has the variables of its envFile, below its own.
func (s *Server) withEnvFile() (live.Endpoint, error) {
	entry := s.entry
	entry.Env = map[string]string{}
	if s.envFile != "" {
		values, err := readEnvFile(s.envFile)
		if err != nil {
			return s.entry, err
		}
		for name, value := range values {
			entry.Env[name] = literal(value)
		}
	}
	maps.Copy(entry.Env, s.entry.Env)
	return entry, nil
}
