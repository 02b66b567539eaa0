package starter

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/locate"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Own is a server that a directory's own code makes.
type Own struct {
	Name string
	// From is the project file that names it.
	From string
	// Command is nil if the project does not say how it is started.
	Command []string
	// Build is nil if nothing has to run first.
	Build []string
}

// A projectFile is what a language keeps a project's name and programs in.
type projectFile struct {
	name     string
	language syntax.Language
	// read gets the project's source files in that language.
	read func(dir, text string, files []string) (Own, error)
}

var projectFiles = []projectFile{
	{"pyproject.toml", syntax.Python, readPyproject},
	{"package.json", syntax.TypeScript, readPackage},
	{"go.mod", syntax.Go, readGoModule},
}

// OwnServers returns a server for each of a directory's project files whose code declares tools.
func OwnServers(dir string, warn func(format string, args ...any)) (servers []Own) {
	for _, project := range projectFiles {
		text, err := document.ReadText(filepath.Join(dir, project.name))
		if err != nil {
			continue
		}
		files := slices.DeleteFunc(
			locate.ProjectFiles(dir),
			func(file string) bool { return syntax.LanguageOf(file) != project.language },
		)
		if !strings.Contains(text, "mcp") && !strings.Contains(text, "modelcontextprotocol") ||
			!locate.Read(dir, files, nil).DeclaresTools() {
			continue
		}
		server, err := project.read(dir, text, files)
		if err != nil {
			warn("%s cannot be read: %v", project.name, err)
		}
		server.Name, server.From = catalog.CleanName(path.Base(server.Name)), project.name
		servers = append(servers, server)
	}
	return servers
}

// likeliest returns the only one of some programs, else the one with the project's name, else the only one that speaks
// of MCP or a server.
func likeliest(programs []string, project string) string {
	for _, fits := range []func(string) bool{
		func(string) bool { return true },
		func(program string) bool { return path.Base(program) == path.Base(project) },
		func(program string) bool { return strings.Contains(path.Base(program), "mcp") },
		func(program string) bool { return strings.Contains(path.Base(program), "server") },
	} {
		fitting := slices.DeleteFunc(slices.Clone(programs), func(program string) bool { return !fits(program) })
		if len(fitting) == 1 {
			return fitting[0]
		}
	}
	return ""
}

// holding returns, from dir, the files whose text has all the signs.
func holding(dir string, files []string, signs ...string) (found []string) {
	for _, file := range files {
		text, _ := document.ReadText(file)
		relative, err := filepath.Rel(dir, file)
		if err == nil && !slices.ContainsFunc(signs, func(sign string) bool { return !strings.Contains(text, sign) }) {
			found = append(found, filepath.ToSlash(relative))
		}
	}
	return found
}

func has(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

func readPyproject(dir, text string, files []string) (Own, error) {
	type table struct {
		Name string
		// Poetry also takes a table for a script.
		Scripts map[string]any
	}
	var settings struct {
		Project table
		Tool    struct{ Poetry table }
	}
	if err := toml.Unmarshal([]byte(text), &settings); err != nil {
		return Own{}, err
	}
	name := cmp.Or(settings.Project.Name, settings.Tool.Poetry.Name)
	scripts := slices.Concat(
		slices.Sorted(maps.Keys(settings.Project.Scripts)),
		slices.Sorted(maps.Keys(settings.Tool.Poetry.Scripts)),
	)
	script := likeliest(scripts, name)
	if script != "" {
		entry, isText := settings.Project.Scripts[script].(string)
		if !isText {
			entry, _ = settings.Tool.Poetry.Scripts[script].(string)
		}
		return Own{Name: name, Command: pythonCommand(dir, []string{script}, entry)}, nil
	}
	file := likeliest(holding(dir, files, "__main__", "run("), name+".py")
	if file == "" {
		return Own{Name: name}, nil
	}
	return Own{Name: name, Command: pythonCommand(dir, []string{"python3", file}, "")}, nil
}

func readPackage(dir, text string, _ []string) (Own, error) {
	settings, err := document.ParseValue("package.json", []byte(text))
	if err != nil {
		return Own{}, err
	}
	name, programs := settings.Get("name").Str(), settings.Get("bin")
	program := cmp.Or(programs.Str(), programs.Get(likeliest(slices.Sorted(maps.Keys(programs.ByKey())), name)).Str())
	// npm would print its own lines before the server's, so the script's command is run without it.
	start := strings.Fields(settings.Get("scripts", "start").Str())
	isPlain := len(start) > 1 && !strings.ContainsAny(strings.Join(start, ""), "&|;<>$'\"")
	var command []string
	switch {
	case program != "":
		command = []string{"node", program}
	case isPlain && (start[0] == "node" || start[0] == "bun" || start[0] == "deno"):
		command = start
	case isPlain && (start[0] == "tsx" || start[0] == "ts-node"):
		command = append([]string{"npx"}, start...)
	case settings.Get("main").Str() != "":
		command = []string{"node", settings.Get("main").Str()}
	}
	return Own{Name: name, Command: command, Build: nodeBuild(dir, settings, command)}, nil
}

func readGoModule(dir, text string, files []string) (Own, error) {
	name := locate.GoDirective(text, "module")
	if name == "" {
		return Own{}, errors.New("it names no module")
	}
	last := path.Base(name)
	if strings.Trim(last, "0123456789") == "v" {
		name = path.Dir(name)
	}
	var programs []string
	for _, file := range holding(dir, files, "package main", "\nfunc main()") {
		programs = append(programs, strings.TrimSuffix("./"+path.Dir(file), "/."))
	}
	if slices.Contains(programs, ".") {
		programs = []string{"."}
	}
	program := likeliest(slices.Compact(programs), name)
	if program == "" {
		return Own{Name: name}, nil
	}
	command := []string{"go", "run", program}
	if hasStdioCommand(locate.GoFiles(filepath.Join(dir, program))) {
		command = append(command, "stdio")
	}
	return Own{Name: name, Command: command, Build: goBuild(program)}, nil
}
