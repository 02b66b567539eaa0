package layout

import (
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// widthSettings says where a language's formatters keep the width of a line, and what it is by default.
type widthSettings struct {
	files    []string
	setting  *regexp.Regexp
	standard int
}

var (
	pythonWidth = widthSettings{
		files:    []string{".ruff.toml", "ruff.toml", "pyproject.toml"},
		setting:  regexp.MustCompile(`(?m)^\s*line[-_]length\s*=\s*(\d+)`),
		standard: 88,
	}
	// Some of these files are programs, so they are searched and never run.
	scriptWidth = widthSettings{
		files: []string{
			"package.json", ".prettierrc", ".prettierrc.json", ".prettierrc.yaml", ".prettierrc.yml",
			".prettierrc.toml", ".prettierrc.js", ".prettierrc.cjs", ".prettierrc.mjs", "prettier.config.js",
			"prettier.config.cjs", "prettier.config.mjs", "biome.json", "biome.jsonc", "deno.json", ".editorconfig",
		},
		setting:  regexp.MustCompile(`\b(?:printWidth|lineWidth|max_line_length)["']?\s*[:=]\s*(\d+)`),
		standard: 80,
	}
)

// widthOf returns the nearest setting, from a file's directory up to the root of its repository.
func widthOf(path string) int {
	settings := scriptWidth
	if syntax.LanguageOf(path) == syntax.Python {
		settings = pythonWidth
	}
	for dir := filepath.Dir(realpath.Of(path)); ; dir = filepath.Dir(dir) {
		for _, name := range settings.files {
			text, _ := document.ReadText(filepath.Join(dir, name))
			if found := settings.setting.FindStringSubmatch(text); found != nil {
				width, _ := strconv.Atoi(found[1])
				return width
			}
		}
		if dir == filepath.Dir(dir) || realpath.Exists(filepath.Join(dir, ".git")) {
			return settings.standard
		}
	}
}
