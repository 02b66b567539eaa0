// Package origins finds the source code behind a catalog's servers, and moves findings and their fixes into it.
package origins

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/locate"
	"github.com/toolcrib/toolcrib/internal/source/pull"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// A Reporter hears how the search goes.
type Reporter interface {
	Step(label string) *term.Progress
	Warnf(format string, args ...any)
}

// Options says where to look.
type Options struct {
	// Dir is the working directory, and ConfigDir where the search for the config started.
	Dir, ConfigDir string
	Config         *config.Config
	// Patterns holds the source files that the user gave for this run, in place of the config's.
	Patterns []string
	// SeveralServers says that Patterns may be for only some of the servers.
	SeveralServers bool
	// SearchAlways also searches the project for the source of a snapshot that does not say where it came from.
	SearchAlways bool
	// Named holds the files and directories that the user named as sources, which may be fixed wherever they are.
	Named []string
	// Edited holds texts, by real path, to read in place of those files.
	Edited map[string]string
	Reporter
}

// A Finder finds the source code of servers. It reads nothing until it is asked about one.
type Finder struct {
	Options

	boundary func() string
	origins  map[*catalog.Server]*Origin
	codes    map[string]*locate.Code
	writable map[string]bool
	// realNamed holds the real paths of what the user named.
	realNamed map[string]bool
	warned    map[string]bool
}

// An Origin is the source code of one server. It has no Sources if none was found, and no Code if none was searched.
type Origin struct {
	Root    string
	Code    *locate.Code
	Trust   locate.Trust
	Sources map[*catalog.Tool]*locate.Source
}

// New returns a finder that has read nothing yet.
func New(options Options) *Finder {
	f := &Finder{Options: options, writable: map[string]bool{}, warned: map[string]bool{}}
	f.boundary = sync.OnceValue(f.findBoundary)
	f.Forget()
	return f
}

// Forget drops the code that has been read.
func (f *Finder) Forget() {
	f.origins = map[*catalog.Server]*Origin{}
	f.codes = map[string]*locate.Code{}
}

// AsPulled returns a finder that looks at the files that a pull would, whatever this run was told to look at.
func (f *Finder) AsPulled() *Finder {
	asPulled := *f
	asPulled.Patterns = nil
	asPulled.SearchAlways = true
	asPulled.origins = map[*catalog.Server]*Origin{}
	return &asPulled
}

// findBoundary returns the directory that holds the whole project.
func (f *Finder) findBoundary() string {
	dir := f.ConfigDir
	repository := realpath.Repository(dir)
	if repository != "" {
		return repository
	}
	if f.Config.File != nil {
		dir = filepath.Dir(f.Config.File.Name)
	}
	return cmp.Or(locate.ProjectRoot(dir), dir)
}

// Holds reports whether a path is inside the project.
func (f *Finder) Holds(path string) bool {
	_, inside := realpath.Within(f.boundary(), path)
	return inside
}

// SourceOf returns nil for a nil tool, and for one whose source is not known.
func (f *Finder) SourceOf(tool *catalog.Tool) *locate.Source {
	if tool == nil {
		return nil
	}
	return f.OriginOf(tool.Server).Sources[tool]
}

// OriginOf returns the source code of a server.
func (f *Finder) OriginOf(server *catalog.Server) *Origin {
	if f.origins[server] == nil {
		f.origins[server] = f.find(server)
		f.warnOfUnreadable(server, f.origins[server])
	}
	return f.origins[server]
}

// warnOfUnreadable names the files that may hold the tools whose declarations were not found.
func (f *Finder) warnOfUnreadable(server *catalog.Server, origin *Origin) {
	isUndeclared := func(tool *catalog.Tool) bool { return !origin.Sources[tool].IsDeclared() }
	if origin.Code == nil || !slices.ContainsFunc(server.Tools, isUndeclared) {
		return
	}
	const mostNamed = 5
	problems := origin.Code.Unreadable()
	for _, problem := range problems[:min(len(problems), mostNamed)] {
		f.warnOnce(problem.Error(), "%v; tools in this file cannot be located exactly or fixed", problem)
	}
	more := len(problems) - mostNamed
	if more > 0 {
		f.warnOnce(origin.Root, "%s cannot be read either", term.Count(more, "more source file"))
	}
}

func (f *Finder) find(server *catalog.Server) *Origin {
	dir, started := f.startOf(server)
	patterns := f.patternsOf(server)
	if len(patterns) > 0 {
		trust := locate.Trust{Listed: len(f.Patterns) == 0 || !f.SeveralServers, Started: started}
		return f.search(server, f.boundary(), f.match(server, patterns), trust)
	}
	record := pull.SourcesOf(server)
	mayHaveSource := server.Live || record != nil || f.SearchAlways
	if !pull.IsAsSent(server) || !mayHaveSource {
		return &Origin{}
	}
	// A search passes over tests and builds. What is started may be among them, but JavaScript there is most often
	// built.
	known := slices.DeleteFunc(slices.Clone(started), func(file string) bool { return strings.HasSuffix(file, "js") })
	var roots []string
	if record == nil {
		roots = f.likelyRoots(dir, started)
	} else if root := record.RootOf(server); f.Holds(root) {
		roots = []string{root}
		known = append(known, recordedFiles(root, record)...)
	}
	found := &Origin{}
	for _, root := range roots {
		files := append(locate.ProjectFiles(root), known...)
		if len(files) == 0 {
			// A script in a directory that is no project of its own.
			files = started
		}
		found = f.search(server, root, files, locate.Trust{Started: started})
		if len(found.Sources) > 0 {
			break
		}
	}
	return found
}

// likelyRoots returns the projects around the started files, the command's directory and the working directory.
func (f *Finder) likelyRoots(dir string, started []string) []string {
	var roots []string
	for _, file := range started {
		roots = append(roots, cmp.Or(locate.ProjectRoot(filepath.Dir(file)), filepath.Dir(file)))
	}
	roots = append(roots, locate.ProjectRoot(dir), locate.ProjectRoot(f.Dir))
	return slices.Compact(slices.DeleteFunc(roots, func(root string) bool { return root == "" }))
}

// recordedFiles returns the source files that a snapshot names and that the project still has.
func recordedFiles(root string, record *pull.Sources) (files []string) {
	for _, file := range slices.Sorted(maps.Keys(record.Files)) {
		path := filepath.Join(root, filepath.FromSlash(file))
		if syntax.LanguageOf(path) != syntax.Unknown && locate.IsOwn(root, path) {
			files = append(files, path)
		}
	}
	return files
}

func (f *Finder) patternsOf(server *catalog.Server) (patterns []string) {
	if len(f.Patterns) > 0 && !server.OpenAPI {
		return f.Patterns
	}
	for _, pattern := range f.Config.Servers[server.Name].Sources {
		patterns = append(patterns, f.Config.Resolve(pattern))
	}
	return patterns
}

func (f *Finder) match(server *catalog.Server, patterns []string) (files []string) {
	for _, pattern := range patterns {
		matches, err := locate.Match(pattern, f.Dir)
		if err != nil {
			f.warnOnce(pattern, "the sources of %s: %s: %v", server.Name, pattern, err)
		}
		files = append(files, matches...)
	}
	return files
}

func (f *Finder) search(server *catalog.Server, root string, files []string, trust locate.Trust) *Origin {
	// Places in the source are found by the nodes of a tool's definition.
	server.KeepTree()
	key := root + "\x00" + strings.Join(files, "\x00")
	if f.codes[key] == nil {
		f.Step("reading the sources")
		f.codes[key] = locate.Read(root, files, f.Edited)
	}
	code := f.codes[key]
	return &Origin{Root: root, Code: code, Trust: trust, Sources: code.Sources(server, trust)}
}

// startOf returns where a server's command runs, and the source files that it names. Only a command that the user typed
// may lead out of the project.
func (f *Finder) startOf(server *catalog.Server) (dir string, files []string) {
	command, dir := server.Command, f.Dir
	configured := f.Config.Servers[server.Name]
	if command == nil && configured.Command != nil {
		command = configured.In(realpath.Of(f.Config.Resolve("."))).Command
		dir = f.Config.Resolve(cmp.Or(configured.Cwd, "."))
	}
	for _, word := range command {
		// FastMCP's command takes server.py:app.
		if file, _, found := strings.Cut(word, ".py:"); found {
			word = file + ".py"
		}
		if !filepath.IsAbs(word) {
			word = filepath.Join(dir, word)
		}
		paths := []string{word}
		if filepath.Base(command[0]) == "go" && isDirectory(word) {
			paths = locate.GoFiles(word)
		}
		for _, path := range paths {
			isSource := syntax.LanguageOf(path) != syntax.Unknown && realpath.Exists(path) &&
				!locate.IsInstalled(f.Dir, path)
			if isSource && (server.Command != nil || locate.IsOwn(f.boundary(), path)) {
				files = append(files, path)
			}
		}
	}
	if server.Command == nil && !f.Holds(dir) {
		dir = f.Dir
	}
	return dir, files
}

func (f *Finder) warnOnce(subject, format string, args ...any) {
	if !f.warned[subject] {
		f.warned[subject] = true
		f.Warnf(format, args...)
	}
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
