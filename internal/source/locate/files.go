package locate

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/source/repo"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// mostEntries is how many files and directories a search of a project looks at.
const mostEntries = 50_000

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func hasStep(path string, is func(step string) bool) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), is)
}

func isHidden(step string) bool { return strings.HasPrefix(step, ".") && step != "." && step != ".." }

// IsInstalled reports whether a file belongs to an installed or vendored package, and not to the project at root.
func IsInstalled(root, path string) bool {
	holdsPackages := func(step string) bool {
		return step == "node_modules" || step == "site-packages" || step == "dist-packages"
	}
	relative, _ := realpath.Within(root, path)
	path = filepath.ToSlash(realpath.Of(path))
	return hasStep(path, holdsPackages) || strings.Contains(path, "/pkg/mod/") && strings.Contains(path, "@v") ||
		hasStep(relative, func(step string) bool { return step == "vendor" })
}

// IsOwn reports whether a path is a file of the project at root, and is neither hidden nor installed.
func IsOwn(root, path string) bool {
	if !isFile(path) {
		return false
	}
	relative, inside := realpath.Within(root, path)
	return inside && !hasStep(relative, isHidden) && !IsInstalled(root, path)
}

func isTest(path string) bool {
	name := filepath.Base(path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return strings.HasPrefix(stem, "test_") || stem == "conftest" ||
		slices.ContainsFunc(
			[]string{"_test", ".test", ".spec"},
			func(end string) bool { return strings.HasSuffix(stem, end) },
		)
}

// holdsTests takes in the likes of __snapshots__ and __mocks__, which is how test runners name their own directories.
func holdsTests(dir string) bool {
	return slices.Contains([]string{"test", "tests", "testdata", "fixtures"}, dir) ||
		strings.HasPrefix(dir, "__") && strings.HasSuffix(dir, "__")
}

// BelongsToTests reports whether a path, from a project's root, is a test's or leads through a directory of tests.
func BelongsToTests(path string) bool { return isTest(path) || hasStep(path, holdsTests) }

// Match returns the files that a pattern or a directory holds. It leaves out installed packages, and what a stranger's
// config must not get quoted in a log: hidden files, and anything outside the repository around dir.
func Match(pattern, dir string) ([]string, error) {
	if info, err := os.Stat(pattern); err == nil && info.IsDir() {
		pattern = filepath.Join(pattern, "**")
	}
	files, err := doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if err != nil {
		return nil, err
	}
	paths, inRepository := repo.NewPaths(dir), realpath.Repository(dir) != ""
	files = slices.DeleteFunc(files, func(file string) bool {
		path, inside := paths.Relative(file)
		if !isFile(file) || !inside {
			return inRepository || !isFile(file)
		}
		return hasStep(path, func(step string) bool {
			return isHidden(step) || step == "node_modules" || step == "site-packages" || step == "__pycache__"
		})
	})
	if len(files) == 0 {
		return nil, errors.New("no source file matches")
	}
	return files, nil
}

// ProjectRoot returns the nearest directory, from dir up, that holds a Python, Node or Go project. Failing that it
// returns the root of the repository, or "".
func ProjectRoot(dir string) string {
	marks := []string{"pyproject.toml", "package.json", "go.mod", "setup.py", "requirements.txt", "deno.json", ".git"}
	for ; ; dir = filepath.Join(dir, "..") {
		switch {
		case isNoProject(dir):
			return ""
		case slices.ContainsFunc(marks, func(mark string) bool { return realpath.Exists(filepath.Join(dir, mark)) }):
			return dir
		}
	}
}

// isNoProject reports whether a directory is no project, whatever lies about in it: a home directory, /tmp or the root.
func isNoProject(dir string) bool {
	home, _ := os.UserHomeDir()
	resolved := realpath.Of(dir)
	return realpath.IsShared(dir) || resolved == filepath.Dir(resolved) || home != "" && resolved == realpath.Of(home)
}

// GoFiles returns the files of the Go package in a directory, without its tests.
func GoFiles(dir string) (files []string) {
	// A directory that cannot be read has no package.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if syntax.LanguageOf(entry.Name()) == syntax.Go && !isTest(entry.Name()) {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

// ProjectFiles returns the Python, TypeScript and Go that people write in a project: no tests, builds or installed
// packages.
func ProjectFiles(root string) (files []string) {
	if isNoProject(root) {
		return nil
	}
	passedOver := []string{"node_modules", "site-packages", "vendor", "dist", "build", "out", "target", "coverage"}
	entries := 0
	// A directory that cannot be read only has no sources.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		entries++
		if entry == nil || entries > mostEntries {
			return filepath.SkipAll
		}
		name := entry.Name()
		switch {
		case path == root:
		case entry.IsDir() && (isHidden(name) || holdsTests(name) || slices.Contains(passedOver, name) ||
			realpath.Exists(filepath.Join(path, "pyvenv.cfg"))):
			return filepath.SkipDir
		case entry.Type().IsRegular() && !isHidden(name) && syntax.LanguageOf(name) != syntax.Unknown &&
			!isTest(name) && !isBuilt(path):
			files = append(files, path)
		}
		return nil
	})
	return files
}

func isBuilt(path string) bool {
	stem, isScript := strings.CutSuffix(path, ".js")
	return strings.HasSuffix(path, ".d.ts") ||
		isScript && (strings.HasSuffix(stem, ".min") || realpath.Exists(stem+".ts"))
}

var generatedNotice = regexp.MustCompile(`(?i)@generated|\bdo not (?:edit|modify)\b|\bauto-?generated\b|` +
	`\b(?:automatically|machine)[ -]generated\b|\bgenerated automatically\b|` +
	`\b(?:file|code|module) (?:is |was |has been )?generated (?:by|from|with|using)\b|` +
	`^\W*generated (?:by|from|with|using)\b|自动生成|请勿(?:手动)?(?:修改|编辑)`)

// IsGenerated reports whether a file says, in the comments or the docstring that it starts with, that a program wrote
// it.
func IsGenerated(text string) bool {
	const tail = 300
	if strings.Contains(text[max(len(text)-tail, 0):], "//# sourceMappingURL=") {
		return true
	}
	// closer ends the block comment or docstring that is open.
	closer := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		rest := line
		for opener, end := range map[string]string{"/*": "*/", `"""`: `"""`, "'''": "'''"} {
			if closer == "" && strings.HasPrefix(line, opener) {
				closer, rest = end, line[len(opener):]
			}
		}
		isComment := closer != "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
		if isComment && generatedNotice.MatchString(line) {
			return true
		}
		isPreamble := line == "" || line == "---" ||
			slices.ContainsFunc([]string{"package ", "import ", "from ", `"use `, "'use "},
				func(start string) bool { return strings.HasPrefix(line, start) })
		if !isComment && !isPreamble {
			break
		}
		if strings.Contains(rest, closer) {
			closer = ""
		}
	}
	// These two marks are never written for another reason.
	const head = 1000
	start := text[:min(len(text), head)]
	return strings.Contains(start, "DO NOT EDIT") || strings.Contains(start, "@generated")
}

// IsForeign reports whether a file is in a directory, under root, for other people's code or for generated code.
func IsForeign(root, path string) bool {
	relative, _ := realpath.Within(root, path)
	return hasStep(filepath.Dir(relative), func(step string) bool {
		name := strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(step))
		return slices.Contains(
			[]string{"vendor", "vendored", "thirdparty", "3rdparty", "extern", "bowercomponents", "generated"},
			name,
		)
	})
}
