package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/project/starter"
	"github.com/toolcrib/toolcrib/internal/source/clients"
	"github.com/toolcrib/toolcrib/internal/source/locate"
)

// Started describes the config that Init wrote.
type Started struct {
	Path    string   `json:"path"`
	Servers []string `json:"servers"`
	// Variables stand in the config for values that may be secret.
	Variables []string `json:"variables"`
	// NeedsPull says that a server has no manifest yet.
	NeedsPull bool `json:"-"`
}

// Init writes a config for the catalogs, hosts' configs and server code in a directory. Of sources it takes a host,
// whose installed servers it lists, and a command with its name. It starts nothing and overwrites nothing.
func Init(options Options, sources Sources) (*Started, error) {
	p := newProject(options)
	path := cmp.Or(p.ConfigPath, p.Path(config.FileName))
	dir := filepath.Dir(path)
	for _, existing := range []string{path, strings.TrimSuffix(path, ".yaml") + ".yml"} {
		if realpath.Exists(existing) {
			return nil, fmt.Errorf("%s already exists, and init overwrites nothing", existing)
		}
	}
	listed, err := findListed(dir, sources.Client)
	if err != nil {
		return nil, err
	}
	p.Step("looking for catalogs")
	found := survey{Reporter: p.Reporter, dir: dir, taken: map[string]bool{}}
	found.addListed(listed)
	if err := found.addOwn(sources); err != nil {
		return nil, err
	}
	found.addCatalogs()
	if err := createFile(path, starter.Config(found.servers)); err != nil {
		return nil, err
	}
	outer := config.Find(filepath.Join(dir, ".."))
	if outer != "" && !realpath.Exists(filepath.Join(dir, ".git")) {
		p.Warnf("in this directory the new config takes the place of %s, with its scopes and routes", outer)
	}
	needsPull := slices.ContainsFunc(found.servers, func(server starter.Server) bool { return server.Manifest == "" })
	return &Started{path, found.names(), found.exporter.Variables(), needsPull}, nil
}

func findListed(dir, client string) (listed []*clients.Server, err error) {
	if client != "" {
		return clients.Installed(client, dir, true)
	}
	for _, file := range clients.FilesIn(dir) {
		servers, err := clients.Read(file)
		if err != nil && !errors.Is(err, clients.ErrNoServers) {
			return nil, err
		}
		listed = append(listed, servers...)
	}
	return listed, nil
}

// createFile leaves no part of the file behind if it fails, and never replaces one.
func createFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	err = errors.Join(err, file.Close())
	if err != nil {
		os.Remove(path)
	}
	return err
}

// A survey is what init finds in a directory.
type survey struct {
	Reporter
	dir      string
	servers  []starter.Server
	exporter clients.Exporter
	taken    map[string]bool
	// hasOwn says that one of the servers is started from the directory's code.
	hasOwn bool
}

func (s *survey) addListed(listed []*clients.Server) {
	for _, server := range listed {
		if server.Disabled {
			s.Notef("Left out %s of %s, which is switched off.", server.Name, server.File)
			continue
		}
		entry, err := s.exporter.Export(server, s.dir)
		if err != nil {
			s.Warnf("left out %s of %s: %v", server.Name, server.File, err)
			continue
		}
		name := cmp.Or(catalog.CleanName(server.Name), "server")
		// Teams list the same server for each of their hosts.
		isSame := func(other starter.Server) bool {
			return other.Name == name && reflect.DeepEqual(other.In("."), entry.In("."))
		}
		if !slices.ContainsFunc(s.servers, isSame) {
			s.servers = append(
				s.servers,
				starter.Server{Name: manifest.Unique(name, s.taken), From: s.relative(server.File), Endpoint: entry},
			)
		}
	}
}

// addOwn adds the command that was given or, without one, the servers that the directory's code makes.
func (s *survey) addOwn(sources Sources) error {
	if sources.Command != nil && (len(sources.Command) == 0 || sources.Command[0] == "") {
		return errNoCommand
	}
	if sources.Client != "" && sources.Command == nil {
		return nil
	}
	own := starter.OwnServers(s.dir, s.Warnf)
	if sources.Command != nil {
		given := starter.Own{Name: catalog.CleanName(sources.Name), Command: sources.Command}
		if given.Name == "" && len(own) == 1 {
			given.Name = own[0].Name
		}
		// The project's build is of no use to a command that starts something else.
		if len(own) == 1 && len(own[0].Command) > 0 && own[0].Command[0] == given.Command[0] {
			given.Build = own[0].Build
		}
		own = []starter.Own{given}
	}
	for _, server := range own {
		if server.Command == nil {
			s.Notef(
				"%s does not say how its server starts; give the command to init after --, or add it to the config.",
				server.From,
			)
			continue
		}
		name := cmp.Or(server.Name, catalog.CleanName(filepath.Base(realpath.Of(s.dir))), "server")
		entry, err := s.exporter.ExportCommand(name, server.Command, s.dir)
		if err != nil {
			return err
		}
		s.hasOwn = true
		// A host's config in the project often starts the project's own server.
		script := filepath.Clean(entry.Command[len(entry.Command)-1])
		isScript := func(word string) bool { return word != "." && filepath.Clean(word) == script }
		isListed := func(other starter.Server) bool {
			command := other.In(".").Command
			return slices.Equal(command, entry.In(".").Command) ||
				server.From != "" && slices.ContainsFunc(command, isScript)
		}
		listed := slices.IndexFunc(s.servers, isListed)
		if listed < 0 {
			name = manifest.Unique(name, s.taken)
			s.servers = append(s.servers, starter.Server{
				Name: name, From: server.From, Endpoint: entry, Build: server.Build,
			})
		} else if s.servers[listed].Cwd == "" {
			s.servers[listed].Build = server.Build
		}
		if server.From == "package.json" && !realpath.Exists(filepath.Join(s.dir, "node_modules")) {
			s.Notef("There is no node_modules here, so install the packages before you pull.")
		}
	}
	return nil
}

func (s *survey) addCatalogs() {
	var reader manifest.Reader
	servers, err := reader.Read(s.dir)
	if err != nil {
		problems := strings.Split(err.Error(), "\n")
		s.Warnf("left out %s that cannot be read, such as %s", term.Count(len(problems), "file"), problems[0])
	}
	code := sync.OnceValue(func() *locate.Code { return locate.Read(s.dir, locate.ProjectFiles(s.dir), nil) })
	for _, server := range servers {
		path := s.relative(server.File.Name)
		if slices.ContainsFunc(server.Tools, func(tool *catalog.Tool) bool { return tool.File != server.File }) {
			path = filepath.ToSlash(filepath.Dir(path))
		}
		isSnapshot := func(other starter.Server) bool { return path == config.DefaultManifest(other.Name) }
		isSummary := server.NoSchemas && filepath.Dir(path) == "."
		switch {
		case len(server.Tools) == 0 || slices.ContainsFunc(s.servers, isSnapshot):
		case locate.BelongsToTests(path):
			s.Notef("Left out %s, which belongs to tests.", path)
		case s.hasOwn && (isSummary || !server.OpenAPI && code().DeclaresMostOf(server)):
			s.Notef("Left out %s, which describes the project's own server.", path)
		default:
			s.servers = append(s.servers, starter.Server{Name: manifest.Unique(server.Name, s.taken), Manifest: path})
		}
	}
}

// relative keeps the user's home directory out of a file that is to be committed.
func (s *survey) relative(path string) string {
	resolved := filepath.Join(realpath.Of(filepath.Dir(path)), filepath.Base(path))
	relative, err := filepath.Rel(realpath.Of(s.dir), resolved)
	if err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return filepath.Base(path)
}

func (s *survey) names() (names []string) {
	for _, server := range s.servers {
		names = append(names, server.Name)
	}
	return names
}
