package live

import "github.com/toolcrib/toolcrib/internal/source/oauth"

// Endpoint says how to reach a server, as a file spells it: its variables are not yet expanded.
type Endpoint struct {
	Command []string          `json:"command" doc:"The program and arguments of a stdio server."`
	Cwd     string            `json:"cwd" doc:"Where the command runs. By default the config's directory."`
	Env     map[string]string `json:"env" doc:"Environment variables for the command. Values may use ${VAR} and ${VAR:-default}."`
	URL     string            `json:"url" doc:"The address of an HTTP server."`
	Headers map[string]string `json:"headers" doc:"Headers for the URL. Values may use ${VAR} and ${VAR:-default}."`
	OAuth   *oauth.Settings   `json:"oauth" doc:"OAuth settings, for a client that is registered beforehand or for use in CI."`
}
