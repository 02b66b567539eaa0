package locate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Code is a set of source files, and what they import from the same project. It is not safe for concurrent use.
type Code struct {
	// root is as far as an import may lead.
	root  string
	paths []string
	// workDir is what relative paths start from. Files are named relative to it, unless the first was named in full.
	workDir string
	edited  map[string]string

	files        map[string]*sourceFile
	declarations []*Declaration
	// unnamed holds the declarations whose name is only known when the program runs.
	unnamed   []*Declaration
	scopes    map[*syntax.Node]map[string][]*syntax.Node
	modules   map[[2]string][]*syntax.Node
	functions map[string]bool
	// releases holds the version of an SDK, by directory and name.
	releases map[[2]string]string
	// words holds, for each file that has been asked, the nodes of each word. spellingsOf holds those of all files.
	words       map[string]map[string][]*syntax.Node
	spellingsOf map[string][]*syntax.Node
	// importers gives the imports of each module's root, and aliases the other names that imports give a definition.
	// parseAll fills them.
	importers map[*syntax.Node][]*syntax.Node
	aliases   map[*syntax.Node][]string
	uses      map[*syntax.Node][]*syntax.Node
	// lookups counts the names that are being looked up, one for the sake of another.
	lookups int
	// soleToolOf holds, for each function that declares tools, the name of the only one, or "" if there are several.
	soleToolOf map[*syntax.Node]string
}

// A sourceFile has no text if it cannot be read, and no tree until that is needed or if it cannot be parsed.
type sourceFile struct {
	text   *document.File
	tree   *syntax.File
	parsed bool
	// problem says why the file has no text or no tree.
	problem error
}

// Read finds the tools that some files declare. edited holds texts, by real path, to read in place of those files.
func Read(root string, paths []string, edited map[string]string) *Code {
	c := &Code{
		root:        root,
		paths:       paths,
		edited:      edited,
		files:       map[string]*sourceFile{},
		releases:    map[[2]string]string{},
		scopes:      map[*syntax.Node]map[string][]*syntax.Node{},
		modules:     map[[2]string][]*syntax.Node{},
		uses:        map[*syntax.Node][]*syntax.Node{},
		functions:   map[string]bool{},
		words:       map[string]map[string][]*syntax.Node{},
		spellingsOf: map[string][]*syntax.Node{},
	}
	// Without a working directory, paths keep the spelling that they came with.
	c.workDir, _ = os.Getwd()
	c.paths = slices.Clone(paths)
	for i, path := range paths {
		c.paths[i] = c.name(path)
	}
	slices.Sort(c.paths)
	c.paths = slices.Compact(c.paths)
	read := parallel.Map(c.paths, func(path string) *sourceFile {
		file := c.read(path)
		if file.text != nil && mayDeclareTools(file.text.Text) {
			file.parse()
		}
		return file
	})
	for i, file := range read {
		c.files[c.paths[i]] = file
	}
	// Finding one file's declarations may parse another, which must not bring that one in.
	for _, file := range slices.DeleteFunc(read, func(file *sourceFile) bool { return file.tree == nil }) {
		c.declarations = append(c.declarations, c.declarationsIn(file.tree)...)
	}
	return c
}

// name gives a file one spelling, however an import reaches it.
func (c *Code) name(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.workDir, path)
	}
	relative, err := filepath.Rel(c.workDir, path)
	if err == nil && len(c.paths) > 0 && !filepath.IsAbs(c.paths[0]) {
		return relative
	}
	return filepath.Clean(path)
}

func mayDeclareTools(text string) bool {
	return slices.ContainsFunc(
		[]string{"tool", "Tool", "inputSchema", "input_schema"},
		func(sign string) bool { return strings.Contains(text, sign) },
	)
}

func (c *Code) read(path string) *sourceFile {
	text, err := document.ReadText(path)
	if err != nil {
		return &sourceFile{parsed: true, problem: err}
	}
	if len(c.edited) > 0 {
		if edited, is := c.edited[realpath.Of(path)]; is {
			text = edited
		}
	}
	return &sourceFile{text: &document.File{Name: path, Text: text}}
}

func (f *sourceFile) parse() *syntax.File {
	if !f.parsed {
		// A file that cannot be parsed is still searched as text.
		f.tree, f.problem = syntax.Parse(f.text.Name, f.text.Text)
		if f.problem != nil {
			f.problem = fmt.Errorf("%s: %w", f.text.Name, f.problem)
		}
		f.parsed = true
	}
	return f.tree
}

// open returns the tree of a file that another imports, or nil.
func (c *Code) open(path string) *syntax.File {
	path = c.name(path)
	if c.files[path] == nil {
		if !IsOwn(c.root, path) {
			return nil
		}
		c.files[path] = c.read(path)
	}
	return c.files[path].parse()
}

func (c *Code) file(path string) *sourceFile { return c.files[path] }

func (c *Code) textOf(n *syntax.Node) *document.File { return c.file(n.File.Path).text }

// Unreadable returns why each Python, TypeScript or Go file that speaks of tools could not be read or parsed.
func (c *Code) Unreadable() (problems []error) {
	for _, path := range c.paths {
		problem := c.file(path).problem
		if problem != nil && syntax.LanguageOf(path) != syntax.Unknown && !isTest(path) &&
			mayDeclareTools(c.rawText(path)) {
			problems = append(problems, problem)
		}
	}
	return problems
}

// DeclaresTools reports whether the code declares any tool.
func (c *Code) DeclaresTools() bool { return len(c.declarations) > 0 }

// DeclaresMostOf reports whether the code declares tools with the names of more than half of a server's.
func (c *Code) DeclaresMostOf(server *catalog.Server) bool {
	declared, count := map[string]bool{}, 0
	for _, d := range c.declarations {
		declared[d.name] = true
	}
	for _, tool := range server.Tools {
		if declared[tool.Name] {
			count++
		}
	}
	return 2*count > len(server.Tools)
}
