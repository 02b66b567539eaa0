package clients

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// An environment is what a host adds to, or does differently from, toolcrib's own handling of variables.
type environment struct {
	// given is passed to a stdio server. over and under are looked up before and after the process's own.
	given, over, under map[string]string
	// keepsUnset leaves a variable that is not set as it is written. keepsEmpty takes no default for an empty one.
	keepsUnset, keepsEmpty bool
}

// defineVariables gives the servers the variables that their host defines, when it is opened in dir.
func (in *installation) defineVariables(servers []*Server, dir string) (err error) {
	var defined environment
	switch in.name {
	case claudeCode:
		defined = environment{
			given:      map[string]string{"CLAUDE_PROJECT_DIR": in.workspace},
			keepsUnset: true,
			keepsEmpty: true,
		}
		for _, l := range in.believed() {
			for _, setting := range l.root.Get("env").Members() {
				if l.onlySettings {
					defined.given[setting.Key] = setting.Text
				}
			}
		}
		defined.over = defined.given
	case gemini:
		defined.keepsEmpty = true
		path := in.geminiEnvFile(dir)
		if path != "" {
			defined.under, err = readEnvFile(path)
		}
	}
	for _, server := range servers {
		server.environment = defined
	}
	return err
}

// geminiEnvFile returns the first of the files from dir upwards, if the project is trusted, and then in the home
// directory.
func (in *installation) geminiEnvFile(dir string) string {
	var folders []string
	for dir = realpath.Of(dir); in.trusted && !slices.Contains(folders, dir); dir = filepath.Dir(dir) {
		folders = append(folders, dir)
	}
	for _, folder := range append(folders, geminiHome()) {
		for _, path := range []string{filepath.Join(folder, ".gemini", ".env"), filepath.Join(folder, ".env")} {
			// A Python environment is often a directory of that name.
			info, err := os.Stat(path)
			if err == nil && info.Mode().IsRegular() {
				return path
			}
		}
	}
	return ""
}

func readEnvFile(path string) (map[string]string, error) {
	text, err := document.ReadText(path)
	if err != nil {
		return nil, err
	}
	values, err := godotenv.Unmarshal(text)
	if err != nil {
		// The parser's message would quote the file's secrets.
		return nil, fmt.Errorf("%s: each line must be NAME=VALUE", path)
	}
	return values, nil
}

func (e environment) lookup(name string) (string, bool) {
	if value, set := e.over[name]; set {
		return value, true
	}
	if value, set := os.LookupEnv(name); set {
		return value, true
	}
	value, set := e.under[name]
	return value, set
}

// apply rewrites an entry so that toolcrib's expansion gives what the host's would. It also returns the variables left
// unset.
func (e environment) apply(entry live.Endpoint) (applied live.Endpoint, unset []string) {
	rewrite := func(text string) string {
		return variable().ReplaceAllStringFunc(text, func(match string) string {
			name := variable().FindStringSubmatch(match)[1]
			_, set := e.lookup(name)
			switch {
			case strings.HasPrefix(match, "$$"):
			case set && e.keepsEmpty:
				return "${" + name + "}"
			case !set && e.keepsUnset && !strings.Contains(match, ":-"):
				unset = append(unset, name)
				return literal(match)
			}
			return match
		})
	}
	applied = entry
	applied.URL, applied.Cwd, applied.Command = rewrite(entry.URL), rewrite(entry.Cwd), nil
	applied.Env, applied.Headers = map[string]string{}, map[string]string{}
	for _, word := range entry.Command {
		applied.Command = append(applied.Command, rewrite(word))
	}
	for name, value := range e.given {
		applied.Env[name] = literal(value)
	}
	for name, value := range entry.Env {
		applied.Env[name] = rewrite(value)
	}
	for name, value := range entry.Headers {
		applied.Headers[name] = rewrite(value)
	}
	slices.Sort(unset)
	return applied, slices.Compact(unset)
}
