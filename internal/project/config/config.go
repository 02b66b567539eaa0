// Package config reads toolcrib.yaml and turns it into each package's own options.
package config

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/diff"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/model/openapi"
	"github.com/toolcrib/toolcrib/internal/source/live"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// FileName is what the config is called.
const FileName = "toolcrib.yaml"

// FileNames returns the names under which a config is looked for, the preferred one first.
func FileNames() []string { return []string{FileName, "toolcrib.yml"} }

// Config is toolcrib.yaml. The zero value stands for having none. Paths in it are as written: see Resolve.
type Config struct {
	Servers map[string]Server `json:"servers" doc:"The servers, by the name that starts their tools' IDs."`
	Extends string            `json:"extends" doc:"A file in the repository whose rules, custom_rules, targets, budgets and diff apply, unless this one says otherwise."`
	lint.Config
	TokenModel tokencount.Model   `json:"token_model" doc:"The model whose tokens are counted, in commands, budgets and bundles. By default o200k."`
	Budgets    tokencount.Budgets `json:"budgets" doc:"The most tokens that definitions may cost."`
	catalog.Governing
	Require   []string    `json:"require" enum:"scopes tenants effect domain version" doc:"Settings that every tool must have, or else index build fails."`
	Drift     string      `json:"drift" enum:"exact compatible" doc:"How far a server's tool may differ from the bundle's for serve to call it. By default exact."`
	State     string      `json:"state" doc:"Where idempotency keys and rate limits are kept: a redis:// or rediss:// URL, or a folder. It may use ${VAR}. By default a folder in the user's state directory."`
	Queries   string      `json:"queries" doc:"A queries file, for index eval and the pull-request summary."`
	Diff      diff.Config `json:"diff" doc:"Which changes fail diff and review."`
	Notes     string      `json:"notes" doc:"The folder of the notes that enrich writes. By default toolcrib-notes."`
	Languages []string    `json:"languages" doc:"Languages in which enrich asks for requests, besides English and Chinese."`

	// File is nil if there is no config.
	File *document.File
	// Extended holds the paths of the files that it extends.
	Extended []string
}

// Server says where one server's tools are kept, and how to reach it.
type Server struct {
	Manifest string `json:"manifest" doc:"The file that pull writes and every other command reads, or a directory of files. By default catalog/NAME.json."`
	live.Endpoint
	Build      []string           `json:"build" doc:"A program and its arguments, which pull, --pull and --watch run before they list the server."`
	Operations *openapi.Selection `json:"operations" doc:"Which operations of an OpenAPI manifest become tools: those that meet every list given. By default all."`
	BaseURL    string             `json:"base_url" doc:"Where the operations of an OpenAPI manifest are called, with headers. It may use ${VAR}."`
	OtherURLs  map[string]string  `json:"other_urls" doc:"Maps each other server URL that the operations name to the address at which to call it."`
	VariantOf  string             `json:"variant_of" doc:"Marks this server as another mode of the named one, such as a read-only mode."`
	Sources    []string           `json:"sources" doc:"Patterns of the source files that define the tools, so that findings point there."`
	Resources  bool               `json:"resources" doc:"Whether pull also saves the list of plain resources, which is often private data."`
	Forward    []string           `json:"forward" enum:"trace baggage caller" doc:"What serve passes on in each call's _meta. By default trace."`
	At         document.Position
}

// Find returns the path of the config in directory or the nearest one above it, or "". It stops at a repository's root.
func Find(directory string) string {
	for ; ; directory = filepath.Join(directory, "..") {
		for _, name := range FileNames() {
			path := filepath.Join(directory, name)
			if realpath.Exists(path) {
				return path
			}
		}
		parent := filepath.Join(directory, "..")
		if realpath.Exists(filepath.Join(directory, ".git")) || realpath.Of(directory) == realpath.Of(parent) ||
			realpath.IsShared(parent) {
			return ""
		}
	}
}

// Load reads and checks the config at path.
func Load(path string) (*Config, error) { return Loader{}.Load(path) }

// Parse checks a config that has been read.
func Parse(file *document.File) (*Config, error) { return Loader{}.parse(file) }

func (l Loader) parse(file *document.File) (*Config, error) {
	root, err := file.Root()
	if err != nil {
		return nil, err
	}
	c := &Config{File: file}
	if err := file.Decode(root, c); err != nil {
		return nil, err
	}
	c.Budgets.Model = cmp.Or(c.Budgets.Model, c.TokenModel)
	if c.Extends != "" {
		shared, err := l.extended(c, root.Get("extends"))
		if err != nil {
			return nil, err
		}
		c.inherit(shared, root)
	}
	if err := c.ResolveRules(rules.All()); err != nil {
		return nil, err
	}
	return c, c.validate(root)
}

// Resolve turns a path written in the config into one that the process can open.
func (c *Config) Resolve(path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if c.File == nil || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.File.Name), path)
}

// ServerNames returns the names of the configured servers, sorted.
func (c *Config) ServerNames() []string { return slices.Sorted(maps.Keys(c.Servers)) }

// Manifest returns the path of a configured server's manifest.
func (c *Config) Manifest(server string) string {
	written := c.Servers[server].Manifest
	if written != "" {
		return c.Resolve(written)
	}
	return c.Resolve(DefaultManifest(server))
}

// Spec says how to reach a configured server.
func (c *Config) Spec(name string, lookup live.Lookup) (*live.Spec, error) {
	server, known := c.Servers[name]
	if !known || server.URL == "" && len(server.Command) == 0 {
		return nil, &live.Error{Server: name, Cause: errors.New("the config gives it no command or url")}
	}
	spec, err := live.NewSpec(name, server.In(realpath.Of(c.Resolve("."))), c.Resolve("."), lookup)
	if err == nil {
		spec.Configured = true
	}
	return spec, err
}

// BuildSpec says how to build a configured server, in its directory and environment. It is nil if there is no build.
func (c *Config) BuildSpec(name string, lookup live.Lookup) (*live.Spec, error) {
	server := c.Servers[name]
	if len(server.Build) == 0 {
		return nil, nil
	}
	build := live.Endpoint{Command: server.Build, Cwd: server.Cwd, Env: server.Env}
	return live.NewSpec(name, build.In(realpath.Of(c.Resolve("."))), c.Resolve("."), lookup)
}

// DefaultManifest is where a server's tools are kept, from the config's directory, unless the config says otherwise.
func DefaultManifest(server string) string { return "catalog/" + server + ".json" }

// Owners returns what tells which configured server a file belongs to.
func (c *Config) Owners() *manifest.Owners {
	manifests := map[string]string{}
	for name := range c.Servers {
		manifests[name] = c.Manifest(name)
	}
	return manifest.NewOwners(manifests)
}

// Reader returns a reader that gives the files of configured servers their configured names.
func (c *Config) Reader() *manifest.Reader {
	reader := &manifest.Reader{Configured: c.Owners().Of, Operations: func(server string) *openapi.Selection {
		return c.Servers[server].Operations
	}}
	if c.File != nil {
		reader.Root = filepath.Dir(c.File.Name)
	}
	return reader
}

// Catalog gathers named servers into a catalog that the config governs.
func (c *Config) Catalog(servers []*catalog.Server) *catalog.Catalog {
	governed := catalog.New(servers...)
	governed.Govern(c.Governing, c.ServerNames())
	for _, server := range governed.Servers {
		server.VariantOf = c.Servers[server.Name].VariantOf
		if c.escapesSelection(server) && !slices.Contains(governed.Ungoverned, server) {
			governed.Ungoverned = append(governed.Ungoverned, server)
		}
	}
	if len(governed.Unmatched) > 0 {
		positions := c.patternPositions()
		for i := range governed.Unmatched {
			governed.Unmatched[i].At = positions[governed.Unmatched[i].Pattern]
		}
	}
	return governed
}

// escapesSelection reports whether a server may be a copy of an OpenAPI description whose operations the config chooses
// among.
func (c *Config) escapesSelection(server *catalog.Server) bool {
	_, isListed := c.Servers[server.Name]
	namesIt := func(entry catalog.Entry) bool { return strings.HasPrefix(entry.Match, server.Name+"/") }
	chooses := func(name string) bool { return c.Servers[name].Operations.Chooses() }
	return server.OpenAPI && !isListed && !slices.ContainsFunc(c.Tools, namesIt) &&
		slices.ContainsFunc(c.ServerNames(), chooses)
}

// TellsApart reports whether a pattern of the config's tools or routes matches one of two tool IDs and not the other.
func (c *Config) TellsApart(id, other string) bool {
	if c.File == nil || len(c.File.Roots) == 0 {
		return false
	}
	for pattern := range c.patternPositions() {
		if glob.Match(pattern, id) != glob.Match(pattern, other) {
			return true
		}
	}
	return false
}

func (c *Config) patternPositions() map[string]document.Position {
	var patterns []*document.Node
	for _, entry := range c.File.Roots[0].Get("tools").Elements() {
		patterns = append(patterns, entry.Get("match"))
	}
	for _, route := range c.File.Roots[0].Get("routes").Members() {
		for _, list := range route.Members() {
			patterns = append(patterns, list.Elements()...)
		}
	}
	positions := map[string]document.Position{}
	for _, pattern := range slices.Backward(patterns) {
		positions[pattern.Text] = c.File.Position(pattern)
	}
	return positions
}

// LintOptions returns the options for linting a catalog, apart from the baseline.
func (c *Config) LintOptions(chosen *catalog.Catalog) lint.Options {
	return lint.Options{Config: c.Config, Budgets: c.Budgets, ConfigFile: c.File, LeftOut: chosen.LeftOut}
}
