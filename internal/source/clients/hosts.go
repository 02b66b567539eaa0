package clients

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
)

const (
	claudeCode = "claude-code"
	codex      = "codex"
	gemini     = "gemini-cli"

	claudeState   = ".claude.json"
	claudeProject = ".mcp.json"
	geminiFolders = "trustedFolders.json"
	geminiToggles = "mcp-server-enablement.json"
)

// A host keeps its servers in the user's files and then, more strongly, in the project's. Each list has the weakest
// first.
type host struct {
	name          string
	user, project []string
	// trusts reports whether the host reads the project's files without asking. It is nil if only the host can tell.
	trusts func(*installation) bool
}

func hosts() []host {
	home, _ := os.UserHomeDir()
	native, _ := os.UserConfigDir()
	xdg := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	claude := os.Getenv("CLAUDE_CONFIG_DIR")
	join := filepath.Join
	return []host{
		{
			name:   claudeCode,
			trusts: claudeTrusts,
			user: []string{
				join(cmp.Or(claude, home), claudeState),
				join(cmp.Or(claude, join(home, ".claude")), "settings.json"),
			},
			project: []string{claudeProject, ".claude/settings.json", ".claude/settings.local.json"},
		},
		{name: "claude-desktop", user: []string{join(native, "Claude", "claude_desktop_config.json")}},
		{name: codex, trusts: codexTrusts,
			user:    []string{join(cmp.Or(os.Getenv("CODEX_HOME"), join(home, ".codex")), "config.toml")},
			project: []string{".codex/config.toml"}},
		{name: "cursor", user: []string{join(home, ".cursor", "mcp.json")}, project: []string{".cursor/mcp.json"}},
		{name: gemini, trusts: geminiTrusts,
			user: []string{join(geminiHome(), ".gemini", "settings.json"), join(geminiHome(), ".gemini", geminiToggles),
				cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), join(geminiHome(), ".gemini", geminiFolders))},
			project: []string{".gemini/settings.json"}},
		{
			name:   "opencode",
			trusts: func(*installation) bool { return true },
			user: []string{
				join(xdg, "opencode", "opencode.json"),
				join(xdg, "opencode", "opencode.jsonc"),
				os.Getenv("OPENCODE_CONFIG"),
			},
			project: []string{"opencode.json", "opencode.jsonc"},
		},
		{
			name: "vscode",
			user: []string{
				join(cmp.Or(os.Getenv("COPILOT_HOME"), join(home, ".copilot")), "mcp-config.json"),
				join(native, "Code", "User", "mcp.json"),
			},
			project: []string{claudeProject, ".vscode/mcp.json"},
		},
		{
			name: "windsurf",
			user: []string{
				join(home, ".codeium", "windsurf", "mcp_config.json"),
				join(native, "devin", "mcp_config.json"),
				join(xdg, "devin", "mcp_config.json"),
			},
			project: []string{".devin/mcp_config.json", ".devin/mcp_config.local.json"},
		},
		{name: "zed", trusts: zedTrusts,
			user:    []string{join(native, "Zed", "settings.json"), join(xdg, "zed", "settings.json")},
			project: []string{".zed/settings.json"}},
	}
}

func geminiHome() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home)
}

// Names returns the hosts that Installed knows.
func Names() []string {
	var names []string
	for _, h := range hosts() {
		names = append(names, h.name)
	}
	return names
}

// projectRoot returns the nearest directory, from dir up to its repository's root, that has one of files, else that
// root. Outside a repository it is dir, since a file further up may be anybody's.
func projectRoot(dir string, files []string) string {
	dir = realpath.Of(dir)
	root := cmp.Or(realpath.Repository(dir), dir)
	holds := func(name string) bool { return exists(filepath.Join(dir, name)) }
	for dir != root && !slices.ContainsFunc(files, holds) {
		dir = filepath.Dir(dir)
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// FilesIn returns the files in a directory that hosts would take as their configs, whether or not they list servers.
func FilesIn(dir string) []string {
	names := []string{"mcp.json", "mcp_config.json", "claude_desktop_config.json"}
	for _, h := range hosts() {
		names = append(names, h.project...)
	}
	slices.Sort(names)
	var paths []string
	for _, name := range slices.Compact(names) {
		path := filepath.Join(dir, name)
		if exists(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
