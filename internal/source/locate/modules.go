package locate

import (
	"path/filepath"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// module returns the roots of the project's files that make up the module that an import names.
func (c *Code) module(at *syntax.Node, name string) []*syntax.Node {
	if name == "" {
		return []*syntax.Node{at.File.Root}
	}
	dir, key := filepath.Dir(at.File.Path), [2]string{at.File.Path, name}
	if roots, known := c.modules[key]; known {
		return roots
	}
	switch at.File.Language {
	case syntax.Python:
		c.modules[key] = c.firstOf(c.pythonFiles(dir, name))
	case syntax.TypeScript:
		c.modules[key] = c.firstOf(c.scriptFiles(dir, name))
	default:
		c.modules[key] = c.goImport(dir, name)
	}
	return c.modules[key]
}

func (c *Code) firstOf(paths []string) []*syntax.Node {
	for _, path := range paths {
		if file := c.open(path); file != nil {
			return []*syntax.Node{file.Root}
		}
	}
	return nil
}

// upFrom returns a directory and those above it, as far as the root.
func (c *Code) upFrom(dir string) (dirs []string) {
	for ; ; dir = filepath.Join(dir, "..") {
		relative, inside := realpath.Within(c.root, dir)
		dirs = append(dirs, dir)
		if !inside || relative == "." {
			return dirs
		}
	}
}

func (c *Code) pythonFiles(dir, name string) (paths []string) {
	inner := strings.TrimLeft(name, ".")
	starts := append(c.upFrom(dir), filepath.Join(c.root, "src"))
	dots := len(name) - len(inner)
	if dots > 0 {
		starts = []string{filepath.Join(dir, strings.Repeat("../", dots-1))}
	}
	for _, start := range starts {
		stem := filepath.Join(start, strings.ReplaceAll(inner, ".", "/"))
		paths = append(paths, filepath.Join(stem, "__init__.py"), stem+".py")
	}
	return paths
}

func (c *Code) scriptFiles(dir, name string) (paths []string) {
	var stems []string
	switch {
	case strings.HasPrefix(name, "."):
		stems = []string{filepath.Join(dir, name)}
	case strings.HasPrefix(name, "@/"), strings.HasPrefix(name, "~/"):
		// The usual alias for a package's src.
		for _, above := range c.upFrom(dir) {
			stems = append(stems, filepath.Join(above, "src", name[2:]))
		}
	}
	for _, stem := range stems {
		if syntax.LanguageOf(stem) == syntax.TypeScript {
			stem = strings.TrimSuffix(stem, filepath.Ext(stem))
		}
		for _, end := range []string{".ts", ".mts", ".tsx", ".js", ".mjs", ".cjs", "/index.ts", "/index.js"} {
			paths = append(paths, stem+end)
		}
	}
	return paths
}

// goModule returns the directory of the go.mod above dir, and the word after a directive in it.
func (c *Code) goModule(dir, directive string) (root, value string) {
	for _, root := range c.upFrom(dir) {
		if text, err := document.ReadText(filepath.Join(root, "go.mod")); err == nil {
			return root, GoDirective(text, directive)
		}
	}
	return "", ""
}

// GoDirective returns the word after a directive, or after a required module, in the text of a go.mod, or "".
func GoDirective(text, directive string) string {
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.TrimPrefix(line, "require "))
		if len(words) > 1 && words[0] == directive {
			return strings.Trim(words[1], `"`)
		}
	}
	return ""
}

func (c *Code) goImport(dir, name string) []*syntax.Node {
	root, module := c.goModule(dir, "module")
	inner, inside := strings.CutPrefix(name+"/", module+"/")
	if inside && module != "" {
		return c.goPackage(filepath.Join(root, inner, "any.go"))
	}
	return nil
}

// goPackage returns the roots of the files beside one.
func (c *Code) goPackage(file string) []*syntax.Node {
	dir := filepath.Dir(file)
	key := [2]string{dir}
	if _, known := c.modules[key]; !known {
		c.modules[key] = nil
		for _, path := range GoFiles(dir) {
			c.modules[key] = append(c.modules[key], c.firstOf([]string{path})...)
		}
	}
	return c.modules[key]
}
