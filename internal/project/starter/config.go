// Package starter writes YAML for a team to read and adopt: a first config, and inferred effects.
package starter

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// options holds the rest of a config, commented out.
//
//go:embed options.yaml
var options string

const (
	heading = `# toolcrib pull saves each server's tools in its manifest, and every other command reads that.
# Commit this file and the manifests. Values may use ${VAR} and ${VAR:-default}.
`
	noServers = `# servers:
#   shop:
#     manifest: catalog/shop.json
#     build: [npm, run, build]
#     command: [node, dist/server.js]   # or url and headers
#     env: {SHOP_TOKEN: "${SHOP_TOKEN}"}
`
)

// Server is an entry for the config.
type Server struct {
	Name string
	// From is the host's config or the project file that it was found in, if any.
	From     string
	Manifest string
	live.Endpoint
	Build []string
}

// Config returns the text of a toolcrib.yaml.
func Config(servers []Server) string {
	if len(servers) == 0 {
		return heading + noServers + options
	}
	var text strings.Builder
	text.WriteString(heading + "servers:\n")
	for _, server := range servers {
		fmt.Fprintf(&text, "  %s:", scalar(server.Name))
		if server.From != "" {
			text.WriteString(" # from " + term.Line(server.From))
		}
		text.WriteString("\n")
		writeValue(&text, "manifest", cmp.Or(server.Manifest, config.DefaultManifest(server.Name)))
		writeWords(&text, "build", server.Build)
		writeWords(&text, "command", server.Command)
		writeValue(&text, "cwd", server.Cwd)
		writeMap(&text, "env", server.Env)
		writeValue(&text, "url", server.URL)
		writeMap(&text, "headers", server.Headers)
	}
	return text.String() + options
}

func writeValue(text *strings.Builder, key, value string) {
	if value != "" {
		fmt.Fprintf(text, "    %s: %s\n", key, scalar(value))
	}
}

func writeWords(text *strings.Builder, key string, words []string) {
	var scalars []string
	for _, word := range words {
		scalars = append(scalars, scalar(word))
	}
	if len(scalars) > 0 {
		fmt.Fprintf(text, "    %s: [%s]\n", key, strings.Join(scalars, ", "))
	}
}

func writeMap(text *strings.Builder, key string, values map[string]string) {
	if len(values) > 0 {
		fmt.Fprintf(text, "    %s:\n", key)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(text, "      %s: %s\n", scalar(name), scalar(values[name]))
	}
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(--?|\.?/)?\p{L}[\p{L}\w./-]*$`) })

// scalar quotes all but simple words. Go's escapes are YAML's too, and leave nothing for a terminal to act on.
func scalar(text string) string {
	if plainWord().MatchString(text) && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(text)) {
		return text
	}
	return strings.ReplaceAll(strconv.Quote(text), "##[", `##\x5b`)
}
