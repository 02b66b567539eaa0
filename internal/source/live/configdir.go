package live

import "strings"

// ConfigDir stands for the absolute path of the config's directory, in a server's command and env.
const ConfigDir = "${TOOLCRIB_DIR}"

// In returns the endpoint with ConfigDir filled in.
func (e Endpoint) In(dir string) Endpoint {
	// $${ is how a config writes a literal ${.
	fill := strings.NewReplacer("$${", "$${", ConfigDir, strings.ReplaceAll(dir, "${", "$${"))
	filled := e
	filled.Command = nil
	filled.Env = map[string]string{}
	for _, word := range e.Command {
		filled.Command = append(filled.Command, fill.Replace(word))
	}
	for name, value := range e.Env {
		filled.Env[name] = fill.Replace(value)
	}
	return filled
}
