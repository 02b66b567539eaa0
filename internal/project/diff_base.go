package project

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/repo"
)

// A Base is the catalog at another revision, governed by that revision's config.
type Base struct {
	// Ref is the revision as the user named it.
	Ref string
	*catalog.Catalog
	settings *config.Config
	// explain makes an error name the revision's files.
	explain func(error) error
}

// baseReader finds, in a revision, the servers that the command line chose in the working tree.
type baseReader struct {
	*repo.Revision
	// current is the working tree's config, and settings the revision's.
	current, settings *config.Config
	copying           sync.Mutex
}

// LoadWithBase loads the sources, and the same servers as they were at a Git revision.
func (p *Project) LoadWithBase(ctx context.Context, sources Sources, ref string) (old *Base, now *Loaded, err error) {
	var paths []string
	for _, source := range sources.Named {
		_, configured := p.Config.Servers[source]
		if !configured && realpath.Exists(p.Path(source)) {
			paths = append(paths, p.Path(source))
		}
	}
	// A running server, or standard input, is the config's only server, whatever it calls itself.
	if sources.isOneStream() && sources.Name == "" && len(p.Config.Servers) == 1 {
		sources.Name = p.Config.ServerNames()[0]
	}
	sources.Partial = false
	loaded, err := p.Load(ctx, sources)
	if err != nil {
		return nil, nil, err
	}
	p.Step("reading " + ref)
	err = p.Interruptibly(ctx, func(context.Context) (err error) {
		old, err = loaded.Project.readBase(ref, func(b *baseReader) ([]*catalog.Server, error) {
			if sources.isDefault() && len(b.settings.Servers) > 0 {
				return b.readNamed(b.settings.ServerNames())
			}
			return b.readChosen(paths, loaded.Servers, sources.Name)
		})
		return err
	})
	return old, loaded, err
}

// isOneStream reports whether the only source is one that is in no file.
func (s Sources) isOneStream() bool {
	if s.Command != nil {
		return len(s.Named) == 0
	}
	return len(s.Named) == 1 && (IsURL(s.Named[0]) || s.Named[0] == "-")
}

// readBase governs the servers that read finds in a revision. Its copies of the revision's files are gone when it
// returns.
func (p *Project) readBase(ref string, read func(*baseReader) ([]*catalog.Server, error)) (*Base, error) {
	revision, err := p.openRevision(ref)
	if err != nil {
		return nil, err
	}
	defer revision.Close()
	b := &baseReader{Revision: revision, current: p.Config}
	b.settings, err = b.readConfig(p.ConfigPath, p.configDir())
	if err != nil {
		return nil, revision.Explain(err)
	}
	servers, err := read(b)
	if err != nil {
		return nil, revision.Explain(err)
	}
	old := &Base{ref, b.settings.Catalog(servers), b.settings, revision.Explain}
	if p.usesNotes() {
		b.attachNotes(old.Catalog, p.NotesDir())
	}
	for _, move := range revision.Moves {
		p.Notef("At %s, %s is %s.", ref, move.To, move.From)
	}
	if len(old.Tools) == 0 {
		p.Notef("There is no catalog at %s, so everything is new.", ref)
	}
	return old, nil
}

func (p *Project) openRevision(ref string) (*repo.Revision, error) {
	start := p.Dir
	if realpath.Repository(start) == "" && p.ConfigPath != "" {
		start = filepath.Dir(p.ConfigPath)
	}
	return repo.Open(start, ref)
}

// configDir is where the search for the config starts: the project's directory, unless the config came with a source.
func (p *Project) configDir() string {
	if p.Config.File != nil && config.Find(p.Dir) == "" {
		return filepath.Dir(p.Config.File.Name)
	}
	return p.Dir
}

// readConfig looks where a run at that revision would have: at the named path, or else from dir up.
func (b *baseReader) readConfig(named, dir string) (*config.Config, error) {
	candidates := []string{named}
	if named == "" {
		candidates = nil
		for directory := realpath.Of(dir); b.Holds(directory); directory = filepath.Dir(directory) {
			for _, name := range config.FileNames() {
				candidates = append(candidates, filepath.Join(directory, name))
			}
			if directory == filepath.Dir(directory) {
				break
			}
		}
	} else if !b.Holds(named) {
		return b.current, nil
	}
	copies, err := b.Copy(manifest.MayHoldTools, candidates...)
	path := cmp.Or(copies...)
	if err == nil && path != "" {
		return config.Loader{Root: b.CopyRoot(), Fetch: b.fetch}.Load(path)
	}
	return &config.Config{}, err
}

// readNamed reads servers from where the revision's config keeps them or, failing that, from where today's does.
func (b *baseReader) readNamed(names []string) ([]*catalog.Server, error) {
	manifests := make([]string, len(names))
	for i, name := range names {
		manifests[i] = b.current.Manifest(name)
		if b.isConfigured(name) {
			manifests[i] = b.settings.Manifest(name)
		}
	}
	copies, err := b.Copy(manifest.MayHoldTools, manifests...)
	if err != nil {
		return nil, err
	}
	var servers []*catalog.Server
	then := b.settings.Reader()
	for i, copied := range copies {
		if copied == "" {
			continue
		}
		name := names[i]
		if !b.isConfigured(name) {
			name = cmp.Or(configuredName(then, copied), name)
		}
		read, err := b.reader(func(string) string { return name }).Read(copied)
		if err != nil {
			return nil, err
		}
		servers = append(servers, read...)
	}
	return servers, nil
}

// reader reads copies, and has the revision's version of each file that they refer to copied too.
func (b *baseReader) reader(configured func(path string) string) *manifest.Reader {
	return &manifest.Reader{
		Configured: configured,
		Operations: b.settings.Reader().Operations,
		Root:       b.CopyRoot(),
		Fetch:      b.fetch,
	}
}

// fetch makes the copy that a path among the copies stands for.
func (b *baseReader) fetch(path string) error {
	b.copying.Lock()
	defer b.copying.Unlock()
	if realpath.Exists(path) {
		return nil
	}
	_, err := b.Copy(manifest.MayHoldTools, path)
	return err
}

func (b *baseReader) isConfigured(name string) bool {
	_, found := b.settings.Servers[name]
	return found
}

// readChosen reads the same paths as the command line names, and looks for today's other servers by name.
func (b *baseReader) readChosen(paths []string, now []*catalog.Server, name string) ([]*catalog.Server, error) {
	copies, err := b.Copy(manifest.MayHoldTools, paths...)
	if err != nil {
		return nil, err
	}
	then, today := b.settings.Reader(), b.current.Reader()
	reader := b.reader(func(path string) string {
		return cmp.Or(configuredName(then, path), configuredName(today, b.Original(path)))
	})
	servers, err := reader.Read(slices.DeleteFunc(copies, func(copied string) bool { return copied == "" })...)
	if err != nil {
		return nil, err
	}
	// As with two files, a manifest that was renamed is still one server.
	if len(servers) == 1 && len(now) == 1 && (name != "" || len(b.Moves) > 0 && !b.isConfigured(servers[0].Name)) {
		servers[0].Name = now[0].Name
	}
	found := map[string]bool{}
	for _, server := range servers {
		found[server.Name] = true
	}
	var others []string
	for _, server := range now {
		inNoFile := server.Live || server.File.Name == "<stdin>"
		_, configured := b.current.Servers[server.Name]
		if inNoFile && !configured && len(b.current.Servers) > 0 && name == "" {
			return nil, fmt.Errorf(
				"%s is none of the config's servers, so it has no manifest to compare with; say which it is "+
					"with --name",
				server.Name,
			)
		}
		if !found[server.Name] {
			others = append(others, server.Name)
		}
	}
	named, err := b.readNamed(others)
	// A server that was renamed in the config has been read under its old name.
	return append(servers, slices.DeleteFunc(named, func(s *catalog.Server) bool { return found[s.Name] })...), err
}

func configuredName(reader *manifest.Reader, path string) string {
	if reader.Configured == nil {
		return ""
	}
	return reader.Configured(path)
}
