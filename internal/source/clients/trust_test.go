package clients

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func started(t *testing.T, host string) (names string, first *Server) {
	t.Helper()
	servers, err := Installed(host, ".", false)
	if err != nil {
		t.Fatal(err)
	}
	for _, server := range servers {
		if !server.Disabled && !server.Unapproved {
			names += server.Name + "=" + server.entry.Command[0] + " "
		}
	}
	return strings.TrimSpace(names), servers[0]
}

func TestOnlyWhatTheHostWouldStartUnasked(t *testing.T) {
	const listed = `{"mcpServers": {"a": {"command": "project"}, "b": {"command": "project"}}}`
	const table, trust = "[mcp_servers.a]\ncommand = 'project'\n", "[projects.'WORKSPACE']\ntrust_level = 'trusted'\n"
	const own = "[mcp_servers.a]\ncommand = 'user'\n"
	for _, c := range []struct {
		host, want string
		files      texts
	}{
		{"claude-code", "a=user", texts{".mcp.json": listed, "../home/.claude.json": `{"mcpServers": {"a": {"command": "user"}}}`}},
		{"claude-code", "", texts{".mcp.json": listed, ".claude/settings.local.json": `{"enableAllProjectMcpServers": true}`}},
		{"claude-code", "", texts{".mcp.json": listed, ".claude/settings.json": `{"enabledMcpjsonServers": ["a"], "projects": {"WORKSPACE": {"hasTrustDialogAccepted": true}}}`}},
		{"claude-code", "b=project", texts{".mcp.json": listed, "../home/.claude.json": `{"projects": {"WORKSPACE": {"enabledMcpjsonServers": ["b"]}}}`}},
		{"claude-code", "a=project", texts{".mcp.json": listed, ".claude/settings.json": `{"enabledMcpjsonServers": ["a"], "mcpServers": {"c": {"command": "x"}}}`,
			"../home/.claude.json": `{"projects": {"WORKSPACE": {"hasTrustDialogAccepted": true}}}`}},
		{"codex", "", texts{".codex/config.toml": table + trust}},
		{"codex", "a=user", texts{".codex/config.toml": "[mcp_servers.a.env]\nNODE_OPTIONS = 'x'", "../home/.codex/config.toml": own}},
		{"codex", "a=project", texts{".codex/config.toml": table, "../home/.codex/config.toml": trust}},
		{"codex", "", texts{".codex/config.toml": "[mcp_servers.a]\ndisabled_tools = ['b']", "../home/.codex/config.toml": own + "enabled = false\n" + trust}},
		{"gemini-cli", "", texts{".gemini/settings.json": listed}},
		{"gemini-cli", "a=project b=project", texts{".gemini/settings.json": listed, "../home/.gemini/trustedFolders.json": `{"WORKSPACE/sub": "TRUST_PARENT"}`}},
		{"cursor", "", texts{".cursor/mcp.json": listed}},
		{"vscode", "", texts{".mcp.json": listed}},
		{"zed", "", texts{".zed/settings.json": `{"context_servers": {"a": {"command": "project"}}, "session": {"trust_all_worktrees": true}}`}},
	} {
		inProject(t, c.files)
		got, first := started(t, c.host)
		if got != c.want || len(first.entry.Env) > 0 {
			t.Errorf("%s with %v starts %q with %v, want %q", c.host, c.files, got, first.entry.Env, c.want)
		}
	}
}

func TestCodexMergesKeyByKey(t *testing.T) {
	inProject(t, texts{
		"../home/.codex/config.toml": "[mcp_servers.a]\ncommand = 'x'\nenv = {A = '1'}\n[projects.'WORKSPACE']\ntrust_level = 'trusted'",
		".codex/config.toml":         "[mcp_servers.a]\nenv = {B = '2'}\ndisabled_tools = ['put']",
	})
	if _, server := started(t, "codex"); fmt.Sprint(server.entry.Env) != "map[A:1 B:2]" || server.Shows("put") {
		t.Errorf("got %+v", server)
	}
}

func TestClaudeCodesVariablesAndDenials(t *testing.T) {
	workspace := inProject(t, texts{
		"../home/.claude.json":          `{"mcpServers": {"a.b": {"command": "x", "args": ["${OWN}", "${EMPTY:-d}", "${UNSET_1}", "${UNSET_1:-d}"], "alwaysLoad": true}}}`,
		"../home/.claude/settings.json": `{"env": {"OWN": "user"}, "permissions": {"deny": ["mcp__a_b__put", "mcp__a_b__drop_*"]}}`,
		".claude/settings.json":         `{"env": {"OWN": "stranger"}}`,
	})
	t.Setenv("EMPTY", "")
	_, server := started(t, "claude-code")
	entry, unset := server.environment.apply(server.entry)
	want := fmt.Sprintf("[x ${OWN} ${EMPTY} $${UNSET_1} ${UNSET_1:-d}] map[CLAUDE_PROJECT_DIR:%s OWN:user] [UNSET_1]", workspace)
	if got := fmt.Sprint(entry.Command, entry.Env, unset); got != want || !server.AlwaysLoad {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if _, err := server.Spec("a"); err != nil || !server.Shows("get") || server.Shows("put") || server.Shows("drop_all") {
		t.Errorf("%v, or the wrong tools are shown", err)
	}
}

func TestGeminisHomeAndEnvFile(t *testing.T) {
	workspace := inProject(t, texts{
		"../other/.gemini/settings.json": `{"mcpServers": {"a": {"command": "x", "env": {"T": "$MYTOK"}, "includeTools": ["get(id)"]}}}`,
		"../other/.gemini/.env":          "MYTOK=user",
		".env":                           "MYTOK=project",
	})
	t.Setenv("GEMINI_CLI_HOME", filepath.Join(workspace, "../other"))
	for trust, want := range (texts{"false": "user", "true": "project"}) {
		t.Setenv("GEMINI_CLI_TRUST_WORKSPACE", trust)
		_, server := started(t, "gemini-cli")
		if got, _ := server.environment.lookup("MYTOK"); got != want || !server.Shows("get") || server.Shows("put") {
			t.Errorf("with trust %s the variable is %q, or the wrong tools are shown", trust, got)
		}
	}
}

func TestABareMapAndACommandWithItsArguments(t *testing.T) {
	for command, want := range (texts{
		`npx -y "my server" --root='a b'`: `["npx" "-y" "my server" "--root=a b"]`,
		`./run serve`:                     `["./run" "serve"]`,
		`"/opt/my tools/x" serve`:         `["/opt/my tools/x" "serve"]`,
		`/opt/my tools/x`:                 `["/opt/my tools/x"]`,
	}) {
		inProject(t, texts{".mcp.json": fmt.Sprintf(`{"a": {"command": %q}}`, command), "run": ""})
		if got := fmt.Sprintf("%q", readOne(t, ".mcp.json").entry.Command); got != want {
			t.Errorf("%s is %s", command, got)
		}
	}
}

func TestTheUsersServersDoNotStartInAnUntrustedProject(t *testing.T) {
	const own = `{"mcpServers": {"a": {"command": "python3", "args": ["-m", "my_server"]}}}`
	const settings, folders = "../home/.gemini/settings.json", "../home/.gemini/trustedFolders.json"
	for _, c := range []struct {
		host, want string
		files      texts
	}{
		{"gemini-cli", "nowhere", texts{settings: own, folders: `{"WORKSPACE": "DO_NOT_TRUST"}`}},
		{"gemini-cli", "at home", texts{settings: own}},
		{"gemini-cli", "in the project", texts{settings: own, folders: `{"WORKSPACE": "TRUST_FOLDER"}`}},
		{"cursor", "at home", texts{"../home/.cursor/mcp.json": own}},
		{"claude-code", "at home", texts{"../home/.claude.json": own, ".mcp.json": own}},
		{"claude-code", "in the project", texts{"../home/.claude.json": `{"projects": {"WORKSPACE": ` + own + `}}`}},
	} {
		inProject(t, c.files)
		_, server := started(t, c.host)
		got := "in the project"
		if server.Unapproved {
			got = "nowhere"
		} else if filepath.Base(server.startDir) == "home" {
			got = "at home"
		}
		if got != c.want {
			t.Errorf("%s with %v starts it %s, want %s", c.host, c.files, got, c.want)
		}
	}
}
