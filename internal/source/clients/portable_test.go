package clients

import (
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/internal/source/live"
)

func TestExportKeepsNoSecret(t *testing.T) {
	for entry, want := range map[string]live.Endpoint{
		`{"command": "x", "envFile": "${workspaceFolder}/.env", "env": {"API_KEY": "hush", "WHAT": "hush", "PIN": "1234", "DB": "postgres://u:hush@h/d",
			"MIXED": "${A}hush", "FALLBACK": "${B:-hush}", "LOG_LEVEL": "debug", "DEBUG": "1", "KEY_FILE": "/etc/k", "API_URL": "https://h/v1", "TOKEN": "${env:T}"}}`: {
			Command: []string{"x"},
			Env: texts{"API_KEY": "${API_KEY}", "WHAT": "${WHAT}", "PIN": "${PIN}", "DB": "${DB}", "MIXED": "${MIXED}", "FALLBACK": "${B}", "FILED": "${FILED}",
				"LOG_LEVEL": "debug", "DEBUG": "1", "KEY_FILE": "/etc/k", "API_URL": "https://h/v1", "TOKEN": "${T}"}},
		`{"command": "npx", "args": ["-y", "@scope/token-server@1.2", "--api-key", "hush", "--password=hush", "-e", "WHAT=hush", "-e", "GITHUB_TOKEN",
			"--header", "Authorization: Bearer hush", "--db=mysql://u:hush@h/d", "sk-a1b2c3d4e5f6g7", "{\"apiKey\": \"hush\"}", "--port", "80", "https://h/mcp"]}`: {
			Command: []string{"npx", "-y", "@scope/token-server@1.2", "--api-key", "${A_API_KEY}", "--password=${A_PASSWORD}", "-e", "WHAT=${A_WHAT}", "-e", "GITHUB_TOKEN",
				"--header", "Authorization: Bearer ${A_AUTHORIZATION}", "--db=${A_URL}", "${A_ARGUMENT}", "${A_ARGUMENT_2}", "--port", "80", "https://h/mcp"}},
		`{"command": "${workspaceFolder}/x", "args": ["--root=${workspaceFolder}"], "cwd": "${workspaceFolder}/sub"}`: {
			Command: []string{"../x", "--root=${TOOLCRIB_DIR}"}, Cwd: "sub"},
		`{"command": "node", "args": ["${workspaceFolder}/s.js"], "env": {"MEMORY_FILE_PATH": "${workspaceFolder}/m.json"}}`: {
			Command: []string{"node", "./s.js"}, Env: texts{"MEMORY_FILE_PATH": "${TOOLCRIB_DIR}/m.json"}},
		`{"url": "https://h/mcp?key=${K}&region=eu", "headers": {"Authorization": "Bearer hush", "X-Api-Key": "hush", "Accept": "text/plain"}}`: {
			URL: "https://h/mcp?key=${K}&region=eu", Headers: texts{"Authorization": "Bearer ${A_TOKEN}", "X-Api-Key": "${A_API_KEY}", "Accept": "text/plain"}},
		`{"command": "x", "args": ["-p", "hush3r", "-p", "80:80", "-p", "python3.12", "-p", "kit"]}`: {
			Command: []string{"x", "-p", "${A_PASSWORD}", "-p", "80:80", "-p", "${A_PASSWORD_2}", "-p", "${A_PASSWORD_3}"}},
		`{"url": "https://h/mcp?k=hush"}`:             {URL: "${A_URL}"},
		`{"url": "https://hush@h/mcp"}`:               {URL: "${A_URL}"},
		`{"url": "https://h/s/a1b2c3d4e5f6g7h8/mcp"}`: {URL: "${A_URL}"},
		`{"url": "${BASE:-https://h}/mcp"}`:           {URL: "${BASE:-https://h}/mcp"},
	} {
		inProject(t, texts{".vscode/mcp.json": `{"servers": {"a": ` + entry + `}}`, ".env": "\uFEFF# mine\r\nexport FILED='hush'\r\n"})
		got, err := new(Exporter).Export(readOne(t, ".vscode/mcp.json"), ".")
		if err != nil || describe(got) != describe(want) {
			t.Errorf("%v\ngot  %s\nwant %s", err, describe(got), describe(want))
		}
	}
}

func TestDifferentSecretsGetDifferentVariables(t *testing.T) {
	inProject(t, texts{".mcp.json": `{"mcpServers": {"a": {"command": "x", "env": {"KEY": "one"}},
		"b": {"command": "x", "env": {"KEY": "two"}}, "c": {"command": "x", "env": {"KEY": "one"}}}}`})
	servers, _ := Read(".mcp.json")
	var exporter Exporter
	var got []string
	for _, server := range servers {
		entry, _ := exporter.Export(server, ".")
		got = append(got, entry.Env["KEY"])
	}
	if !slices.Equal(got, []string{"${KEY}", "${B_KEY}", "${KEY}"}) || !slices.Equal(exporter.Variables(), []string{"B_KEY", "KEY"}) {
		t.Errorf("got %q and %q", got, exporter.Variables())
	}
}
