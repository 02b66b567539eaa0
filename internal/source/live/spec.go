// Package live connects to running MCP servers, and passes tools and calls through exactly as they were sent.
package live

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/source/oauth"
	"github.com/toolcrib/toolcrib/internal/source/secret"
)

// Spec says how to reach one server, and knows which of its values must never be shown.
type Spec struct {
	// Name is what messages call the server.
	Name string
	// Configured says that Name is a key of the config.
	Configured bool

	command []string
	dir     string
	env     []string

	url    *url.URL
	header http.Header
	// authorizer is nil unless the server is remote and has no Authorization header.
	authorizer    *oauth.Authorizer
	unsetForOAuth error

	secrets secret.Set
}

// NewSpec returns the spec of a server that a file in dir describes. Its command gets only the base environment
// and what the file lists.
func NewSpec(name string, server Endpoint, dir string, lookup Lookup) (*Spec, error) {
	spec := &Spec{Name: name}
	variables := expander{lookup: lookup, secrets: &spec.secrets}
	var err error
	if server.URL != "" {
		err = spec.setRemote(server, &variables)
	} else {
		spec.setLocal(server, dir, &variables)
	}
	if unset := variables.err(); unset != nil {
		err = unset
	}
	if err != nil {
		return nil, &Error{Server: name, Cause: err}
	}
	return spec, nil
}

// FromCommand returns the spec of a command that the user typed, which inherits the shell's environment.
func FromCommand(command []string) *Spec {
	spec := &Spec{Name: filepath.Base(command[0]), command: command, env: os.Environ()}
	spec.secrets.AddInherited(spec.env)
	spec.secrets.AddCommand(command)
	return spec
}

func (s *Spec) setLocal(server Endpoint, dir string, variables *expander) {
	for _, word := range server.Command {
		s.command = append(s.command, variables.expand(word))
	}
	if len(s.command) > 0 {
		s.command[0] = ExpandHome(s.command[0])
	}
	s.dir = filepath.FromSlash(ExpandHome(variables.expand(server.Cwd)))
	if !filepath.IsAbs(s.dir) {
		s.dir = filepath.Join(dir, s.dir)
	}
	s.env = baseEnvironment()
	s.secrets.AddInherited(s.env)
	s.secrets.AddCommand(s.command)
	for _, name := range slices.Sorted(maps.Keys(server.Env)) {
		value := variables.expand(server.Env[name])
		s.env = append(s.env, name+"="+value)
		s.secrets.Add(name, value)
	}
}

// ExpandHome does for a leading ~ what a shell would have done.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return path
}

func (s *Spec) setRemote(server Endpoint, variables *expander) error {
	s.header = http.Header{}
	for _, name := range slices.Sorted(maps.Keys(server.Headers)) {
		value := strings.TrimSpace(variables.expand(server.Headers[name]))
		s.header.Set(name, value)
		s.secrets.Add(name, value)
	}
	address, err := url.Parse(variables.expand(server.URL))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		// The parser's message would quote the URL, credentials included.
		return errors.New("the URL must be a valid one that starts with http:// or https://")
	}
	s.secrets.AddURL(address.String())
	if password, _ := address.User.Password(); address.User != nil && s.header.Get("Authorization") == "" {
		basic := "Basic " + base64.StdEncoding.EncodeToString(
			fmt.Appendf(nil, "%s:%s", address.User.Username(), password),
		)
		s.header.Set("Authorization", basic)
		s.secrets.Add("Authorization", basic)
	}
	address.User, s.url = nil, address
	s.setAuthorizer(server.OAuth, variables)
	if s.Name == "" {
		s.Name = address.Host
	}
	return nil
}

// SameServer reports whether two specs run the same command or open the same URL, whatever their credentials.
func (s *Spec) SameServer(other *Spec) bool {
	if s.url == nil || other.url == nil {
		return s.url == other.url && slices.Equal(s.command, other.command)
	}
	return s.Origin() == other.Origin() && path.Clean("/"+s.url.Path) == path.Clean("/"+other.url.Path) &&
		s.url.RawQuery == other.url.RawQuery
}

// Origin returns the scheme, host and port of a remote server, and "" for a command.
func (s *Spec) Origin() string {
	if s.url == nil {
		return ""
	}
	return origin(s.url)
}

// mask replaces the server's environment values, headers and credentials in text that is to be shown or logged.
func (s *Spec) mask(text string) string { return s.secrets.InMessage(text) }

// baseEnvironment is what any program needs to start and to fetch its packages, and holds no tokens.
func baseEnvironment() []string {
	names := strings.Fields(`PATH HOME USER LOGNAME SHELL TERM TMPDIR TZ LANG LANGUAGE DO_NOT_TRACK
		HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY
		SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE
		NPM_CONFIG_REGISTRY NPM_CONFIG_CACHE NPM_CONFIG_CAFILE NPM_CONFIG_PREFIX NPM_CONFIG_USERCONFIG
		PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_TRUSTED_HOST PIP_CERT PIP_CONFIG_FILE
		UV_INDEX UV_INDEX_URL UV_DEFAULT_INDEX UV_EXTRA_INDEX_URL UV_INSECURE_HOST UV_NATIVE_TLS UV_CACHE_DIR
		GOPROXY GOPRIVATE GOSUMDB GONOSUMDB GOPATH GOROOT GOMODCACHE GOCACHE JAVA_HOME DOCKER_HOST DOCKER_CONTEXT
		APPDATA LOCALAPPDATA USERPROFILE USERNAME HOMEDRIVE HOMEPATH SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT
		TEMP TMP PROGRAMFILES PROGRAMFILES(X86) PROGRAMDATA PROCESSOR_ARCHITECTURE`)
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
		return !slices.Contains(names, name) && !strings.HasPrefix(name, "LC_") && !strings.HasPrefix(name, "XDG_")
	})
}
