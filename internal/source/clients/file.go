package clients

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// ErrNoServers is wrapped by the error for a well-formed file that is no host's list of servers.
var ErrNoServers = errors.New("no MCP servers are listed here")

// A layer is one of the files that a host merges.
type layer struct {
	file     *document.File
	root     *document.Node
	fromTOML bool
	dialect  dialect
	// workspace is the absolute path of the project that the host has open.
	workspace string
	// onlySettings says that the host takes no servers from the file.
	onlySettings bool
	// withheld holds the entries that the host would ask about first.
	withheld []*document.Node
}

// Read returns the servers in one config of any host, disabled ones included.
func Read(path string) ([]*Server, error) {
	workspace := filepath.Dir(realpath.Of(path))
	hostFolders := []string{".cursor", ".vscode", ".codex", ".gemini", ".zed", ".devin", ".opencode"}
	if slices.Contains(hostFolders, filepath.Base(workspace)) {
		workspace = filepath.Dir(workspace)
	} else if filepath.Base(path) == claudeState {
		workspace = projectRoot(".", nil)
	}
	l, err := readLayer(path, workspace)
	if err != nil {
		return nil, err
	}
	servers, err := merge(l, l.project())
	if err == nil && len(servers) == 0 {
		err = fmt.Errorf("%s: %w", path, ErrNoServers)
	}
	return servers, err
}

func readLayer(path, workspace string) (*layer, error) {
	text, err := document.ReadText(path)
	if err != nil {
		return nil, err
	}
	l := &layer{
		file:      &document.File{Name: path},
		workspace: workspace,
		fromTOML:  strings.EqualFold(filepath.Ext(path), ".toml"),
	}
	if l.fromTOML {
		l.file, err = parseTOML(path, text)
	} else if document.IsJSON(path, text) {
		l.file, err = document.ParseText(path, text)
	}
	if err != nil {
		return nil, err
	}
	if len(l.file.Roots) > 0 {
		l.root = l.file.Roots[0]
	}
	name := strings.ToLower(filepath.Base(path))
	switch {
	case l.fromTOML, l.root.Get("context_servers") != nil, name == "claude_desktop_config.json":
		l.dialect = noVariables
	case l.root.Get("mcpServers") != nil && name == "settings.json":
		l.dialect = dollars
	case l.list() != nil && l.list() == l.root.Get("mcp"), strings.HasPrefix(name, "opencode."):
		l.dialect = bareBraces
	}
	return l, nil
}

// parseTOML returns the servers of a Codex config as JSON, whose positions mean nothing.
func parseTOML(path, text string) (*document.File, error) {
	var settings struct {
		Servers  map[string]any `toml:"mcp_servers" json:"mcp_servers"`
		Projects map[string]struct {
			Trust string `toml:"trust_level" json:"trust_level"`
		} `toml:"projects" json:"projects"`
	}
	err := toml.Unmarshal([]byte(text), &settings)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := fault.Position()
		return nil, &document.Error{
			Position: document.Position{File: path, Line: line, Column: column},
			Message:  fault.Error(),
		}
	}
	data, unencodable := json.Marshal(settings)
	err = errors.Join(err, unencodable)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file, err := document.Parse("", data)
	if err != nil {
		return nil, fmt.Errorf("%s%w", path, err)
	}
	file.Name = path
	return file, nil
}

// project returns the part of Claude Code's state that is about the workspace, as a layer that may be empty.
func (l *layer) project() *layer {
	part := *l
	part.root = nil
	for _, project := range l.root.Get("projects").Members() {
		if realpath.Of(project.Key) == l.workspace {
			part.root = project
		}
	}
	return &part
}

// list returns the map of servers by name, or nil.
func (l *layer) list() *document.Node {
	if l.onlySettings {
		return nil
	}
	for _, key := range []string{"mcpServers", "mcp_servers", "context_servers"} {
		if list := l.root.Get(key); list.Is(document.Object) {
			return list
		}
	}
	// Other files use these keys for other things.
	for _, path := range [][]string{{"servers"}, {"mcp", "servers"}, {"mcp.servers"}, {"mcp"}} {
		list := l.root.Get(path...)
		if slices.ContainsFunc(list.Members(), func(entry *document.Node) bool {
			return cmp.Or(entry.Get("command"), entry.Get("url"), entry.Get("enabled")) != nil
		}) {
			return list
		}
	}
	// A plugin's file may be the bare map.
	isOther := func(entry *document.Node) bool {
		return !isComment(entry) && !entry.Get("command").Is(document.String) && !entry.Get("url").Is(document.String)
	}
	members := l.root.Members()
	if len(members) > 0 && l.root.Parent() == nil && !slices.ContainsFunc(members, isOther) {
		return l.root
	}
	return nil
}

// isComment recognises what people write in files that allow none.
func isComment(entry *document.Node) bool {
	return !entry.Is(document.Object) &&
		(strings.HasPrefix(entry.Key, "//") || strings.HasPrefix(entry.Key, "_") || strings.HasPrefix(entry.Key, "$"))
}

func (l *layer) entries() []*document.Node {
	return slices.DeleteFunc(slices.Clone(l.list().Members()), func(entry *document.Node) bool {
		return isComment(entry) || slices.Contains(l.withheld, entry)
	})
}

// checkRepeats refuses a repeated key that hides a server or a part of one. The rest of a settings file is not ours.
func (l *layer) checkRepeats() error {
	list := l.list()
	for _, member := range l.file.Repeated {
		for node := member; node != nil; node = node.Parent() {
			if node == list {
				return l.file.RepeatedKeyError(member)
			}
		}
	}
	return nil
}

// merge returns the servers of layers, the strongest last, in order of name.
func merge(layers ...*layer) ([]*Server, error) {
	byName := map[string]*Server{}
	entries := map[string]*document.Node{}
	readers := map[string]*layer{}
	for _, l := range layers {
		if err := l.checkRepeats(); err != nil {
			return nil, err
		}
		for _, entry := range l.entries() {
			reader, weaker := l, entries[entry.Key]
			// Codex and opencode merge key by key. Elsewhere an entry with nothing to run can only adjust the weaker
			// one.
			adjusts := errors.Is(l.readEntry(entry).Problem, errNothingToRun)
			if weaker != nil && (adjusts || l.fromTOML || l.dialect == bareBraces) {
				entry = overlay(weaker, entry)
				if adjusts {
					reader = readers[entry.Key]
				}
			}
			byName[entry.Key] = reader.readEntry(entry)
			entries[entry.Key] = entry
			readers[entry.Key] = reader
		}
	}
	servers := slices.Collect(maps.Values(byName))
	for _, server := range servers {
		for _, l := range layers {
			l.applySwitches(server)
		}
	}
	slices.SortFunc(servers, func(a, b *Server) int { return strings.Compare(a.Name, b.Name) })
	return servers, nil
}

func overlay(weaker, stronger *document.Node) *document.Node {
	if !weaker.Is(document.Object) || !stronger.Is(document.Object) {
		return stronger.Clone()
	}
	merged := weaker.Clone()
	for _, member := range stronger.Members() {
		merged.Set(member.Key, overlay(weaker.Get(member.Key), member))
	}
	return merged
}

// applySwitches applies the settings, outside a server's entry, that turn it or its tools off.
func (l *layer) applySwitches(s *Server) {
	names := func(path ...string) bool { return slices.Contains(l.root.Get(path...).Strings(), s.Name) }
	if names("disabledMcpServers") || names("disabledMcpjsonServers") && filepath.Base(s.File) == claudeProject ||
		names("mcp", "excluded") || len(l.root.Get("mcp", "allowed").Elements()) > 0 && !names("mcp", "allowed") ||
		filepath.Base(l.file.Name) == geminiToggles && l.root.Get(strings.ToLower(s.Name), "enabled").IsFalse() {
		s.Disabled = true
	}
	s.denied = append(s.denied, l.root.Get("permissions", "deny").Strings()...)
	for _, pattern := range l.root.Get("tools").Members() {
		if l.dialect == bareBraces && pattern.Is(document.Bool) {
			s.switches = append(s.switches, pattern)
		}
	}
}
